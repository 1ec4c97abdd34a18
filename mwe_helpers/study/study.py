"""One corpus and its settings, with every table that follows from them, each made on first use."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from .. import corpus as corpora
from .. import languages, patterns
from ..corpus import Corpus, Sources
from ..features import candidates, entries
from ..patterns.keys import KEY, ROLE_COLUMNS
from ..reference import judgements as judging
from ..runtime import cache, memory
from ..runtime.errors import InputError
from ..tables import is_table
from . import project

if TYPE_CHECKING:
    import pandas as pd

    from ..parallel import Parallel
    from ..semantics import Space

log = logging.getLogger(__name__)


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _are_paths(value: object) -> bool:
    return _is_path(value) or (isinstance(value, list | tuple) and all(map(_is_path, value)))


def _named(value: object) -> list[Path]:
    names = value if isinstance(value, list | tuple) else [value]
    return [Path(name).expanduser() for name in names if isinstance(name, str | os.PathLike)]


def _is_whole(value: object, least: int) -> bool:
    return (
        isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) < 2**32
    )


@dataclass(frozen=True)
class Study:
    corpus: Sources = None
    language: str = "nl"
    encoding: str = "utf-8"
    min_freq: int = 3
    verbs: str | Sequence[str] | None = None
    lexicon: str | Path | None = None
    translations: Sources = None
    alignments: Sources = None
    seed: int = 0
    judgements: str | Path | None = None
    learn_from: Sources = None

    def __post_init__(self) -> None:
        files = "a file's name, or a list of them"
        for name, valid, kind in (
            ("corpus", self.corpus is None or _are_paths(self.corpus) or self.is_counted, files),
            ("language", isinstance(self.language, str), "a code such as nl"),
            ("encoding", isinstance(self.encoding, str), "a name such as utf-8"),
            ("min_freq", _is_whole(self.min_freq, 1), "a whole number, 1 or more"),
            ("verbs", self.verbs is None or _are_paths(self.verbs), "a preset or a list of verbs"),
            ("lexicon", self.lexicon is None or _is_path(self.lexicon), "a file's name"),
            ("translations", self.translations is None or _are_paths(self.translations), files),
            ("alignments", self.alignments is None or _are_paths(self.alignments), files),
            ("learn_from", self.learn_from is None or _are_paths(self.learn_from), files),
            ("seed", _is_whole(self.seed, 0), "a whole number, 0 or more"),
            ("judgements", self.judgements is None or _is_path(self.judgements), "a file's name"),
        ):
            if not valid:
                raise InputError(f"{name} must be {kind}, not {getattr(self, name)!r}")

    @cached_property
    def is_counted(self) -> bool:
        """Whether a table of counts stands in for the corpus."""
        return is_table(self.corpus)

    @property
    def files(self) -> Sequence[Path]:
        """The files of the corpus, or of the counts."""
        return _named(self.corpus) if self.is_counted else self.text.files

    @property
    def inputs(self) -> list[Path]:
        """The corpus's files, and those that the other settings stand for."""
        others = _named(self.lexicon) + _named(self.judgements_file) + _named(self.alignments)
        if self.translations:
            from ..parallel.files import find

            others += [each.target for each in find(self.text, self.translations, None)]
        if _named(self.learn_from) not in ([], [Path("none")], [Path("default")]):
            others += corpora.load(self.learn_from, self.language).files
        return [*self.files, *filter(Path.is_file, others)]

    @cached_property
    def text(self) -> Corpus:
        if self.is_counted:
            raise InputError(
                "A table of counts has no sentences, and the notebooks, examples and translations "
                "need those. Give a corpus, or use `mwe identify` or `mwe candidates` on the table"
            )
        return corpora.load(self.corpus, self.language, self.encoding)

    @cached_property
    def chosen_verbs(self) -> list[str] | None:
        verbs = self.verbs
        if isinstance(verbs, str):
            verbs = languages.load(self.language).verb_presets.get(verbs, verbs.split(","))
        return None if verbs is None else [verb.strip().lower() for verb in verbs]

    @cached_property
    def occurrences(self) -> pl.LazyFrame:
        """A row for each occurrence, of any verb and any frequency."""
        return patterns.occurrences(self.text)

    @cached_property
    def counts(self) -> pl.DataFrame:
        """A row for each type, of any verb and any frequency, in no particular order."""
        if self.is_counted:
            from . import counted as triples

            return triples.read(self.corpus, languages.load(self.language))
        return candidates.count(self.occurrences)

    @cached_property
    def corpus_features(self) -> pl.DataFrame:
        """The candidates, for those who need no pandas."""
        chosen = self.counts.filter(pl.col("freq") >= self.min_freq)
        if self.chosen_verbs is not None:
            chosen = chosen.filter(pl.col("head").is_in(self.chosen_verbs))
        return self.describe(chosen)

    def describe(self, types: pl.DataFrame) -> pl.DataFrame:
        """The corpus features of these rows of `counts`, commonest first."""
        occurrences = None if self.is_counted else self.occurrences
        return candidates.describe(types, self.counts, occurrences, languages.load(self.language))

    @cached_property
    def candidates(self) -> pd.DataFrame:
        return self.corpus_features.to_pandas()

    @cached_property
    def listed(self) -> pd.DataFrame:
        """The lexicon's entries."""
        from .. import reference

        return reference.load(self.lexicon, self.language)

    def label(self, types: pd.DataFrame) -> pd.DataFrame:
        from .. import reference

        return judging.apply(types.join(reference.label(types, self.listed)), self.judged)

    @cached_property
    def labelled(self) -> pd.DataFrame:
        """The candidates with their labels: the user's judgements, or else the lexicon's."""
        return self.label(self.candidates)

    @cached_property
    def judgements_file(self) -> Path | None:
        return project.locate(self.judgements)

    @cached_property
    def judged(self) -> dict[judging.Key, judging.Judgement]:
        if judged := judging.read(self.judgements_file):
            log.info("Using your judgements in %s (%d)", self.judgements_file, len(judged))
        return judged

    @cached_property
    def space(self) -> Space:
        """LSA vectors for the corpus's words and the candidates."""
        from .. import semantics

        counts = semantics.count(self.text, self.occurrences, self.counts, self.corpus_features)
        return semantics.Space(counts, self.text.language)

    @cached_property
    def meaning(self) -> pd.DataFrame:
        """Each candidate's LSA similarities and selectional preferences."""

        def compute() -> pl.DataFrame:
            from ..features.decomposability import decomposability
            from ..features.selection import selection

            preferred = selection(self.space, self.counts, self.candidates, self.seed)
            return pl.from_pandas(decomposability(self.space, self.candidates).join(preferred))

        return self._cached("meaning", compute, self.seed)

    @cached_property
    def surveyed(self) -> pd.DataFrame:
        """Each candidate's scores by the methods that the slides survey."""
        from ..surveyed import columns, wordnet

        senses = wordnet.senses(self.text.language.code)

        def compute() -> pl.DataFrame:
            tables = self.candidates, self.counts, self.occurrences, self.space
            return pl.from_pandas(columns.columns(*tables, senses))

        return self._cached("surveyed", compute, senses is None)

    def _cached(
        self, name: str, compute: Callable[[], pl.DataFrame], *settings: object
    ) -> pd.DataFrame:
        """Columns that follow from the corpus, the choice of candidates and these settings."""
        keys = self.corpus_features.select(KEY).write_csv().encode()
        target = cache.path(name, __name__, self.text.key, self.text.language, keys, settings)
        return cache.table(target, compute).to_pandas()

    @cached_property
    def parallel(self) -> Parallel:
        """The corpus beside its translations; false if it has none."""
        from .. import parallel

        return parallel.load(self.text, self.translations, self.alignments)

    @cached_property
    def translation_features(self) -> pd.DataFrame:
        from ..features import translation

        return translation.columns(self.parallel, self.occurrences, self.candidates)

    @cached_property
    def interactions(self) -> pd.DataFrame:
        """Three estimates of each V PP candidate's μ₁₂₃."""
        from ..features.interaction import interaction

        return interaction(self.corpus_features, self.counts).to_pandas()

    def usage_of(self, types: pl.DataFrame) -> pd.DataFrame:
        """How these types of the corpus are used, and what else their words combine with."""
        from ..features.company import company
        from ..features.usage import usage

        table = company(types, self.counts)
        if not self.is_counted:
            table = table.hstack(usage(types, self.text))
        return table.to_pandas()

    @cached_property
    def extra_rows(self) -> pd.DataFrame:
        """Labelled types that the model learns from besides the candidates."""
        from . import training

        return training.extra_rows(self)

    @cached_property
    def features(self) -> pd.DataFrame:
        """The labelled candidates with every feature, the costly ones too."""
        if self.is_counted and not (self.translations or self.alignments):
            return self.labelled.join([self.interactions, self.usage_of(self.corpus_features)])
        translated = self.translation_features  # first: unequal files are met before parsing
        parts = []
        for step in "interactions", "meaning", "surveyed":
            parts.append(getattr(self, step))
            memory.release()
        vars(self).pop("space", None)  # the largest thing in memory, and made again on demand
        memory.release()
        return self.labelled.join([*parts, translated, self.usage_of(self.corpus_features)])

    def _entries(self) -> pl.DataFrame:
        keys = self.corpus_features.select(KEY)
        return entries.describe(keys, self.occurrences, self.text).drop(KEY)

    @cached_property
    def mwes(self) -> pd.DataFrame:
        """The ranked lexicon."""
        from ..models.scoring import score

        taught = self.features
        described = taught[[]] if self.is_counted else self._cached("entries", self._entries)
        if self.listed.empty:
            taught = taught.assign(
                in_lexicon=taught["in_lexicon"] & judging.enough_to_teach(taught)
            )
        scores = score(taught, languages.load(self.language), self.seed, self.extra_rows)
        memory.release()
        table = self.features.join([scores, described])
        first = ["pattern", *ROLE_COLUMNS, "form", "frame", "freq", "score", "in_lexicon"]
        first += ["lexicon_class", "judgement"]
        first += [*described.columns, *scores.columns.drop("score")]
        ranked = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
        first = [name for name in first if name in table]
        return ranked[[*first, *table.columns.drop(first)]]

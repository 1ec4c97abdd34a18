"""The explorer's questions and their answers, as tables. Nothing here knows of widgets."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import pandas as pd
import polars as pl

from ..features import translation
from ..features.entries import EXAMPLE_LENGTH
from ..patterns import KEY, concordance
from ..reference import judgements
from ..reference.judgements import Judgement
from ..runtime.errors import InputError
from ..study import Study

_listed, _verdict, _score = pl.col("listed"), pl.col("judgement"), pl.col("score")
_open = _verdict == ""
SHOW = {
    "all": pl.lit(True),
    "listed": _listed,
    "unlisted": ~_listed,
    "to review": _open,
    "to review, unlisted": _open & ~_listed,
    "to review, listed": _open & _listed,
    "judged yes": _verdict == "yes",
    "judged no": _verdict == "no",
    "judged unsure": _verdict == "unsure",
}
ORDERS = {
    "score": -_score,
    "frequency": -pl.col("freq"),
    "log-likelihood": -pl.col("log_likelihood"),
    "fixedness": pl.col("modifiability"),
    "alphabet": pl.col("text"),
    # The two kinds take turns: scores are mostly low, so the listed would else fill the top.
    "disagreement": (_score - _listed).abs().rank("ordinal", descending=True).over("listed"),
}
MEASURES = {
    "log_likelihood": "attraction (log-likelihood)",
    "head_entropy": "variety of verbs (head entropy)",
    "modifiability": "variety of wording",
    "p_ipr": "right before the verbs",
    "lsa_verb": "contexts like its verb's (LSA)",
    "translation_surprisal": "unusual translations",
}
ACCENTS = "[\u0300-\u036f]"


@dataclass(frozen=True)
class Query:
    """Each word of `search` must begin a word of the candidate; * stands for any letters."""

    search: str = ""
    pattern: str = ""
    show: str = "all"
    min_freq: int = 0
    order: str = "score"


def _plain(text: str) -> str:
    return re.sub(ACCENTS, "", unicodedata.normalize("NFD", text.lower()))


class Catalogue:
    """A study's scored candidates, which go by their row in `study.candidates`.

    Slow work is done here, once, so that no answer has to wait for it.
    """

    def __init__(self, study: Study) -> None:
        self.study, self.file = study, study.judgements_file
        self.entries = study.candidates[KEY].merge(study.mwes, on=KEY)
        self.index = concordance.index(study.text, study.occurrences, study.corpus_features)
        self.links = None
        if study.parallel:
            links = translation.expression_links(
                study.parallel, study.occurrences, study.candidates
            )
            self.links = pl.from_pandas(links)
        self.measures = self.entries.filter(list(MEASURES)).astype(float)
        self.percentiles = self.measures.groupby(self.entries["pattern"]).rank(pct=True)
        words = study.corpus_features.select(judgements.WORDS).iter_rows()
        self.keys = [judgements.key(*row) for row in words]
        text = pl.concat_str("form", *judgements.WORDS, "noun_forms", separator=" ")
        self.table = study.corpus_features.select(
            *KEY,
            *judgements.WORDS,
            "form",
            "freq",
            "log_likelihood",
            "modifiability",
            score=pl.Series(self.entries["score"].to_numpy(float)),
            listed=pl.Series(self.entries["lexicon_entry"].notna().to_numpy()),
            key=pl.Series(["\t".join(key) for key in self.keys], dtype=pl.String),
            text=text.str.to_lowercase().str.normalize("NFD").str.replace_all(ACCENTS, ""),
        ).with_row_index("candidate")
        self.refresh()

    def refresh(self) -> None:
        """Take in the judgements as the file has them now."""
        self.judged = judgements.read(self.file)
        verdicts = {"\t".join(key): judged.verdict for key, judged in self.judged.items()}
        verdict = pl.col("key").replace_strict(verdicts, default="", return_dtype=pl.String)
        self.table = self.table.with_columns(judgement=verdict)

    def judgement(self, candidate: int) -> Judgement:
        return self.judged.get(self.keys[candidate], judgements.UNJUDGED)

    def judge(self, candidate: int, judgement: Judgement, replacing: Judgement) -> None:
        if self.file is None:
            raise InputError('The parameter judgements is "none", so there is no file to save to.')
        judgements.save(self.file, self.table.row(candidate, named=True), judgement, replacing)
        self.refresh()

    def find(self, query: Query) -> pl.DataFrame:
        wanted = [SHOW[query.show], pl.col("freq") >= query.min_freq]
        wanted += [pl.col("pattern") == query.pattern] if query.pattern else []
        for word in _plain(query.search).split():
            pattern = r"[^ |]*".join(map(pl.escape_regex, word.split("*")))
            wanted.append(pl.col("text").str.contains(f"(^|[ |]){pattern}"))
        # Ranked before the filter, so that judging one does not shuffle the others.
        ranked = self.table.with_columns(rank=ORDERS[query.order]).filter(wanted)
        return ranked.sort("rank", -_score, "candidate", nulls_last=True)

    def words(self, search: str) -> list[tuple[str, str]]:
        """The verbs and nouns among these words that have a page, as (role, lemma)."""
        typed = search.lower().split()
        return [
            (role, lemma)
            for role in ("verb", "noun")
            for lemma in self.table.filter(pl.col(role).str.to_lowercase().is_in(typed))[role]
            .unique()
            .sort()
        ]

    def sketch(self, role: str, lemma: str) -> list[pl.DataFrame]:
        """A verb's or noun's candidates, a table for each preposition, strongest attraction first.

        The verb's objects come first, and then the commonest prepositions.
        """
        own = self.table.filter(pl.col(role) == lemma)
        order = [pl.col("prep") != "", -pl.sum("freq").over("prep"), pl.col("prep")]
        return own.sort(*order, -pl.col("log_likelihood"), "candidate").partition_by("prep")

    def entry(self, candidate: int) -> dict[str, Any]:
        return self.entries.iloc[candidate].dropna().to_dict()

    def evidence(self, candidate: int) -> list[tuple[str, float, float]]:
        """Each main measure's name, its value, and its percentile within the pattern."""
        values, percentiles = self.measures.iloc[candidate], self.percentiles.iloc[candidate]
        return [
            (MEASURES[name], value, percentiles[name]) for name, value in values.dropna().items()
        ]

    def translations(self, candidate: int) -> pl.DataFrame:
        """The `count` of each `translation` of its noun and verb, by `language` and `role`."""
        if self.links is None:
            return pl.DataFrame()
        own = self.links.filter(pl.col("candidate") == candidate, pl.col("role") != "prep")
        counted = own.group_by("language", "role", "translation").agg(pl.sum("count"))
        return counted.sort("language", "role", -pl.col("count"), "translation", nulls_last=True)

    def reviewed(self) -> pd.DataFrame:
        """The entries judged yes, and those listed and not judged no, as the file says now."""
        self.refresh()
        mwes = judgements.apply(self.study.mwes, self.judged)
        return mwes[mwes["in_lexicon"]].reset_index(drop=True)


def profile(occurrences: pl.DataFrame, trait: str) -> pl.DataFrame:
    """Each `value` of a trait with its `count` and `share`, commonest first."""
    counts = occurrences.group_by(value=trait).agg(count=pl.len().cast(pl.Int64))
    return counts.sort(-pl.col("count"), "value").with_columns(
        share=pl.col("count") / pl.sum("count")
    )


def readable_first(occurrences: pl.DataFrame) -> pl.DataFrame:
    misfit = (pl.col("sentence_length") - EXAMPLE_LENGTH).abs()
    return occurrences.sort(misfit, maintain_order=True)

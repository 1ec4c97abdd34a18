"""What a score rests on: the candidates' features in a corpus whose repeats count once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import polars as pl

from .. import patterns, semantics
from ..corpus import Corpus
from ..features import candidates
from ..features.company import company
from ..features.decomposability import decomposability
from ..features.interaction import interaction
from ..features.selection import selection
from ..features.usage import usage
from ..languages import Language
from ..patterns import KEY
from ..runtime import cache, memory
from ..runtime.errors import InputError
from ..surveyed import columns, wordnet


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each table has a row for each of the `keys`, in their order."""

    corpus: Corpus | None  # None if there are only counts
    counts: pl.DataFrame
    keys: pl.DataFrame
    language: Language
    seed: int

    @property
    def text(self) -> Corpus:
        if self.corpus is None:
            raise InputError("This needs sentences, and a table of counts has none")
        return self.corpus

    @cached_property
    def occurrences(self) -> pl.LazyFrame:
        return patterns.occurrences(self.text)

    def describe(self, types: pl.DataFrame) -> pl.DataFrame:
        """The corpus features of these rows of `counts`."""
        occurrences = self.occurrences if self.corpus else None
        return candidates.describe(types, self.counts, occurrences, self.language)

    @cached_property
    def corpus_features(self) -> pl.DataFrame:
        return self.describe(candidates.looked_up(self.keys, self.counts))

    @cached_property
    def candidates(self) -> pd.DataFrame:
        return self.corpus_features.to_pandas()

    def usage_of(self, types: pl.DataFrame) -> pd.DataFrame:
        """How these types are used, and what else their words combine with."""
        table = company(types, self.counts)
        return (table.hstack(usage(types, self.corpus)) if self.corpus else table).to_pandas()

    @cached_property
    def interactions(self) -> pd.DataFrame:
        """Three estimates of μ₁₂₃, for the candidates of three words."""
        return interaction(self.keys, self.counts).to_pandas()

    @cached_property
    def space(self) -> semantics.Space:
        """LSA vectors for the corpus's words and the candidates."""
        counts = semantics.count(self.text, self.occurrences, self.counts, self.keys)
        return semantics.Space(counts, self.language)

    @cached_property
    def meaning(self) -> pd.DataFrame:
        """LSA similarities and selectional preferences."""

        def compute() -> pd.DataFrame:
            preferred = selection(self.space, self.counts, self.candidates, self.seed)
            return decomposability(self.space, self.candidates).join(preferred)

        return self._cached("meaning", compute, self.seed)

    @cached_property
    def surveyed(self) -> pd.DataFrame:
        """The scores by the methods that the slides survey."""
        senses = wordnet.senses(self.language.code)

        def compute() -> pd.DataFrame:
            tables = self.candidates, self.counts, self.occurrences, self.space
            return columns.columns(*tables, senses)

        return self._cached("surveyed", compute, senses is None)

    def _cached(
        self, name: str, compute: Callable[[], pd.DataFrame], *settings: object
    ) -> pd.DataFrame:
        keys = self.keys.select(KEY).write_csv().encode()
        target = cache.path(name, __name__, self.text.key, keys, settings)
        return cache.table(target, lambda: pl.from_pandas(compute())).to_pandas()

    def costly_features(self) -> list[pd.DataFrame]:
        tables = []
        for step in ["interactions", "meaning", "surveyed"] if self.corpus else ["interactions"]:
            tables.append(getattr(self, step))
            memory.release()
        vars(self).pop("space", None)  # the largest thing in memory, and made again on demand
        memory.release()
        return tables

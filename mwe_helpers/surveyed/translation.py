"""Semantic entropy: a word with many translations depends on its context (Melamed 1997)."""

import pandas as pd
import polars as pl

from ..features.tallies import entropy
from ..parallel.links import PLACE
from ..semantics.cooccurrence import MIN_COUNT
from .words import has_verb_and_noun


def semantic_entropy(links: pl.LazyFrame) -> pd.Series:
    """Each word's −Σ P(t|s) ln P(t|s) in the whole corpus: the mean over the languages.

    An occurrence with no link counts as a translation of its own, so that a word which is often
    left untranslated scores high. A word seen under three times has no value.
    """
    word = ["language", "word"]
    unlinked = pl.when(pl.col("translation").is_null()).then(pl.struct(PLACE))
    counted = links.group_by(*word, "translation", unlinked.alias("unlinked")).agg(count=pl.len())
    enough = counted.filter(pl.sum("count").over(word) >= MIN_COUNT)
    by_language = entropy(enough, word, "count", "entropy").sort(word).collect().to_pandas()
    return by_language.groupby("word")["entropy"].mean()


def melamed(entropies: pd.Series, candidates: pd.DataFrame) -> pd.Series:
    """The mean `semantic_entropy` of a candidate's noun and verb. High points to an MWE.

    Adapted: Melamed scores words, not phrases. Unlike `translational_entropy`, this never looks
    at how the words are translated when they occur together.
    """
    parts = {role: candidates[role].str.lower().map(entropies) for role in ("dependent", "head")}
    return pd.DataFrame(parts).mean(axis=1, skipna=False).where(has_verb_and_noun(candidates))

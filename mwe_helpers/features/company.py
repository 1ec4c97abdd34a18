"""What else a candidate's words combine with, from the counts of all types."""

import polars as pl

from ..extraction import KEY
from .affinity import PHRASE

VERB = ["pattern", "verb"]
SLOT = ["pattern", "prep", "verb"]


def company(candidates: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """For each candidate, in order: its share of each of its parts, and how freely those combine.

    A word's `variety` is its types per occurrence: 1 if it never repeats a combination. A slot is
    a verb with its preposition, whichever noun fills it.
    """
    freq = pl.col("freq")

    def total(*by: str) -> pl.Expr:
        return freq.sum().over(by)

    def variety(*by: str) -> pl.Expr:
        return pl.len().over(by) / total(*by)

    def transitive(word: str) -> pl.Expr:
        return (freq * (pl.col("pattern") == "V_NP")).sum().over(word) / total(word)

    table = counts.select(
        *KEY,
        pmi=(freq / total(*PHRASE) * total("pattern") / total(*VERB)).log(2),
        share_of_phrase=freq / total(*PHRASE),
        share_of_noun=freq / total("noun"),
        share_of_verb=freq / total(*VERB),
        share_of_slot=freq / total(*SLOT),
        share_of_pair=freq / total("noun", "verb"),
        share_of_favourite=freq / freq.max().over(PHRASE),
        noun_with_verb=total("noun", "verb") / total("noun"),
        noun_with_prep=total(*PHRASE) / total("noun"),
        verb_with_prep=total(*SLOT) / total(*VERB),
        noun_as_object=transitive("noun"),
        verb_with_object=transitive("verb"),
        noun_freq=total("noun"),
        noun_variety=variety("noun"),
        verb_variety=variety(*VERB),
        slot_variety=variety(*SLOT),
        noun_length=pl.col("noun").str.len_chars().cast(pl.Int64),
        verb_length=pl.col("verb").str.len_chars().cast(pl.Int64),
    )
    return candidates.select(KEY).join(table, on=KEY, how="left", maintain_order="left").drop(KEY)

"""What else a candidate's words combine with, from the counts of all types."""

import polars as pl

from ..patterns.keys import HEAD, REST, SLOT
from .candidates import looked_up


def company(candidates: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """For each candidate, in order: its share of each of its parts, and how freely those combine.

    A word's `variety` is its types per occurrence: 1 if it never repeats a combination. A slot is
    a verb with its preposition, whichever noun fills it.
    """
    freq = pl.col("freq")

    table = looked_up(candidates, counts)
    # Of all types, only the totals of the candidates' own groups are kept.
    groups = [["pattern"], ["dependent"], ["head"], ["dependent", "head"], REST, HEAD, SLOT]
    for by in groups:
        own = counts.lazy().join(table.lazy().select(by).unique(), on=by, how="semi")
        sums = own.group_by(by).agg(
            freq.sum().alias(f"total {by}"),
            freq.max().alias(f"most {by}"),
            pl.len().alias(f"types {by}"),
            (freq * (pl.col("pattern") == "V_NP")).sum().alias(f"objects {by}"),
        )
        table = table.join(
            sums.collect(engine="streaming"), on=by, how="left", maintain_order="left"
        )

    def total(*by: str) -> pl.Expr:
        return pl.col(f"total {list(by)}")

    def variety(*by: str) -> pl.Expr:
        return pl.col(f"types {list(by)}") / total(*by)

    def transitive(word: str) -> pl.Expr:
        return pl.col(f"objects {[word]}") / total(word)

    return table.select(
        pmi=(freq / total(*REST) * total("pattern") / total(*HEAD)).log(2),
        share_of_phrase=freq / total(*REST),
        share_of_noun=freq / total("dependent"),
        share_of_verb=freq / total(*HEAD),
        share_of_slot=freq / total(*SLOT),
        share_of_pair=freq / total("dependent", "head"),
        share_of_favourite=freq / pl.col(f"most {REST}"),
        noun_with_verb=total("dependent", "head") / total("dependent"),
        noun_with_prep=total(*REST) / total("dependent"),
        verb_with_prep=total(*SLOT) / total(*HEAD),
        noun_as_object=transitive("dependent"),
        verb_with_object=transitive("head"),
        noun_freq=total("dependent"),
        noun_variety=variety("dependent"),
        verb_variety=variety(*HEAD),
        slot_variety=variety(*SLOT),
        noun_length=pl.col("dependent").str.len_chars().cast(pl.Int64),
        verb_length=pl.col("head").str.len_chars().cast(pl.Int64),
    )

"""The dependency relation between phrase and verb."""

import polars as pl

from .tallies import commonest, tally


def relation(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """The commonest relation, and how often it occurs.

    Dutch parsers learned `compound:prt` from Alpino's idiom list, so this is partly a look-up.
    """
    return commonest(tally(occurrences, "relation"), "relation").select(
        "candidate", dep_rel="relation", dep_rel_freq=pl.col("count").cast(pl.Int64)
    )

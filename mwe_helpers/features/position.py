"""Where the phrase stands in verb-final clauses."""

import polars as pl

POSITIONS = ("ipr", "pr", "fol")


def position(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """The verb-final occurrences, and each position's share of them: missing if there are none."""
    return occurrences.group_by("candidate").agg(
        verb_final_freq=pl.col("position").count().cast(pl.Int64),
        **{f"p_{place}": (pl.col("position") == place).mean() for place in POSITIONS},
    )

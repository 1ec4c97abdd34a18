"""Head dependence (Merlo and Leybold): how few verbs select a phrase."""

import polars as pl

from ..patterns.keys import REST
from .tallies import FIXED_POINT, entropy_term


def head_dependence(counts: pl.LazyFrame) -> pl.LazyFrame:
    """For each phrase, the number of its verbs and their entropy (the report's equation 20)."""
    terms = counts.select(*REST, term=entropy_term(pl.col("freq") / pl.col("phrase_freq")))
    return terms.group_by(REST).agg(
        head_count=pl.len().cast(pl.Int64), head_entropy=pl.sum("term") / FIXED_POINT
    )

"""Head dependence (Merlo and Leybold): how few verbs select a phrase."""

import polars as pl

from .affinity import PHRASE
from .tallies import entropy


def head_dependence(counts: pl.LazyFrame) -> pl.LazyFrame:
    """For each phrase, the number of its verbs and their entropy (the report's equation 20)."""
    verbs = counts.group_by(PHRASE).agg(head_count=pl.len().cast(pl.Int64))
    return verbs.join(entropy(counts, PHRASE, "freq", "head_entropy"), on=PHRASE)

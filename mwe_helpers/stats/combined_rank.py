"""A ranking that needs no labels: the mean of each property's rank (Baldwin 2005)."""

from collections.abc import Mapping

import pandas as pd

# The report's Table 6: +1 where a high value points to an MWE, −1 where a low one does.
DIRECTIONS = {
    "freq": 1,
    "salience": 1,
    "log_likelihood": 1,
    "head_count": -1,
    "head_entropy": -1,
    "p_ipr": 1,
    "modifiability": -1,
    "passivisation": -1,
    "pronominalisation": -1,
    "support_verb": 1,
}
COMBINED = ("salience", "log_likelihood", "head_entropy", "p_ipr", "modifiability", "support_verb")


def combined_rank(table: pd.DataFrame, directions: Mapping[str, int] | None = None) -> pd.Series:
    """Mean percentile rank, from 0 to 1. A missing value counts as the middle rank."""
    if directions is None:
        names = (*COMBINED, "pronominalisation")
        directions = {name: DIRECTIONS[name] for name in names if name in table}
    signed = table[list(directions)].astype(float) * pd.Series(directions)
    return ((signed.rank() - 0.5) / signed.count()).fillna(0.5).mean(axis=1)

"""A ranking that needs no labels: the mean of each property's rank (Baldwin 2005)."""

from collections.abc import Mapping

import numpy as np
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


def _percentiles(values: pd.Series, among: pd.Series) -> pd.Series:
    """The share of `among` that is below each value, with half of the ties."""
    known = np.sort(among.dropna())
    below, up_to = (known.searchsorted(values, side) for side in ("left", "right"))
    shares = pd.Series((below + up_to) / (2 * len(known) or np.nan), values.index)
    return shares.where(values.notna())


def combined_rank(
    table: pd.DataFrame,
    directions: Mapping[str, int] | None = None,
    among: pd.DataFrame | None = None,
) -> pd.Series:
    """Mean percentile rank, from 0 to 1, `among` other rows or else among the table's own.

    A missing value counts as the middle rank.
    """
    if directions is None:
        names = (*COMBINED, "pronominalisation")
        directions = {name: DIRECTIONS[name] for name in names if name in table}
    among = table if among is None else among
    ranks = {
        name: _percentiles(sign * table[name].astype(float), sign * among[name].astype(float))
        for name, sign in directions.items()
    }
    return pd.DataFrame(ranks).fillna(0.5).mean(axis=1)

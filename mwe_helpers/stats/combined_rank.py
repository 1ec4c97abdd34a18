"""A ranking that needs no labels: the mean of each property's rank (Baldwin 2005)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd


def _percentiles(values: pd.Series, among: pd.Series) -> pd.Series:
    """The share of `among` that is below each value, with half of the ties."""
    known = np.sort(among.dropna())
    below, up_to = (known.searchsorted(values, side) for side in ("left", "right"))
    shares = pd.Series((below + up_to) / (2 * len(known) or np.nan), values.index)
    return shares.where(values.notna())


def combined_rank(
    table: pd.DataFrame,
    directions: Mapping[str, int],
    among: pd.DataFrame | None = None,
) -> pd.Series:
    """Mean percentile rank, from 0 to 1, `among` other rows or else among the table's own.

    A column's direction is 1 if high values should lead, and −1 if low ones should. A missing
    value counts as the middle rank.
    """
    among = table if among is None else among
    ranks = {
        name: _percentiles(sign * table[name].astype(float), sign * among[name].astype(float))
        for name, sign in directions.items()
    }
    return pd.DataFrame(ranks).fillna(0.5).mean(axis=1)

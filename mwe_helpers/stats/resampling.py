"""Bootstrap intervals for counts that come in clusters, such as the occurrences of one type."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

DRAWS = 2000


def resamples(units: int, seed: int, draws: int = DRAWS) -> Iterator[np.ndarray]:
    """The row numbers of each resample, drawn with replacement."""
    random = np.random.default_rng(seed)
    return (random.integers(units, size=units) for _ in range(draws))


def resampled_totals(tables: np.ndarray, seed: int) -> np.ndarray:
    """From a table per unit (the first axis) to a summed table per resample of the units."""
    flat = tables.reshape(len(tables), -1).astype(np.float64)
    totals = [np.bincount(rows, minlength=len(flat)) @ flat for rows in resamples(len(flat), seed)]
    return np.reshape(totals, (-1, *tables.shape[1:]))


def interval(estimate: float, resampled: ArrayLike) -> dict[str, float]:
    """An estimate with its 95% percentile interval."""
    lower, upper = np.nanpercentile(np.asarray(resampled, dtype=np.float64), [2.5, 97.5])
    return {"estimate": estimate, "lower": lower, "upper": upper}

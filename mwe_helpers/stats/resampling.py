"""Bootstrap intervals. A row is drawn whole, so it may hold a cluster, such as a type's counts."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from tqdm import tqdm

DRAWS = 1000


def resamples(units: int, seed: int, draws: int = DRAWS) -> Iterator[np.ndarray]:
    """The row numbers of each resample, drawn with replacement."""
    random = np.random.default_rng(seed)
    return (random.integers(units, size=units) for _ in range(draws))


def interval(estimate: float, resampled: ArrayLike) -> dict[str, float]:
    """An estimate with its 95% percentile interval."""
    lower, upper = np.nanpercentile(np.asarray(resampled, dtype=np.float64), [2.5, 97.5])
    return {"estimate": estimate, "lower": lower, "upper": upper}


def bootstrap(
    table: pd.DataFrame, statistic: Callable[[pd.DataFrame], pd.Series], seed: int
) -> pd.DataFrame:
    """An `interval` for each value that `statistic` gives, from resamples of the table's rows."""
    estimates = statistic(table)
    samples = tqdm(resamples(len(table), seed), "Resampling", DRAWS, unit="draw", delay=10)
    drawn = [statistic(table.iloc[rows]).reindex(estimates.index) for rows in samples]
    intervals = map(interval, estimates, np.transpose(drawn), strict=True)
    return pd.DataFrame(intervals, estimates.index)

"""`mwe.mu123`: check a table of triple counts and estimate each triple's interaction."""

from collections.abc import Sequence
from math import prod

import numpy as np
import pandas as pd

from ..runtime.errors import InputError
from . import three_way
from .penalised import penalised
from .three_way import Cells, renumber

METHODS = ("saturated", "penalised", "blaheta_johnson")
FACTORS = ("prep", "noun", "verb")


def mu123(
    counts: pd.DataFrame,
    method: str = "saturated",
    smoothing: float = 0.5,
    *,
    variance: float = 1.0,
    factors: Sequence[str] = FACTORS,
) -> pd.Series:
    """The three-way interaction of each row of `counts`, with the same index.

    `counts` has the three `factors` and `freq`. Give it every triple, before any frequency cut:
    a triple that is left out counts as 0. Rows of the same triple are added up.

    - `saturated`: the saturated model's sum-to-zero μ₁₂₃, with `smoothing` added to every cell.
    - `penalised`: maximum likelihood with a Gaussian prior of this `variance` on interactions.
    - `blaheta_johnson`: λ − 3.29σ of the triple's own 2×2×2 table, with `smoothing` added.
    """
    if method not in METHODS:
        raise InputError(f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}")
    if method == "blaheta_johnson":
        return blaheta_johnson(counts, smoothing, factors=factors)["lower"].rename(method)
    cells, rows = _cells(counts, factors)
    if method == "saturated":
        if smoothing != 0 or np.count_nonzero(cells.freq) < prod(cells.shape):
            _check_positive("With empty cells, smoothing", smoothing)
        mu = three_way.saturated(cells, smoothing)
    else:
        _check_positive("variance", variance)
        seen = cells.freq > 0
        mu = np.zeros(len(seen))
        observed = Cells([renumber(level[seen]) for level in cells.levels], cells.freq[seen])
        mu[seen] = penalised(observed, variance)
    return pd.Series(mu[rows], counts.index, name=method)


def blaheta_johnson(
    counts: pd.DataFrame, smoothing: float = 0.5, *, factors: Sequence[str] = FACTORS
) -> pd.DataFrame:
    """Columns `lambda`, `sigma` and `lower` (λ − 3.29σ), for `counts` as in `mu123`."""
    _check_positive("smoothing", smoothing)
    cells, rows = _cells(counts, factors)
    columns = three_way.blaheta_johnson(cells, smoothing)
    return pd.DataFrame({name: values[rows] for name, values in columns.items()}, counts.index)


def _check_positive(name: str, value: float) -> None:
    if not 0 < value < np.inf:
        raise InputError(f"{name} must be above 0, not {value}")


def _cells(counts: pd.DataFrame, factors: Sequence[str]) -> tuple[Cells, np.ndarray | slice]:
    """The distinct cells, and the cell of each row."""
    if len(set(factors)) != 3:
        raise InputError(f"μ₁₂₃ needs three different factors, not {factors!r}")
    if missing := [
        name for name in (*factors, "freq") if name not in getattr(counts, "columns", ())
    ]:
        raise InputError(f"The counts need to be a table with the column(s) {', '.join(missing)}")
    freq = pd.to_numeric(counts["freq"], errors="coerce").to_numpy(np.float64, na_value=np.nan)
    if (wrong := ~(np.isfinite(freq) & (freq >= 0))).any():
        row = counts["freq"].iloc[[wrong.argmax()]]
        raise InputError(f"freq must be a count, but row {row.index[0]} has {row.iloc[0]}")
    levels = [pd.factorize(counts[name])[0] for name in factors]
    for name, level in zip(factors, levels, strict=True):
        if (level < 0).any():
            raise InputError(
                f"{name} is missing in row {counts.index[level.argmin()]}. If the counts come "
                "from a CSV file, read it with keep_default_na=False"
            )
    if len(freq) and not freq.any():
        raise InputError("Every freq is 0: there is nothing to fit")
    listed = Cells(levels, freq)
    keys = listed.keys(0, 1, 2)
    ordered = np.sort(keys)
    if (ordered[1:] != ordered[:-1]).all():
        return listed, slice(None)
    rows = renumber(keys)
    examples = np.empty(rows.max() + 1, dtype=np.intp)
    examples[rows] = np.arange(len(rows))
    return Cells([level[examples] for level in levels], np.bincount(rows, freq)), rows

"""`mwe.association`: check 2×2 tables and score them with the measures asked for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..runtime.errors import InputError
from . import association as formulas
from . import exact
from .association import BLOCK, Floats, Measure

FORMULAS: dict[str, Measure] = {
    formula.__name__: formula
    for formula in (
        formulas.salience,
        formulas.log_likelihood,
        formulas.log_dice,
        formulas.pmi,
        formulas.dice,
        formulas.t_score,
        formulas.chi_squared,
        formulas.log_odds_ratio,
        formulas.log_odds_lower,
        formulas.log_odds_upper,
        formulas.delta_p_2_given_1,
        formulas.delta_p_1_given_2,
        exact.fisher,
    )
}
MEASURES = (*FORMULAS, "conservative_log_ratio")


def association(
    f: ArrayLike,
    f1: ArrayLike,
    f2: ArrayLike,
    n: ArrayLike,
    measures: str | Sequence[str] = MEASURES,
    alpha: float = 0.001,
) -> pd.DataFrame:
    """Association scores: a row per pair, a column per measure.

    `f` is the joint count, `f1` and `f2` are the counts of the two members, and `n` is the total.
    Each is a number or a column; the result keeps the index of any Series among them.
    `alpha` is the conservative log ratio's error rate for all rows together (Bonferroni).
    """
    names = [measures] if isinstance(measures, str) else list(measures)
    if unknown := [name for name in names if name not in MEASURES]:
        raise InputError(f"Unknown measure {unknown[0]!r}. Choose from: {', '.join(MEASURES)}")
    if not 0 < alpha < 1:
        raise InputError(f"alpha must lie between 0 and 1, not {alpha}")
    index, counts = _columns({"f": f, "f1": f1, "f2": f2, "n": n})
    scores = np.empty((len(names), len(index)))
    for start in range(0, len(index), BLOCK):
        rows = slice(start, start + BLOCK)
        block = _possible(index[rows], *(count[rows] for count in counts))
        for count, checked in zip(counts, block, strict=True):
            count[rows] = checked
        for column, name in zip(scores, names, strict=True):
            if name in FORMULAS:
                column[rows] = FORMULAS[name](*block)
    if "conservative_log_ratio" in names:
        f, f1, f2, n = counts
        scores[np.equal(names, "conservative_log_ratio")] = exact.conservative_log_ratio(
            f, f1, f2, n, alpha / max(len(index), 1)
        )
    return pd.DataFrame(scores.T, index=index, columns=names, copy=False)


def _columns(given: dict[str, ArrayLike]) -> tuple[pd.Index, list[Floats]]:
    """The counts as fresh float columns of one length, and the labels of their rows."""
    indexes = [count.index for count in given.values() if isinstance(count, pd.Series)]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise InputError("The Series of counts have different indexes, so their rows do not pair")
    arrays = {}
    for name, count in given.items():
        try:
            arrays[name] = np.array(count, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise InputError(f"{name} must hold numbers: {error}") from error
    shapes = {array.shape for array in arrays.values()} - {()}
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        found = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
        raise InputError(f"Counts must be numbers or columns of one length; the shapes are {found}")
    (length,) = shapes.pop() if shapes else (1,)
    columns = [array if array.ndim else np.full(length, array) for array in arrays.values()]
    return indexes[0] if indexes else pd.RangeIndex(length), columns


def _possible(labels: pd.Index, f: Floats, f1: Floats, f2: Floats, n: Floats) -> list[Floats]:
    """The counts, if a table can have them. Rounding in sums of fractional counts is mended."""
    with np.errstate(invalid="ignore"):
        smallest = [cell.min() for cell in formulas.cells(f, f1, f2, n)]
    if np.min(smallest) >= 0 and n.min() > 0 and np.isfinite(n.max()):
        return [f, f1, f2, n]
    slack = 1e-13 * np.abs(n)
    with np.errstate(invalid="ignore"):
        faults = {
            "a count is missing or infinite": ~np.isfinite(f + f1 + f2 + n),
            "a count is negative": np.min([f, f1, f2, n], axis=0) < 0,
            "the total n is 0": n == 0,
            "the pair is counted more often than its first member (f > f1)": f > f1 + slack,
            "the pair is counted more often than its second member (f > f2)": f > f2 + slack,
            "the members occur more often than the total allows (f1 + f2 − f > n)": (
                f1 + f2 - f > n + slack
            ),
        }
    for cause, wrong in faults.items():
        if wrong.any():
            row = wrong.argmax()
            raise InputError(
                f"Impossible table in row {labels[row]}: {cause}. "
                f"f = {f[row]:.15g}, f1 = {f1[row]:.15g}, f2 = {f2[row]:.15g}, n = {n[row]:.15g}"
            )
    f1, f2 = np.minimum(f1, n), np.minimum(f2, n)
    return [np.clip(f, f1 + f2 - n, np.minimum(f1, f2)), f1, f2, n]

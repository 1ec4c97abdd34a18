"""Association measures of 2×2 tables, on numpy arrays.

Each takes a pair's joint count `f`, the counts `f1` and `f2` of its two members, and the total
`n`. The cells are a = f, b = f1 − f, c = f2 − f and d = n − f1 − f2 + f, and E = f1·f2 / n is the
joint count expected by chance. Nothing is checked here: `mwe.association` does that.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Measure = Callable[[ArrayLike, ArrayLike, ArrayLike, ArrayLike], Floats]

Z_95 = 1.959963984540054
# Rows per block, so that a formula's intermediate arrays stay in the processor's cache.
BLOCK = 8192


def measure(formula: Callable[[Floats, Floats, Floats, Floats], Floats]) -> Measure:
    """Run a formula on floats, since products of counts overflow integers, and allow ln 0."""

    @wraps(formula)
    def on_counts(f: ArrayLike, f1: ArrayLike, f2: ArrayLike, n: ArrayLike) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return formula(*(np.asarray(count, dtype=np.float64) for count in (f, f1, f2, n)))

    return on_counts


def cells(f: Floats, f1: Floats, f2: Floats, n: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    c = f2 - f
    return f, f1 - f, c, n - f1 - c


def excess(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """f − E, which is exactly 0 if a row or column is empty."""
    return (f * n - f1 * f2) / n


@measure
def pmi(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Pointwise mutual information in bits (Church and Hanks): log₂(f / E); −∞ at f = 0."""
    return np.log2(f * n / (f1 * f2))


@measure
def salience(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Kilgarriff and Tugwell's salience: log₂(f / E) · ln(f + 1); at f = 0 its limit, 0."""
    return np.where(f == 0, 0.0, pmi(f, f1, f2, n) * np.log1p(f))


@measure
def log_likelihood(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Dunning's G² = 2 Σ O ln(O / E) over the four cells, made negative where f < E."""
    a, b, c, d = cells(f, f1, f2, n)
    cross = f * n - f1 * f2
    not1, not2 = n - f1, n - f2

    def term(observed: Floats, relative_excess: Floats) -> Floats:
        # log1p keeps its digits when O is close to E; the floor makes 0·ln 0 come out as 0.
        return observed * np.log1p(np.fmax(relative_excess, 2.0**-53 - 1))

    agreeing = term(a, cross / (f1 * f2)) + term(d, cross / (not1 * not2))
    differing = term(b, -cross / (f1 * not2)) + term(c, -cross / (not1 * f2))
    return np.copysign(2 * (agreeing + differing), cross)


@measure
def dice(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Dice's coefficient: 2f / (f1 + f2)."""
    return 2 * f / (f1 + f2)


@measure
def log_dice(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Rychlý's logDice: 14 + log₂(2f / (f1 + f2)); −∞ at f = 0."""
    return 14 + np.log2(dice(f, f1, f2, n))


@measure
def t_score(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """The t-score of Church, Gale, Hanks and Hindle: (f − E) / √f; −∞ at f = 0."""
    return excess(f, f1, f2, n) / np.sqrt(f)


@measure
def chi_squared(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Pearson's X² = Σ (O − E)² / E, without Yates's correction, made negative where f < E."""
    cross = f * n - f1 * f2
    return np.where(cross == 0, 0.0, n * cross * np.abs(cross) / (f1 * f2 * (n - f1) * (n - f2)))


def _log_odds(f: Floats, f1: Floats, f2: Floats, n: Floats, z: float) -> Floats:
    """The log odds ratio plus z standard errors, with ½ on each cell if one is empty."""
    a, b, c, d = cells(f, f1, f2, n)
    repelled, attracted = (a <= 0) | (d <= 0), (b <= 0) | (c <= 0)
    a, b, c, d = (cell + 0.5 * (repelled | attracted) for cell in (a, b, c, d))
    value = np.log(a * d / (b * c)) + z * np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    # Between rare words ½ is far more than chance, and would attract a pair that never occurs.
    reversed_ = (repelled & (value > 0) & (z <= 0)) | (attracted & (value < 0) & (z >= 0))
    # An empty row or column says nothing about the odds.
    return np.where(repelled & attracted, np.nan, np.where(reversed_, 0.0, value))


@measure
def log_odds_ratio(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """ln(ad / bc), the report's log α.

    A table with an empty cell gets Haldane and Anscombe's ½ on every cell. Where that would
    reverse the direction of the association, the result is 0.
    """
    return _log_odds(f, f1, f2, n, 0)


@measure
def log_odds_lower(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Lower end of Woolf's 95% interval: ln(ad / bc) − 1.96 √(1/a + 1/b + 1/c + 1/d)."""
    return _log_odds(f, f1, f2, n, -Z_95)


@measure
def log_odds_upper(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Upper end of Woolf's 95% interval: ln(ad / bc) + 1.96 √(1/a + 1/b + 1/c + 1/d)."""
    return _log_odds(f, f1, f2, n, Z_95)


@measure
def delta_p_2_given_1(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Allan's ΔP with the first member as cue: P(2 | 1) − P(2 | not 1)."""
    return f / f1 - (f2 - f) / (n - f1)


@measure
def delta_p_1_given_2(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """Allan's ΔP with the second member as cue: P(1 | 2) − P(1 | not 2)."""
    return delta_p_2_given_1(f, f2, f1, n)

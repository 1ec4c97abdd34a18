"""Association measures that rest on exact distributions. Counts are one-dimensional arrays."""

import numpy as np
import pandas as pd
from scipy import special

from .association import Floats, cells, excess, log_likelihood, measure

TERMS_AT_ONCE = 1 << 20


@measure
def fisher(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    """−ln p of Fisher's right-tailed exact test; missing for fractional counts.

    It is computed in log space, and so still ranks pairs whose p is below 10⁻³⁰⁸.
    """
    result = np.full(f.shape, np.nan)
    whole = (f % 1 == 0) & (f1 % 1 == 0) & (f2 % 1 == 0) & (n % 1 == 0)
    certain = whole & (f == np.maximum(0, f1 + f2 - n))
    above = whole & ~certain & (excess(f, f1, f2, n) > 0)
    below = whole & ~certain & ~above
    result[certain] = 0
    result[above] = -_log_right_tail(f[above], f1[above], f2[above], n[above])
    # Sums run away from the mean: P(a ≥ f) = 1 − P(b > f1 − f).
    f, f1, f2, n = f[below], f1[below], f2[below], n[below]
    result[below] = -np.log1p(-np.exp(_log_right_tail(f1 - f + 1, f1, n - f2, n)))
    return result


def _stirling_rest(x: Floats) -> Floats:
    """ln x! − (x ln x − x), without subtracting huge numbers."""
    series = np.log(2 * np.pi * x) / 2 + 1 / (12 * x) - 1 / (360 * x * x * x)
    small = np.arange(200.0)
    exact = special.gammaln(small + 1) - special.xlogy(small, small) + small
    return np.where(x < 200, exact[np.minimum(x, 199).astype(np.intp)], series)


def _log_right_tail(f: Floats, f1: Floats, f2: Floats, n: Floats) -> Floats:
    table = cells(f, f1, f2, n)
    log_first = (
        sum(map(_stirling_rest, (f1, n - f1, f2, n - f2)))
        - sum(map(_stirling_rest, (*table, n)))
        - np.abs(log_likelihood(f, f1, f2, n)) / 2
    )
    total, last = np.ones(len(f)), np.ones(len(f))
    rows, done = np.arange(len(f)), 0
    while len(rows):
        width = max(1, min(done, TERMS_AT_ONCE // len(rows)))
        k = np.arange(done, done + width)
        a, b, c, d = (cell[rows, None] for cell in table)
        terms = last[rows, None] * np.cumprod((b - k) * (c - k) / ((a + k + 1) * (d + k + 1)), 1)
        total[rows] += terms.sum(axis=1)
        last[rows] = terms[:, -1]
        rows, done = rows[last[rows] > 1e-17], done + width
    return log_first + np.log(total)


def conservative_log_ratio(f: Floats, f1: Floats, f2: Floats, n: Floats, alpha: float) -> Floats:
    """Evert's LRC: log₂ of P(2 | 1) / P(2 | not 1), moved to the end of its interval nearest 0.

    The interval is Clopper and Pearson's, at level 1 − alpha. If it holds 0, so is the score.
    """
    g2 = log_likelihood(f, f1, f2, n)
    # Quantiles are slow. A tail is at least exp(−G²/2) / √(2·f2), which settles most pairs.
    rows = np.flatnonzero((g2 != 0) & (np.abs(g2) + np.log(2 * f2 + 2) > -2 * np.log(alpha / 2)))
    sign, f, f1, f2, n = np.sign(g2[rows]), f[rows], f1[rows], f2[rows], n[rows]
    favoured = np.where(sign > 0, f, f2 - f)
    repeats, distinct = pd.factorize(favoured + 1j * (f2 - favoured))
    share = special.betaincinv(distinct.real, distinct.imag + 1, alpha / 2)
    with np.errstate(divide="ignore"):
        bound = np.log2(share / (1 - share))[repeats] + sign * np.log2((n - f1) / f1)
    result = np.zeros(len(g2))
    result[rows] = np.where(bound > 0, sign * bound, 0)
    return result

"""Iterative proportional fitting on the model's factors.

The fitted table is a product of one small array per margin. A margin of that product is a tensor
contraction (for three factors, a matrix product), so no cycle has to write out the whole table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from .terms import Term, other_axes

# Sums of large counts cannot be matched more closely than this share of their size.
ROUNDING = 1e-13


@dataclass(frozen=True)
class Solution:
    factors: list[np.ndarray]
    """One per margin, shaped to broadcast against the table."""
    iterations: int
    deviation: float
    converged: bool


def margin(table: np.ndarray, term: Term) -> np.ndarray:
    return np.einsum(table, range(table.ndim), term)


def spread(values: np.ndarray, term: Term, dimensions: int) -> np.ndarray:
    """A margin, shaped to broadcast against its table."""
    return np.expand_dims(values, other_axes(term, dimensions))


def solve(
    targets: dict[Term, np.ndarray],
    shape: Sequence[int],
    allowed: np.ndarray | None,
    tolerance: float,
    max_iterations: int,
) -> Solution:
    """Cycle until no margin was further than `tolerance` from its target, which is R's rule."""
    factors = {term: np.ones(target.shape) for term, target in targets.items()}
    mask: list = [] if allowed is None else [allowed.astype(np.float64), list(range(len(shape)))]
    paths: dict[Term, list] = {}

    def without_own_factor(term: Term) -> np.ndarray:
        operands: list = [x for t, factor in factors.items() if t != term for x in (factor, t)]
        covered = {axis for axes in (operands + mask)[1::2] for axis in axes}
        for axis in set(range(len(shape))) - covered:
            operands += [np.ones(shape[axis]), [axis]]
        operands += [*mask, list(term)]
        if term not in paths:
            paths[term] = np.einsum_path(*operands, optimize=("greedy", prod(shape)))[0]
        return np.einsum(*operands, optimize=paths[term])

    iterations, deviation, converged = 0, np.inf, False
    while iterations < max_iterations and not converged:
        iterations, deviation, converged = iterations + 1, 0.0, True
        for term, target in targets.items():
            rest = without_own_factor(term)
            gap = np.abs(factors[term] * rest - target)
            deviation = max(deviation, float(gap.max()))
            converged = converged and bool((gap <= tolerance + ROUNDING * target).all())
            factors[term] = np.divide(target, rest, out=np.zeros(target.shape), where=target > 0)
    shaped = [spread(factor, term, len(shape)) for term, factor in factors.items()]
    return Solution(shaped, iterations, deviation, converged)

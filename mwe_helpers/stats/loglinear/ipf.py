"""Iterative proportional fitting on the model's factors.

The fitted table is a product of one small array per margin. A margin of that product is a tensor
contraction (for three factors, a matrix product), so no cycle has to write out the whole table.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from .terms import Term, other_axes

# Sums of large counts cannot be matched more closely than this share of their size.
ROUNDING = 1e-13
Factors = dict[Term, np.ndarray]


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
    cells: np.ndarray | None,
    tolerance: float,
    max_iterations: int,
) -> Solution:
    """Cycle until no margin was further than `tolerance` from its target, which is R's rule.

    If `cells` is given, only the cells that it marks can be above 0.
    """
    factors = {term: np.ones(target.shape) for term, target in targets.items()}
    without_own_factor = _contracted(factors, shape) if cells is None else _listed(factors, cells)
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


def _contracted(factors: Factors, shape: Sequence[int]) -> Callable[[Term], np.ndarray]:
    """A term's margin of the product of all other factors, over the whole table."""
    paths: dict[Term, list] = {}

    def margin_of_others(term: Term) -> np.ndarray:
        operands: list = [x for t, factor in factors.items() if t != term for x in (factor, t)]
        covered = {axis for axes in operands[1::2] for axis in axes}
        for axis in set(range(len(shape))) - covered:
            operands += [np.ones(shape[axis]), [axis]]
        if term not in paths:
            paths[term] = np.einsum_path(*operands, term, optimize=("greedy", prod(shape)))[0]
        return np.einsum(*operands, term, optimize=paths[term])

    return margin_of_others


def _listed(factors: Factors, cells: np.ndarray) -> Callable[[Term], np.ndarray]:
    """The same over the marked cells only."""
    places = {
        term: np.broadcast_to(
            spread(np.arange(factor.size).reshape(factor.shape), term, cells.ndim), cells.shape
        )[cells]
        for term, factor in factors.items()
    }

    def margin_of_others(term: Term) -> np.ndarray:
        others = (factors[t].take(place) for t, place in places.items() if t != term)
        product = prod(others, start=np.ones(len(places[term])))
        return np.bincount(places[term], product, factors[term].size).reshape(factors[term].shape)

    return margin_of_others

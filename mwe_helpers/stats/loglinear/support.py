"""Which cells of a sparse table a model can fit above zero, and how many parameters they fix.

Zeros can force fitted cells to 0, through an empty margin or through their pattern alone. No
finite estimate exists then, and the degrees of freedom are the cells that remain minus the rank of
the model on those cells (Fienberg and Rinaldo's extended maximum likelihood).
"""

from collections.abc import Sequence
from math import prod

import numpy as np
from scipy import linalg, optimize, sparse

from ...runtime.errors import InputError
from . import ipf
from .terms import Term, highest, indicators, other_axes, parameter_count

MAX_DOUBTFUL_CELLS = 100_000
MAX_BLOCK = 8_000
TRIAL_CYCLES = 200


def forced_zeros(seen: np.ndarray, possible: np.ndarray, margins: Sequence[Term]) -> np.ndarray:
    """The possible cells that are 0 in every table with the observed margins."""
    forced = possible & ~seen
    if not forced.any():
        return forced
    # Only the pattern of zeros matters. On a table of zeros and ones, fitting converges
    # geometrically if no cell is forced, and like 1/cycles if one is.
    pattern = seen.astype(np.float64)
    targets = {term: ipf.margin(pattern, term) for term in margins}
    mask = None if np.array_equal(possible, in_filled_margins(targets, seen.shape)) else possible
    if ipf.solve(targets, seen.shape, mask, 1e-11, TRIAL_CYCLES).converged:
        return np.zeros_like(forced)
    cells = np.argwhere(possible)
    design = indicators(cells, margins, seen.shape)
    movable = _shared_rows(design)
    cells, design = cells[movable], design[movable]
    empty = ~seen[tuple(cells.T)]
    if len(cells) > MAX_DOUBTFUL_CELLS:
        raise InputError(_too_sparse("whether its estimates exist"))
    if empty.any():
        forced[tuple(cells[empty].T)] = ~_can_be_filled(design, empty)
    return forced


def in_filled_margins(targets: dict[Term, np.ndarray], shape: Sequence[int]) -> np.ndarray:
    filled = np.ones(shape, dtype=bool)
    for term, target in targets.items():
        if not target.all():
            filled &= ipf.spread(target > 0, term, len(shape))
    return filled


def _too_sparse(question: str) -> str:
    return (
        f"This table is too large and sparse to work out {question}. Merge or drop rare levels, "
        "add a small constant to every cell, or use mwe.mu123"
    )


def _shared_rows(design: sparse.csr_array) -> np.ndarray:
    """Peel off the cells that are alone in a margin, which fixes their count."""
    kept = np.ones(design.shape[0], dtype=bool)
    while (alone := kept & (design @ (design.T @ kept == 1) > 0)).any():
        kept &= ~alone
    return kept


def _can_be_filled(design: sparse.csr_array, empty: np.ndarray) -> np.ndarray:
    """Find a change of counts that keeps the margins and raises as many empty cells as it can.

    An empty cell's change is split in two: a part up to 1, which is rewarded, and the rest.
    """
    size, rewarded = len(empty), int(empty.sum())
    lower = np.r_[np.where(empty, 0, -np.inf), np.zeros(rewarded)]
    upper = np.r_[np.full(size, np.inf), np.ones(rewarded)]
    result = optimize.linprog(
        np.r_[np.zeros(size), -np.ones(rewarded)],
        A_eq=sparse.vstack([design, design[empty]]).T,
        b_eq=np.zeros(design.shape[1]),
        bounds=np.c_[lower, upper],
        method="highs-ipm",
    )
    if not result.success:
        raise InputError(_too_sparse(f"whether its estimates exist ({result.message})"))
    return result.x[size:] > 0.5


def rank(support: np.ndarray, margins: Sequence[Term]) -> int:
    """The number of independent parameters of the model on the cells of `support`."""
    axes = range(support.ndim)
    if not support.all():
        support = support[np.ix_(*(support.any(other_axes((a,), support.ndim)) for a in axes))]
    if support.all() or not any(margins):
        return parameter_count(margins, support.shape)
    cells = np.argwhere(support)
    shared = _shared_rows(indicators(cells, margins, support.shape))
    if not shared.any():
        return len(cells)

    def widest_block(axis: int) -> int:
        sizes = [(axis in m, prod(support.shape[a] for a in m if a != axis)) for m in margins]
        return max(sum(n for local, n in sizes if local == side) for side in (True, False))

    axis = min({a for m in margins for a in m}, key=widest_block)
    return int((~shared).sum()) + _rank_by_slices(cells[shared], margins, support.shape, axis)


def _rank_by_slices(
    cells: np.ndarray, margins: Sequence[Term], shape: Sequence[int], axis: int
) -> int:
    """Eliminate each slice's own parameters; what is left concerns only those common to all."""
    within = [tuple(a for a in m if a != axis) for m in margins if axis in m]
    across = [m for m in margins if axis not in m]
    both = highest(tuple(a for a in m if a in n) for m in within for n in across)
    common = _used(indicators(cells, across, shape))[0]
    # The first few slices mostly reach this bound, and the rest then need only their own rank.
    bound = _rank(common) - _rank(indicators(cells, both, shape)) if across else 0
    remainder, reached, total = np.zeros([common.shape[1]] * 2), bound == 0, 0
    order = np.argsort(cells[:, axis], kind="stable")
    slices = np.split(order, np.flatnonzero(np.diff(cells[order, axis])) + 1)
    own = indicators(cells, within, shape)
    for done, rows in enumerate(sorted(slices, key=len, reverse=True), start=1):
        local = _used(own[rows])[0]
        triangle, basis = _cholesky(_gram(local))
        total += len(basis)
        if not reached:
            touched, columns = _used(common[rows])
            overlap = (local.T @ touched).toarray()[basis]
            explained = linalg.solve_triangular(triangle, overlap, trans="T")
            remainder[np.ix_(columns, columns)] += _gram(touched) - explained.T @ explained
            reached = done.bit_count() == 1 and len(_cholesky(remainder)[1]) == bound
    return total + (bound if reached else len(_cholesky(remainder)[1]))


def _rank(design: sparse.csr_array) -> int:
    return len(_cholesky(_gram(_used(design)[0]))[1])


def _used(design: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    columns = np.flatnonzero(np.bincount(design.indices))
    return design[:, columns], columns


def _gram(design: sparse.csr_array) -> np.ndarray:
    if design.shape[1] > MAX_BLOCK:
        raise InputError(_too_sparse("its degrees of freedom"))
    return (design.T @ design).toarray()


def _cholesky(gram: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The upper Cholesky factor on a largest set of independent columns, and those columns."""
    tolerance = 1e-7
    if gram.diagonal().max(initial=0) <= tolerance:
        return np.empty((0, 0)), np.empty(0, dtype=int)
    triangle, order, size, _ = linalg.lapack.dpstrf(gram, tol=tolerance)
    return triangle[:size, :size], order[:size] - 1

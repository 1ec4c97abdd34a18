"""Penalised maximum-likelihood μ₁₂₃ of a sparse table: the counterpart of the report's TADM fit.

All I·J·K counts are Poisson, with ln m = three main effects + three pair terms + μ₁₂₃. Only
observed pairs and triples have an interaction term, and each of those has a Gaussian prior.

Given the other parameters, each μ₁₂₃ has its own equation, f − m = μ₁₂₃ / variance. Solving those
first leaves a smaller problem, whose curvature does not grow with a triple's count.
"""

from collections.abc import Callable
from functools import reduce
from itertools import pairwise

import numpy as np
from scipy import sparse, special
from tqdm.auto import tqdm

from ..runtime.errors import InputError
from .association import Floats
from .lbfgs import minimise
from .three_way import PAIRS, Cells, blocks, renumber

MAX_WORK = 2_000_000_000
SLICES_AT_ONCE = 64
PAIRS_AT_ONCE = 1024


def penalised(cells: Cells, variance: float = 1.0, tolerance: float = 1e-6) -> Floats:
    """μ₁₂₃ for cells with a count above 0. A smaller prior `variance` shrinks it more."""
    if not len(cells.freq):
        return np.empty(0)
    narrowest, middle, widest = np.argsort(cells.shape, kind="stable")
    levels = [cells.levels[axis] for axis in (narrowest, widest, middle)]
    order = np.lexsort([levels[0], levels[2], levels[1]])
    model = _Model(Cells([level[order] for level in levels], cells.freq[order]), variance)
    with tqdm(desc="Fitting μ₁₂₃", unit=" steps", delay=5, leave=False) as progress:
        best = minimise(model.slope, model.start(), tolerance, progress.update)
    mu = np.empty(len(order))
    mu[order] = model.triples(best)[1]
    return mu


class _Model:
    """The parameters are one vector: main effects of axes 0, 1, 2, then the terms of PAIRS."""

    def __init__(self, cells: Cells, variance: float) -> None:
        self.shape, self.freq, self.variance = cells.shape, cells.freq, variance
        self.groups = [*cells.levels, *(renumber(cells.keys(*pair)) for pair in PAIRS)]
        self.bounds = np.cumsum([0, *(group.max() + 1 for group in self.groups)])
        # For each family of pairs, the two levels of each observed pair, in sorted order.
        self.members = []
        for pair, group in zip(PAIRS, self.groups[3:], strict=True):
            members = np.empty((2, group.max() + 1), dtype=np.intp)
            members[:, group] = [cells.levels[axis] for axis in pair]
            self.members.append(members)
        if self.shape[0] * (self.members[2].shape[1] + sum(self.shape)) > MAX_WORK:
            raise InputError(
                f"The penalised fit needs one small factor, and the smallest has {self.shape[0]:,} "
                "levels. Drop rare levels, or use another method"
            )

    def split(self, vector: Floats) -> list[Floats]:
        return [vector[start:end] for start, end in pairwise(self.bounds)]

    def sums(self, values: Floats) -> Floats:
        """For each parameter, the sum over the observed cells that it applies to."""
        return np.concatenate([np.bincount(group, values) for group in self.groups])

    def start(self) -> Floats:
        """Mutual independence, for capped counts: μ₁₂₃ absorbs most of a large count."""
        capped = np.minimum(self.freq, 1 + 1 / self.variance)
        start = np.log(self.sums(capped)) - np.log(capped.sum()) * 2 / 3
        start[self.bounds[3] :] = 0
        return start

    def triples(self, parameters: Floats) -> tuple[Floats, Floats, Floats]:
        """For each observed cell: its fit without μ₁₂₃, the best μ₁₂₃, and its fit with it."""
        base = reduce(np.add, map(np.take, self.split(parameters), self.groups, strict=True))
        scaled = special.wrightomega(base + np.log(self.variance) + self.variance * self.freq)
        mu = self.variance * self.freq - scaled
        # For large counts that difference loses its digits, and the ratio of the fits does not.
        large = scaled > 1
        mu[large] = np.log(scaled[large] / self.variance) - base[large]
        return np.exp(base), mu, scaled / self.variance

    def margins(self, parameters: Floats) -> Floats:
        """For each parameter, the fit without μ₁₂₃ summed over all its cells, empty ones too.

        A slice of axis 0 is (a ⊗ b) · (1 + S), where a and b are vectors and the sparse S is the
        same in every slice.
        """
        *mains, terms01, terms02, terms12 = map(np.exp, self.split(parameters))
        rows, columns = self.members[2]
        starts = np.searchsorted(rows, np.arange(self.shape[1] + 1))
        lift = sparse.csr_array((terms12 - 1, columns, starts), self.shape[1:])
        result = np.zeros(len(parameters))
        sum0, sum1, sum2, sum01, sum02, sum12 = self.split(result)
        for block in blocks(self.shape[0], SLICES_AT_ONCE):
            (own1, at1), (own2, at2) = (_within(members, block) for members in self.members[:2])
            a = np.outer(mains[1], mains[0][block])
            a[at1] *= terms01[own1]
            b = np.outer(mains[2], np.ones(a.shape[1]))
            b[at2] *= terms02[own2]
            over2, over1 = a * (lift @ b + b.sum(axis=0)), b * (lift.T @ a + a.sum(axis=0))
            sum0[block], sum01[own1], sum02[own2] = over1.sum(axis=0), over2[at1], over1[at2]
            sum1 += over2.sum(axis=1)
            sum2 += over1.sum(axis=1)
            for some in blocks(len(rows), PAIRS_AT_ONCE):
                sum12[some] += np.einsum(
                    "ij,ij->i", a.take(rows[some], 0), b.take(columns[some], 0)
                )
        sum12 *= terms12
        return result

    def slope(self, parameters: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        """The gradient of the loss, and a cheap stand-in for dividing by its Hessian."""
        base, mu, fitted = self.triples(parameters)
        margins = self.margins(parameters)
        gradient = margins - self.sums(base + mu / self.variance)
        curvature = margins + self.sums(fitted / (1 + self.variance * fitted) - base)
        penalised = slice(self.bounds[3], None)
        gradient[penalised] += parameters[penalised] / self.variance
        curvature[penalised] += 1 / self.variance
        # Raising a main effect while lowering all its pair terms of one family changes few cells.
        # Such flat directions get steps of their own, or convergence takes thousands of steps.
        flat = []
        mass = self.split(margins)
        for family, (pair, members) in enumerate(zip(PAIRS, self.members, strict=True), start=3):
            for axis, level in zip(pair, members, strict=True):
                change = np.bincount(level, 1 / self.variance - mass[family]) + mass[axis]
                flat.append((axis, family, level, change))

        def precondition(vector: Floats) -> Floats:
            step = vector / curvature
            given, steps = self.split(vector), self.split(step)
            for axis, family, level, change in flat:
                shift = (given[axis] - np.bincount(level, given[family])) / change
                steps[axis] += shift
                steps[family] -= shift[level]
            return step

        return gradient, precondition


def _within(members: np.ndarray, block: slice) -> tuple[slice, tuple[np.ndarray, np.ndarray]]:
    """The pairs whose first level lies in `block`, and their places in the block's array."""
    own = slice(*np.searchsorted(members[0], [block.start, block.stop]))
    return own, (members[1, own], members[0, own] - block.start)

"""Three-way interactions of a sparse I×J×K table, from its listed cells alone, in numpy."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from .association import BLOCK, Floats

PAIRS = tuple(combinations(range(3), 2))
MARGINS = ((0,), (1,), (2,), *PAIRS)
Z_999 = 3.29


@dataclass(frozen=True)
class Cells:
    """Distinct cells: `levels[axis]` numbers each cell's level from 0, leaving no number out."""

    levels: list[np.ndarray]
    freq: Floats

    @cached_property
    def shape(self) -> list[int]:
        return [int(level.max(initial=-1)) + 1 for level in self.levels]

    def keys(self, *axes: int) -> np.ndarray:
        """A number for each cell, shared by the cells that agree on these axes."""
        keys = self.levels[axes[0]]
        for axis in axes[1:]:
            if int(keys.max(initial=0)) * self.shape[axis] >= 2**62:
                keys = renumber(keys)
            keys = keys * self.shape[axis]
            keys += self.levels[axis]
        return keys

    def margins(self, values: Floats) -> Iterator[tuple[slice, dict[tuple[int, ...], Floats]]]:
        """Block by block, each cell's one-way and two-way totals of `values`."""
        sums = {}
        for axes in MARGINS:
            keys = self.keys(*axes)
            groups = keys if keys.max(initial=0) < 4 * len(keys) else renumber(keys)
            sums[axes] = np.bincount(groups, values), groups
        for rows in blocks(len(values), BLOCK):
            yield rows, {axes: total[groups[rows]] for axes, (total, groups) in sums.items()}


def blocks(length: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, length, size))


def renumber(keys: np.ndarray) -> np.ndarray:
    """Each key's rank among the distinct keys, which are integers from 0."""
    shift = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + shift > 63 or not len(keys):
        return np.unique(keys, return_inverse=True)[1]
    # Sorting keys with their row in the low bits is several times as fast as argsort.
    packed = keys.astype(np.int64) << shift
    packed |= np.arange(len(keys))
    packed.sort()
    ranks, rank, previous = np.empty_like(packed), -1, -1
    for rows in blocks(len(keys), BLOCK):
        ordered = packed[rows] >> shift
        block = rank + np.cumsum(np.diff(ordered, prepend=previous) != 0)
        ranks[packed[rows] & ((1 << shift) - 1)] = block
        rank, previous = int(block[-1]), int(ordered[-1])
    return ranks


def saturated(cells: Cells, smoothing: float = 0.5) -> Floats:
    """The sum-to-zero μ₁₂₃ of the saturated model, after adding `smoothing` to all I·J·K cells.

    With l = ln(count + smoothing) and a dot for a mean, μ₁₂₃ = l_ijk − l_ij· − l_i·k − l_·jk
    + l_i·· + l_·j· + l_··k − l_···. A constant cancels, so empty cells can be given l = 0.
    """
    logs = np.log1p(cells.freq / smoothing) if smoothing else np.log(cells.freq)
    i, j, k = map(float, cells.shape)
    mu = logs - logs.sum() / max(i * j * k, 1)
    for rows, total in cells.margins(logs):
        mu[rows] -= total[0, 1] / k + total[0, 2] / j + total[1, 2] / i
        mu[rows] += total[(0,)] / (j * k) + total[(1,)] / (i * k) + total[(2,)] / (i * j)
    return mu


def blaheta_johnson(cells: Cells, smoothing: float = 0.5) -> dict[str, Floats]:
    """Blaheta and Johnson's λ, its standard error σ, and their score λ − 3.29σ.

    Each cell gets a 2×2×2 table of which of its three words match, with `smoothing` added.
    λ = Σ ±ln n, with + where one or three words match, and σ = √Σ 1/n.
    """
    n = cells.freq.sum()
    interaction, sigma = np.empty((2, len(cells.freq)))
    for rows, total in cells.margins(cells.freq):
        f = cells.freq[rows]
        two = {pair: total[pair] - f for pair in PAIRS}
        one = [total[(a,)] - f - sum(two[p] for p in PAIRS if a in p) for a in range(3)]
        none = n - f - sum(two.values()) - sum(one)
        odd, even = np.maximum([[f, *one], [none, *two.values()]], 0) + smoothing
        interaction[rows] = np.log(odd / even).sum(axis=0)
        sigma[rows] = np.sqrt((1 / odd + 1 / even).sum(axis=0))
    return {"lambda": interaction, "sigma": sigma, "lower": interaction - Z_999 * sigma}

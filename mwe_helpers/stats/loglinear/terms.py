"""The terms of a hierarchical model. A term is a sorted tuple of axes."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import prod

import numpy as np
from scipy import sparse

from ...runtime.errors import InputError

Term = tuple[int, ...]
Factor = int | str
Margins = Iterable[Factor | Iterable[Factor]]


def parse(margins: Margins, names: Sequence[str]) -> list[Term]:
    """The highest terms among margins given by position or by name."""

    def axis(factor: object) -> int:
        if isinstance(factor, int | np.integer) and 0 <= factor < len(names):
            return int(factor)
        if factor in names:
            return names.index(factor)
        raise InputError(
            f"The table has no factor {factor!r}. "
            f"Use a position from 0 to {len(names) - 1}, or a name: {', '.join(names)}"
        )

    def listed(value: object) -> Iterable:
        return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]

    return highest(tuple(sorted(set(map(axis, listed(margin))))) for margin in listed(margins))


def highest(terms: Iterable[Term]) -> list[Term]:
    """Leave out the terms that another implies."""
    distinct = list(dict.fromkeys(terms)) or [()]
    return [term for term in distinct if not any(set(term) < set(other) for other in distinct)]


def implied(margins: Sequence[Term]) -> list[Term]:
    """Every term of the model, from the intercept upwards."""
    terms = {t for m in margins for size in range(len(m) + 1) for t in combinations(m, size)}
    return sorted(terms, key=lambda term: (len(term), term))


def parameter_count(margins: Sequence[Term], shape: Sequence[int]) -> int:
    return sum(prod(shape[axis] - 1 for axis in term) for term in implied(margins))


def other_axes(term: Term, dimensions: int) -> Term:
    return tuple(axis for axis in range(dimensions) if axis not in term)


def indicators(cells: np.ndarray, terms: Sequence[Term], shape: Sequence[int]) -> sparse.csr_array:
    """A row per cell (a row of `cells`), with a 1 for its combination of levels in each term."""
    columns = np.zeros((len(cells), len(terms)), dtype=np.int64)
    width = 0
    for column, term in zip(columns.T, terms, strict=True):
        sizes = [shape[axis] for axis in term]
        column[:] = width + (np.ravel_multi_index(tuple(cells.T[list(term)]), sizes) if term else 0)
        width += prod(sizes)
    starts = np.arange(len(cells) + 1) * len(terms)
    return sparse.csr_array((np.ones(columns.size), columns.ravel(), starts), (len(cells), width))

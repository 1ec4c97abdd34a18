"""From arrays and labelled pandas tables to a dense array of counts, and back."""

from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import ArrayLike

from ...runtime.errors import InputError
from ...tables.contingency import read_table

type Table = ArrayLike | pd.Series | pd.DataFrame | pl.DataFrame
MAX_CELLS = 50_000_000


@dataclass(frozen=True)
class Layout:
    """The factors of a table, and the labels of its rows and columns if it had any."""

    names: list[str]
    levels: list[pd.Index]
    sides: list[pd.Index]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.levels))

    def positions(self, sides: list[pd.Index]) -> tuple[np.ndarray, ...]:
        """Where the entries of a pandas table with these rows (and columns) lie in the array."""
        labels = [
            (n, side.get_level_values(k)) for n, side in enumerate(sides) for k in _depths(side)
        ]
        return tuple(
            levels.get_indexer(values).reshape([-1] + [1] * (len(sides) - 1 - n))
            for levels, (n, values) in zip(self.levels, labels, strict=True)
        )

    def labelled(self, values: np.ndarray) -> Any:
        """`values` in the form that the table came in, with the cells it left out filled in."""
        if not self.sides:
            return values
        levels, sides = iter(self.levels), []
        for side in self.sides:
            own = [next(levels) for _ in _depths(side)]
            if side.is_unique and len(side) == prod(map(len, own)):
                sides.append(side)
            else:
                sides.append(pd.MultiIndex.from_product(own) if len(own) > 1 else own[0])
        kind = pd.Series if len(sides) == 1 else pd.DataFrame
        return kind(values[self.positions(sides)], *sides)


def _depths(side: pd.Index) -> range:
    return range(side.nlevels)


def read(table: Table) -> tuple[np.ndarray, Layout]:
    if isinstance(table, pd.Series | pd.DataFrame | pl.DataFrame):
        table = read_table(table)
    values = _counts(table)
    if not isinstance(table, pd.Series | pd.DataFrame):
        _check_size(values.shape)
        names = [str(axis) for axis in range(values.ndim)]
        return values, Layout(names, [pd.RangeIndex(size) for size in values.shape], [])
    levels = [side.get_level_values(k).unique() for side in table.axes for k in _depths(side)]
    names = [str(axis if level.name is None else level.name) for axis, level in enumerate(levels)]
    if len(set(names)) < len(names):
        raise InputError(f"Each factor needs a name of its own; found {', '.join(names)}")
    layout = Layout(names, levels, table.axes)
    _check_size(layout.shape)
    counts = np.zeros(layout.shape)
    np.add.at(counts, layout.positions(table.axes), values)
    return counts, layout


def _counts(table: Table) -> np.ndarray:
    try:
        values = np.array(table, dtype=np.float64, order="C", ndmin=1)
    except (TypeError, ValueError) as error:
        raise InputError(
            "The table must hold only counts, with its labels in the index, "
            f"or a column per factor and the counts in a column named freq ({error})"
        ) from error
    total = values.sum()
    if not np.isfinite(total):
        raise InputError("The table has missing or infinite counts. Write empty cells as 0")
    if values.size and values.min() < 0:
        raise InputError(f"The table has a negative count, {values.min():g}")
    if total == 0:
        raise InputError("The table is empty: there is nothing to fit")
    return values


def _check_size(shape: tuple[int, ...]) -> None:
    if prod(shape) > MAX_CELLS:
        raise InputError(
            f"A {' × '.join(f'{size:,}' for size in shape)} table has more than {MAX_CELLS:,} "
            "cells. mwe.mu123 fits three-way tables of this size without building them"
        )


def allowed_cells(structural_zeros: Table, counts: np.ndarray, layout: Layout) -> np.ndarray:
    """False where a cell cannot occur. Labelled marks are matched by label, others by place."""
    marks: np.ndarray = np.asarray(structural_zeros)
    if not np.isin(marks, [0, 1]).all():
        raise InputError("structural_zeros must hold True (cannot occur) or False for each cell")
    sides = layout.sides
    if sides and isinstance(structural_zeros, pd.Series | pd.DataFrame):
        sides = structural_zeros.axes
    impossible = np.zeros(counts.shape, dtype=bool)
    factors = [side.names[k] for side in sides for k in _depths(side)]
    if sides and marks.shape == tuple(map(len, sides)) and len(factors) == counts.ndim:
        places = layout.positions(sides)
        renamed = any(
            name not in (None, own.name) for name, own in zip(factors, layout.levels, strict=True)
        )
        if renamed or any((place < 0).any() for place in places):
            raise InputError("structural_zeros must have the table's factors and labels")
        impossible[places] = marks
    elif marks.shape == counts.shape:
        impossible[:] = marks
    else:
        raise InputError(f"structural_zeros has shape {marks.shape}, the table {counts.shape}")
    if counts[impossible].any():
        raise InputError("A cell marked as a structural zero has a count. Set it to 0 to omit it")
    return ~impossible

"""Read a contingency table from a spreadsheet or a DataFrame, for `mwe.loglin`."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

from ..runtime.errors import InputError
from . import cells, percentages, spreadsheet
from .forms import FEW_ROWS, NAME_THEM, Columns
from .headings import lookup, plain
from .spreadsheet import IN_MEMORY
from .totals import without_totals

type Labelled = pd.Series | pd.DataFrame
# In `attrs`: the size of a table that has been searched, so that `loglin` does not judge it anew.
SEARCHED = "size without totals"


def read_table(
    path: spreadsheet.Source | pd.Series,
    factors: Sequence[str] | None = None,
    *,
    levels: Collection[str] = (),
) -> Labelled:
    """The counts in a CSV, TSV or XLSX file or a DataFrame, labelled as `mwe.loglin` takes them.

    A cross-table, with labels above and to the left, gives a DataFrame. A long table, with a column
    per factor and one named freq, gives a Series, and so do rows of observations. Titles, notes,
    totals and percentages are left out. `factors` names the columns that hold labels, and `levels`
    labels that are no totals; they are needed only where an error asks for them.
    """
    factors = [factors] if isinstance(factors, str) else factors
    levels = [levels] if isinstance(levels, str) else levels
    if isinstance(path, str | Path):
        sheets = spreadsheet.sheets(path)
        table = spreadsheet.only(sheets, lambda sheet: _from_sheet(sheet, factors, levels))
    else:
        table = path.to_pandas() if isinstance(path, pl.DataFrame) else path
        if factors or table.attrs.get(SEARCHED) != table.size:
            table = _from_pandas(table, factors, levels)
    table.attrs[SEARCHED] = int(table.size)
    return table


def _from_sheet(
    sheet: spreadsheet.Sheet, factors: Sequence[str] | None, levels: Collection[str]
) -> Labelled:
    columns = _columns(sheet)
    name, headings = columns.name, columns.headings
    labels, values = columns.roles(factors)
    if not labels and values and not headings[values[0]]:  # under an empty corner
        labels, values = values[:1], values[1:]
    if not labels:
        raise InputError(
            f"{name}: the first column has numbers. Add a column of labels, "
            f"or if these are the labels, give factors={list(headings.values())[:1]!r}"
        )
    named = [headings[at] for at in labels]
    headless = values and not np.isnan([cells.number(headings[at]) for at in values]).any()
    if headless and any(named) and not factors:
        raise InputError(
            f"{name}: the first row has only numbers after {named[-1]!r}. Add a header row, "
            f"or if this is the header, give factors={named!r}"
        )
    counts = pd.DataFrame({at: cells.counts(columns.cells[at], name) for at in values})
    rows = columns.cells[labels].astype(str)
    # A merged cell leaves its label out of the rows below the first.
    if values:
        rows.iloc[:, :-1] = rows.iloc[:, :-1].mask(rows == "").ffill().fillna("")
    # Low and low are one level, spelt as it first was.
    rows = rows.apply(lambda column: column.groupby(column.str.lower()).transform("first"))
    rows, counts = _trimmed(rows, counts, columns, levels)
    if (missing := (rows == "").any(axis=1)).any():
        raise InputError(
            f"{name}, row {missing.idxmax()}: a label is missing. "
            f"If not all columns are factors, {NAME_THEM}"
        )
    if values and not factors:
        _refuse_repeats(rows.rename(columns=headings), name)
    used = [headings[at].lower() for at in [*labels, *counts]]
    if len(set(used)) < len(used) or "" in used[len(labels) :]:
        raise InputError(f"{name} needs one header row, with a different heading for each column")
    return _labelled(rows, counts, headings)


def _columns(sheet: spreadsheet.Sheet) -> Columns:
    """The table's cells, under its header: the first row that is as wide as most rows are."""
    rows = dict(sheet.filled())
    widths = {n: max(at for at, cell in enumerate(row) if cell) + 1 for n, row in rows.items()}
    wide = [number for number, row in rows.items() if sum(map(bool, row)) > 1]
    if len(wide) < 2:
        raise InputError(f"{sheet.name} needs a header row, and below it rows of labels and counts")
    tally = Counter(widths[number] for number in wide)
    width = max(tally, key=lambda width: (tally[width], width))
    at = next(at for at, number in enumerate(wide) if widths[number] >= width)
    # A last column of totals may lack a heading.
    short = at and widths[wide[at - 1]] == width - 1 and rows[wide[at]][width - 1].isdecimal()
    first = wide[at - 1 if short and width > 3 else at]
    inside = {n: row for n, row in rows.items() if first <= n <= wide[-1]}
    grid = pd.DataFrame(
        list(zip_longest(*inside.values(), fillvalue="")), None, list(inside), object
    ).T
    grid = grid.loc[:, (grid != "").any()]
    header, body = grid.iloc[0], grid.iloc[1:]
    body = body[(body != header).any(axis=1)]
    if body.empty:
        raise InputError(f"{sheet.name} has no rows under its header")
    numbers = body.map(cells.number).astype(float)
    is_share = body.map(percentages.is_written).any(axis=1) & numbers.isna().all(axis=1)
    if not is_share.all():
        body, numbers = body[~is_share], numbers[~is_share]
    numbers = numbers.loc[:, numbers.notna().mean() >= 0.5]
    return Columns(sheet.name, {at: str(header[at]) for at in body}, body, numbers)


def _refuse_repeats(labels: pd.DataFrame, name: str) -> None:
    if (repeated := labels.duplicated()).any():
        raise InputError(
            f"{name}, row {repeated.idxmax()}: an earlier row has the same labels. "
            "Name the columns of labels with factors=[...], and equal rows are added up"
        )
    for factor in labels if len(labels.columns) > 1 else ():
        # Row numbers, glosses and remarks add nothing to the other columns.
        if not labels.drop(columns=factor).duplicated().any():
            raise InputError(
                f"{name}: not all of {', '.join(labels)} are needed to tell the rows apart. "
                "Name the factors with factors=[...]"
            )


def _from_pandas(
    table: Labelled, factors: Sequence[str] | None, levels: Collection[str]
) -> Labelled:
    if isinstance(table, pd.Series) or (not factors and _is_cross_table(table)):
        return _without_margins(table, levels)
    names = [name or "row" for name in table.index.names] if _has_labels(table) else []
    if names:
        table = table.reset_index(names=names, allow_duplicates=True)
    headings = dict(enumerate(map(str, table)))
    body = table.set_axis(list(headings), axis=1).set_axis(range(1, len(table) + 1))
    numbers = body.iloc[:, len(names) :].infer_objects().select_dtypes("number").astype(float)
    if body.empty:
        raise InputError("The table is empty: there is nothing to fit")
    columns = Columns(IN_MEMORY, headings, body.astype(object).fillna(""), numbers)
    labels, values = columns.roles(factors)
    if not labels:
        return _without_margins(table.iloc[:, values], levels)
    rows, counts = _trimmed(columns.cells[labels], body[values], columns, levels)
    rows = body.loc[rows.index, labels]
    if (missing := rows.isna().any(axis=1)).any():
        raise InputError(f"{IN_MEMORY}, row {missing.idxmax()}: a label is missing")
    if counts.shape[1] > 1 and not factors:
        _refuse_repeats(rows.rename(columns=headings), IN_MEMORY)
    return _labelled(rows, counts, headings)


def _has_labels(table: pd.DataFrame) -> bool:
    """Whether the index is a factor, and not just the names or numbers of the rows."""
    if any(table.index.names):
        return True
    is_long = "freq" in map(plain, table) and table.shape[1] > 1
    return not (is_long or pd.api.types.is_integer_dtype(table.index))


def _is_cross_table(table: pd.DataFrame) -> bool:
    """Whether its columns are labelled as levels, so that there is nothing to work out."""
    if not all(map(pd.api.types.is_numeric_dtype, table.infer_objects().dtypes)):
        return False
    if any(table.columns.names) or not all(isinstance(heading, str) for heading in table):
        return True
    is_long = not lookup(["freq"]).keys().isdisjoint(map(plain, table))
    is_binary = len(table) > FEW_ROWS and table.isin([0, 1]).all(axis=None)
    return _has_labels(table) and not (is_long or is_binary)


def _without_margins(table: Labelled, levels: Collection[str]) -> Labelled:
    if isinstance(table, pd.DataFrame):
        headings = {at: " ".join(map(str, np.ravel(heading))) for at, heading in enumerate(table)}
        shares = percentages.columns(pd.DataFrame(_floats(table)), headings)
        table = table.iloc[:, [at for at in headings if at not in shares or headings[at] in levels]]
    sides = [
        pd.DataFrame(dict(enumerate(map(side.get_level_values, range(side.nlevels)))))
        for side in table.axes
    ]
    sides[0].index += 1
    return table.iloc[tuple(without_totals(_floats(table), sides, levels, IN_MEMORY))]


def _trimmed(
    rows: pd.DataFrame, counts: pd.DataFrame, columns: Columns, levels: Collection[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The labels and the counts, without totals. Observations have none."""
    if counts.empty:
        return rows, counts
    sides = [rows, pd.DataFrame([columns.headings[at] for at in counts])]
    down, across = without_totals(_floats(counts), sides, levels, columns.name)
    return rows.iloc[down], counts.iloc[down, across]


def _floats(counts: Labelled) -> np.ndarray:
    try:
        return counts.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"The table must hold only counts beside its labels ({error})") from error


def _labelled(rows: pd.DataFrame, counts: pd.DataFrame, headings: dict[int, str]) -> Labelled:
    index = pd.MultiIndex.from_frame(rows, names=[headings[at] or "row" for at in rows])
    side = index if index.nlevels > 1 else index.get_level_values(0)
    if counts.empty:
        ones = pd.Series(1, side, name="freq")
        return ones.groupby(level=list(range(side.nlevels)), sort=False).sum()
    table = counts.set_axis(side).rename(columns=headings).rename_axis(columns="column")
    return table if table.shape[1] > 1 else table.iloc[:, 0].rename("freq")

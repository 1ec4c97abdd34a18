"""Read a contingency table from a spreadsheet, for `mwe.loglin`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ..runtime.errors import InputError
from . import cells, spreadsheet
from .spreadsheet import Rows


def read_table(path: str | Path, factors: Sequence[str] | None = None) -> pd.Series | pd.DataFrame:
    """The counts in a CSV, TSV or XLSX file, labelled as `mwe.loglin` takes them.

    The file is a cross-table, with labels above and to the left, which gives a DataFrame. Or it
    has a row per cell, with a column per factor and one named freq, which gives a Series. Titles,
    notes and totals are left out. `factors` names the columns that hold labels; it is needed only
    if those are numbers, or if the file has columns to leave out.
    """
    path = Path(path).expanduser()
    factors = [factors] if isinstance(factors, str) else factors
    is_workbook = spreadsheet.is_workbook(path)
    tables, problems = [], []
    for rows in filter(None, spreadsheet.sheets(path) if is_workbook else spreadsheet.splits(path)):
        try:
            tables.append(_table(_body(rows, path), factors, path))
        except InputError as problem:
            problems.append(problem)
        if tables and not is_workbook:
            break
    if len(tables) > 1:
        raise InputError(f"{path} has a table on {len(tables)} sheets. Keep just one")
    if not tables:
        raise problems[0] if problems else InputError(f"{path} is empty")
    return tables[0]


def _body(rows: Rows, path: Path) -> pd.DataFrame:
    """The table's cells, under its header: the first row that is as wide as most rows are."""
    widths = {n: max(at for at, cell in enumerate(row) if cell) + 1 for n, row in rows.items()}
    wide = [number for number, row in rows.items() if sum(map(bool, row)) > 1]
    if len(wide) < 2:
        raise InputError(f"{path} needs a header row, and below it rows of labels and counts")
    tally = Counter(widths[number] for number in wide)
    width = max(tally, key=lambda width: (tally[width], width))
    first = next(number for number in wide if widths[number] >= width)
    inside = {n: row for n, row in rows.items() if first <= n <= wide[-1]}
    grid = pd.DataFrame(list(inside.values()), index=list(inside)).fillna("").astype(str)
    grid = grid.loc[:, (grid != "").any()]
    header, body = grid.iloc[0], grid.iloc[1:]
    return body[(body != header).any(axis=1)].set_axis(list(header), axis=1)


def _table(
    body: pd.DataFrame, factors: Sequence[str] | None, path: Path
) -> pd.Series | pd.DataFrame:
    headings = [heading.lower() for heading in body]
    if body.empty or len(set(headings)) < len(headings):
        raise InputError(f"{path} needs one header row, with a different heading for each column")
    for factor in factors or ():
        if factor.lower() not in headings:
            raise InputError(f"{path} has no column {factor!r}. Found: {', '.join(body):.200}")
    numeric = [cells.numbers(body[name]).notna().mean() >= 0.5 for name in body]
    labels = [body.columns[headings.index(factor.lower())] for factor in factors or ()]
    freq = next((body.columns[headings.index(h)] for h in cells.FREQ_HEADINGS if h in headings), "")
    # Beside other columns of numbers, N and F are levels (noun, feminine), not frequencies.
    if freq and (len(freq) > 1 or sum(numeric) == 1):
        # R and pandas number the rows in a column without a heading.
        others = [
            n for n, number in zip(body, numeric, strict=True) if n != freq and (n or not number)
        ]
        labels, values = labels or others, [freq]
    else:
        freq, labels = "", labels or list(body.columns[: max(1, [*numeric, True].index(True))])
        values = [name for name in body if name not in labels] or [labels.pop()]
        if not factors and any(labels) and cells.numbers(pd.Series(values)).notna().all():
            raise InputError(
                f"{path}: the first row has only numbers after {labels[-1]!r}. Add a header row, "
                f"or if this is the header, give factors={labels!r}"
            )
        if not factors and any(labels) and numeric[0]:
            raise InputError(
                f"{path}: the first column has numbers. Add a column of labels, "
                f"or if these are the labels, give factors={labels!r}"
            )
    if not labels or "" in values:
        raise InputError(f"{path} needs a column of labels, and a heading above all counts")
    table = pd.DataFrame({name: cells.counts(body[name], path) for name in values})
    table = _without_totals(table, body[labels], path)
    table.index = _levels(body.loc[table.index, labels], path, may_repeat=bool(factors))
    return table[freq].rename("freq") if freq else table.rename_axis(columns="column")


def _without_totals(table: pd.DataFrame, labels: pd.DataFrame, path: Path) -> pd.DataFrame:
    last = table.columns[-1:]
    if len(table.columns) > 2 and last.str.fullmatch(cells.TOTAL).all():
        table, totals = table.drop(columns=last), table[last[0]]
        if (wrong := table.sum(axis=1) != totals).any():
            raise InputError(f"{path}, row {wrong.idxmax()}: {last[0]!r} is not the row's sum")
    is_total = labels.apply(lambda column: column.str.fullmatch(cells.TOTAL)).any(axis=1)
    counts = table[~is_total]
    previous = 0
    for row in table.index[is_total]:
        # A total sums the whole table, or the rows since the total before it.
        if not any(
            table.loc[row].equals(part.sum()) for part in (counts, counts.loc[previous:row])
        ):
            raise InputError(f"{path}, row {row}: this total is not the sum of the rows above it")
        previous = row
    return counts


def _levels(labels: pd.DataFrame, path: Path, may_repeat: bool) -> pd.Index:
    # A merged cell leaves its label out of the rows below the first.
    labels = labels.mask(labels == "")
    labels.iloc[:, :-1] = labels.iloc[:, :-1].ffill()
    if (missing := labels.isna().any(axis=1)).any():
        raise InputError(
            f"{path}, row {missing.idxmax()}: a label is missing. "
            "If not all columns are factors, name those that are with factors=[...]"
        )
    # Low and low are one level, spelt as it first was.
    labels = labels.apply(lambda column: column.groupby(column.str.lower()).transform("first"))
    if not may_repeat:
        if (repeated := labels.duplicated()).any():
            raise InputError(
                f"{path}, row {repeated.idxmax()}: an earlier row has the same labels. "
                "Name the columns of labels with factors=[...], and equal rows are added up"
            )
        for name in labels if len(labels.columns) > 1 else ():
            # Row numbers, glosses and remarks add nothing to the other columns.
            if not labels.drop(columns=name).duplicated().any():
                raise InputError(
                    f"{path}: not all of {', '.join(labels)} are needed to tell the rows apart. "
                    "Name the factors with factors=[...]"
                )
    index = pd.MultiIndex.from_frame(labels, names=[name or "row" for name in labels])
    return index if index.nlevels > 1 else index.get_level_values(0)

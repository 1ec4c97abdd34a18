"""The one reader of users' tables: CSV, TSV or XLSX, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from ..runtime.errors import InputError

SEPARATORS = "\t;,|"
HEADER_WITHIN = 50  # filled rows; titles and notes may stand above the header
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))

Rows = dict[int, list[str]]  # the filled rows, by their number in the file


def read(
    path: str | Path,
    *layouts: Sequence[str],
    optional: Sequence[str] = (),
    aliases: Mapping[str, Sequence[str]] | None = None,
    bare: str | None = None,
) -> pd.DataFrame:
    """The named columns of a table, as trimmed text, indexed by their row's number in the file.

    Each layout lists columns that suffice together; the first that a header has is read, with
    those of `optional` that are there. `aliases` gives other headings for a column. Letter case,
    spacing and punctuation of headings do not matter. Empty cells are "". With `bare`, a file
    of one column needs no header, and its column gets that name.
    """
    path = Path(path).expanduser()
    names = {
        _heading(heading): name
        for name in [*(name for layout in layouts for name in layout), *optional]
        for heading in [name, *(aliases or {}).get(name, ())]
    }
    grids = list(sheets(path)) if is_workbook(path) else splits(path)
    headers = [(header, rows) for rows in grids if (header := _header(rows, names, layouts))]
    if len(headers) > 1 and is_workbook(path):
        raise InputError(f"{path} has such a table on {len(headers)} sheets. Keep just one.")
    if headers:
        (start, layout), rows = headers[0]
        return _below(path, rows, start, names, [*layout, *optional])
    rows = next(filter(None, grids), {})
    if not rows:
        raise InputError(f"{path} is empty.")
    if bare and len({at for row in rows.values() for at, cell in enumerate(row) if cell}) == 1:
        return pd.DataFrame({bare: {number: "".join(row) for number, row in rows.items()}})
    wanted = "; or ".join(", ".join(layout) for layout in layouts)
    widest = max(islice(rows.values(), HEADER_WITHIN), key=lambda row: sum(map(bool, row)))
    found = ", ".join(cell for cell in widest if cell)
    raise InputError(f"{path} needs a header row with the columns: {wanted}. Found: {found:.200}")


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def _header(
    rows: Rows, names: dict[str, str], layouts: Sequence[Sequence[str]]
) -> tuple[int, Sequence[str]] | None:
    """The header's row and layout. A title or a cell may look like a heading: most headings win."""
    found, most = None, 0
    for number, row in islice(rows.items(), HEADER_WITHIN):
        known = {names[heading] for heading in map(_heading, row) if heading in names}
        layout = next((layout for layout in layouts if set(layout) <= known), None)
        if layout and len(known) > most:
            found, most = (number, layout), len(known)
    return found


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _below(
    path: Path, rows: Rows, start: int, names: dict[str, str], wanted: list[str]
) -> pd.DataFrame:
    """The wanted columns of the rows under the header."""
    header = [names.get(_heading(cell)) for cell in rows[start]]
    places = {}
    for name in wanted:
        found = [at for at, heading in enumerate(header) if heading == name]
        # A column's own name goes before its aliases.
        found = [at for at in found if _heading(rows[start][at]) == _heading(name)] or found
        if len(found) > 1:
            raise InputError(f"{path}, row {start}: more than one column gives '{name}'.")
        if found:
            places[name] = found[0]
    body = {}
    for number, row in rows.items():
        if number <= start or row == rows[start]:  # joined files repeat their header
            continue
        if any(row[len(header) :]) and not is_workbook(path):
            raise InputError(
                f"{path}, row {number}: more cells than the header has. "
                "Put quotes around a cell that holds the separator."
            )
        cells = [row[at] if at < len(row) else "" for at in places.values()]
        if any(cells):
            body[number] = cells
    return pd.DataFrame(list(body.values()), index=list(body), columns=list(places), dtype=str)


def _filled(rows: Iterator[tuple[int, Sequence[object]]]) -> Rows:
    cleaned = ((number, [_text(cell) for cell in row]) for number, row in rows)
    return {number: row for number, row in cleaned if any(row)}


def _text(cell: object) -> str:
    text = "" if cell is None else str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(INVISIBLE)
    return " ".join(text.split())


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def sheets(path: Path) -> Iterator[Rows]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(_bytes(path)), read_only=True, data_only=True)
    except (BadZipFile, KeyError, OSError) as error:
        raise InputError(f"{path} is not an Excel workbook. Save it as XLSX or CSV.") from error
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size
            yield _filled(enumerate(sheet.iter_rows(values_only=True), 1))


def splits(path: Path) -> list[Rows]:
    """The text split at each separator that it may have, the likeliest first."""
    problem = InputError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8' or as XLSX.")
    try:
        text = _bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise problem from error
    if "\0" in text:
        raise problem
    head = [line for line in text[:100_000].splitlines() if line.strip()][:HEADER_WITHIN]
    share = {mark: sum(mark in line for line in head) for mark in SEPARATORS}
    # One stray comma does not make a table of a list, nor does the bar of "iemand|iets".
    likely = [mark for mark in "\t;," if share[mark] > len(head) / 2] or ["\t"]
    grids = {}
    for mark in dict.fromkeys([*likely, *filter(share.get, SEPARATORS)]):
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
        try:
            grids[mark] = _filled(enumerate(reader, 1))
        except csv.Error as error:
            if mark in likely:
                problem = InputError(
                    f"{path}, line {reader.line_num} or above: check the quotation marks ({error})."
                )
    if grids.keys().isdisjoint(likely):
        raise problem
    return list(grids.values())

"""Write tables to files in which corpus text stays text."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import polars as pl

from ..runtime import outputs
from ..runtime.errors import InputError

XLSX_ROWS = 1_048_575
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """With U+FFFD for each character that XML 1.0 forbids."""
    return NOT_XML.sub("\ufffd", text)


def _delimited(table: pl.DataFrame, file: Path, separator: str) -> None:
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    safe = table.with_columns(pl.col(pl.String).str.replace(r"^([=+\-@\t\r])", "'$1"))
    safe.with_columns(pl.col(pl.String).replace("", None)).write_csv(file, separator=separator)


def _xlsx(table: pl.DataFrame, file: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(table) > XLSX_ROWS:
        raise InputError(f"{len(table):,} rows do not fit in an .xlsx sheet. Use .csv or .parquet")
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, xml_safe(value))
        text.data_type = "s"
        return text

    sheet.append([cell(name) for name in table.columns])
    for row in table.iter_rows():
        sheet.append([cell(value) for value in row])
    book.save(file)


WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    ".csv": partial(_delimited, separator=","),
    ".tsv": partial(_delimited, separator="\t"),
    ".xlsx": _xlsx,
    ".json": pl.DataFrame.write_json,
    ".parquet": pl.DataFrame.write_parquet,
}


def check(file: Path) -> None:
    if file.suffix.lower() not in WRITERS:
        raise InputError(f"{file}: the name must end in one of {', '.join(WRITERS)}")


def write(table: pl.DataFrame, file: Path, inputs: Sequence[Path] = (), subject: str = "") -> None:
    """Write in the format that the name ends in. A failure leaves an earlier file whole."""
    check(file)
    with outputs.writing(file, inputs, subject) as draft:
        WRITERS[file.suffix.lower()](table, draft)

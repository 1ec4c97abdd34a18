"""Read the text or the count in a cell, as spreadsheets write them."""

import re
import unicodedata
from datetime import datetime
from math import nan

import pandas as pd

from ..runtime.errors import InputError

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad"))
GROUPED = re.compile(r"([1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ '’]\d{3})+))([.,]00?)?")
DECIMAL = re.compile(r"[-+]?\d*[.,]?\d+([eE][-+]?\d+)?")
PERCENTAGE_BESIDE = re.compile(r"(?<=\d) ?\([\d.,]+ ?%\)$")  # as in 120 (80%)
MAX_COUNT = 10**12


class Number(str):
    """The text of a cell that was stored as a number, so that its point is a decimal point."""

    __slots__ = ()


def text(cell: object) -> str:
    if isinstance(cell, float):
        return Number(f"{cell:.15g}")  # a spreadsheet's precision
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    written = "" if cell is None else str(cell)
    if not written.isascii():
        written = unicodedata.normalize("NFKC", written).translate(INVISIBLE)
    return " ".join(written.split())


def number(cell: str) -> float:
    """A cell's number, or NaN. Counts are whole, so as text, 1.234 and 1,234 are both 1234."""
    if isinstance(cell, Number) or cell.isdecimal():
        return float(cell)
    cell = PERCENTAGE_BESIDE.sub("", cell)
    if grouped := GROUPED.fullmatch(cell):
        return float(re.sub(r"\D", "", grouped[1]))
    return float(cell.replace(",", ".")) if DECIMAL.fullmatch(cell) else nan


def counts(cells: pd.Series, name: object) -> pd.Series:
    """A column of counts, indexed by row number. Anything else in it is an error."""
    values = cells.map(number).astype(float)
    if (wrong := ~values.between(0, MAX_COUNT) | (values != values.round())).any():
        cell = cells[wrong].iloc[0]
        problem = f"{cell[:40]!r} is not a count" if cell else "a count is missing"
        raise InputError(f"{name}, row {wrong.idxmax()}: {problem}. Write a whole number, or 0")
    if values.any() and all(re.fullmatch(r"\d+[.,]000", cell) for cell in cells):
        raise InputError(
            f"{name}, row {cells.index[0]}: does {cells.iloc[0]} have decimals or thousands? "
            "Write the counts with digits only"
        )
    return values.astype("int64")

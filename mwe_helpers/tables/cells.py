"""Read counts and totals as spreadsheets write them."""

import re

import pandas as pd

from ..runtime.errors import InputError

FREQ_HEADINGS = ("freq", "frequency", "count", "counts", "n", "f", "frequentie", "aantal")
TOTAL = r"(?i)((grand |sub|eind)?totaa?ls?|sum|som|all|∑|Σ):?"
GROUPED = r"[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ '’]\d{3})+)"
MAX_COUNT = 10**12


def numbers(cells: pd.Series) -> pd.Series:
    """Each cell as a count, or NaN. Counts are whole, so 1.234 and 1,234 are both 1234."""
    plain = cells.str.replace(r"[.,]0{1,2}$", "", regex=True)
    grouped = plain.str.fullmatch(GROUPED)
    plain = plain.mask(grouped, plain[grouped].str.replace(r"\D", "", regex=True))
    values = pd.to_numeric(plain, errors="coerce").astype(float)
    return values.where(values.between(0, MAX_COUNT) & (values == values.round()))


def counts(cells: pd.Series, name: object) -> pd.Series:
    """A column of counts, indexed by row number. Anything else in it is an error."""
    values = numbers(cells)
    if values.isna().any():
        at = int(values.isna().to_numpy().argmax())
        cell = cells.iloc[at]
        problem = f"{cell[:40]!r} is not a count" if cell else "a count is missing"
        raise InputError(f"{name}, row {cells.index[at]}: {problem}. Write a whole number, or 0")
    if values.any() and all(re.fullmatch(r"\d+[.,]000", cell) for cell in cells):
        raise InputError(
            f"{name}, row {cells.index[0]}: does {cells.iloc[0]} have decimals or thousands? "
            "Write the counts with digits only"
        )
    return values.astype("int64")

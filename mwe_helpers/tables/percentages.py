"""Find the columns that give other columns' counts again, as percentages or proportions."""

import re

import numpy as np
import pandas as pd

SIGN = re.compile(r"\D*%\D*")  # "row %", but not the level "0-10%"
WORD = re.compile(
    r"(?i)(.*[\W_])?((per|pro|pour|por)[cz]ent\w*|pct|perc|prop|proportion|share|anteil)([\W_].*)?"
)
WRITTEN = re.compile(r"[\d.,]+ ?%")


def is_written(cell: object) -> bool:
    return isinstance(cell, str) and bool(WRITTEN.fullmatch(cell))


def columns(numbers: pd.DataFrame, headings: dict[int, str]) -> list[int]:
    """Those of the columns of numbers that hold shares, by their heading or by their arithmetic."""
    signed = [at for at in numbers if SIGN.fullmatch(headings[at])]
    numbers = numbers.drop(columns=signed).dropna()
    whole = [at for at in numbers if (numbers[at] % 1 == 0).all()]
    worded = [at for at in numbers if WORD.fullmatch(headings[at])]
    counts = numbers[[at for at in whole if at not in worded]]
    found = [at for at in numbers if at not in counts and _is_share(numbers[at], counts)]
    # Whole numbers may be counts that happen to be in proportion, unless they alternate with them.
    even, odd = numbers.iloc[:, ::2], numbers.columns[1::2]
    if not found and len(odd) > 1 and all(_is_share(numbers[at], even, (100,)) for at in odd):
        found = list(odd) if (even.sum() != 100).all() else []
    return signed + found


def _is_share(shares: pd.Series, counts: pd.DataFrame, scales: tuple[int, ...] = (1, 100)) -> bool:
    """Whether they are one column's shares of the rows, of that column, or of the table."""
    if counts.empty or not 0 < shares.max() <= 100:
        return False
    given, table = shares.to_numpy()[:, None], counts.to_numpy()
    decimals = next((n for n in range(6) if np.allclose(given, given.round(n), 0, 1e-9)), 6)
    for base in (table.sum(axis=1, keepdims=True), table.sum(axis=0), table.sum()):
        exact = table / np.maximum(base, 1)
        # A row or a column of totals doubles a sum.
        for factor in (scale * doubled for scale in scales for doubled in (1, 2, 4)):
            if (abs(factor * exact - given) <= 0.501 / 10**decimals).all(axis=0).any():
                return True
    return False

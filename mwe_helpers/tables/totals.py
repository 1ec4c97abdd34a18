"""Find the totals and subtotals of a table by their sums.

A row that is a sum of others is a total if its label says so, or if a coincidence is out of the
question. In a small table it may well be a level. Columns are searched as rows, after transposing.
"""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from ..runtime.errors import InputError
from .headings import ALIASES

_TOTAL = r"(sub|eind|rij|kolom|row|col)?tot(aa?l|al[ei]|ale[sn]|als|aux)|(ins)?gesamt|\w*summe"
SURELY_TOTAL = re.compile(rf"(?i)((grand|row|column|sub|sous)[ _-])?({_TOTAL}):?|[∑Σ]")
PERHAPS_TOTAL = re.compile(
    rf"(?i)(.*[\W_])?({_TOTAL}|sums?|subtotal)([\W_].*)?"
    r"|(|[∑Σ]|all|alle|alles|overall|both|combined|margin|som|somme|suma|soma|somma|summa|samen"
    rf"|zusammen|ensemble|tous|todos|tot|razem|celkem|итого|всего|合计|合計|freq|{'|'.join(ALIASES['freq'])})[:.]?"
)
# Bounds on the natural logarithm of the probability that sums agree by coincidence.
CERTAIN, UNREMARKABLE = np.log(1e-4), np.log(0.05)


def without_totals(
    counts: np.ndarray, sides: list[pd.DataFrame], levels: Collection[object], name: str
) -> list[np.ndarray]:
    """The positions of the rows, and of the columns, that are no totals.

    `sides` has the labels of the rows, and of the columns if there are any, with a column for each
    factor. Labels in `levels` never mark a total.
    """
    kept = [np.arange(len(side)) for side in sides]
    if not counts.size or not np.isfinite(counts).all() or counts.min() < 0:
        return kept  # loglin names the cause
    words = [_words(side, levels) for side in sides]

    def values(axis: int) -> np.ndarray:
        return np.moveaxis(counts[np.ix_(*kept)], axis, 0).reshape(len(kept[axis]), -1)

    def place(axis: int, position: int | np.integer) -> str:
        if axis:
            return f"{name}, column {sides[1].iat[int(position), -1]!r}"
        return f"{name}, row {sides[0].index[position]}"

    for axis, side in enumerate(sides):
        named = _matching(words[axis], PERHAPS_TOTAL)
        found = _sums(side, values(axis), named, _matching(words[axis], SURELY_TOTAL))
        if len(totals := np.flatnonzero(found)):
            words[axis].iloc[: totals[-1]] = None  # what a total adds up is a level
            kept[axis] = np.flatnonzero(found == 0)

    # Totals of rows and of columns are evidence for each other.
    unnamed = [
        _unnamed(side.iloc[own], words[axis].iloc[own], values(axis))
        for axis, (side, own) in enumerate(zip(sides, kept, strict=True))
    ]
    as_counted, as_rounded = np.sum([evidence for _, evidence in unnamed], axis=0)
    for axis, (totals, _) in enumerate(unnamed):
        if as_rounded < CERTAIN:
            kept[axis] = np.delete(kept[axis], totals)
        elif len(totals) and as_counted < UNREMARKABLE:
            labels = words[axis].iloc[kept[axis][totals[-1]]].dropna().to_list()
            raise InputError(
                f"{place(axis, kept[axis][totals[-1]])} is the sum of others, which in so small a "
                "table may be a coincidence. If it is a total, label it Total. If it is not, use "
                f"mwe.read_table(..., levels={labels!r})"
            )

    for axis, side in enumerate(sides):
        left = _words(side, levels).iloc[kept[axis]]
        # Among lemmas, "total" is a word like any other.
        lemma = _matching(left, re.compile("[a-z]+"))
        lemma = lemma & (np.arange(len(left)) < len(left) - 1)[:, None]
        if (wrong := (_matching(left, SURELY_TOTAL) & ~lemma).any(axis=1)).any():
            raise InputError(
                f"{place(axis, kept[axis][wrong.argmax()])}: this total is not the sum of the "
                "counts. Correct it, or if it is a level, use mwe.read_table(..., levels=[...])"
            )
    return kept


def _words(labels: pd.DataFrame, levels: Collection[object]) -> pd.DataFrame:
    """The labels that could mark a total. Numbers cannot."""

    def words(column: pd.Series) -> pd.Series:
        texts = [label for label in column.unique() if isinstance(label, str)]
        own = [text for text in texts if text not in levels and not text.isdecimal()]
        return column.astype(object).where(column.isin(own))

    return labels.apply(words).astype(object)


def _matching(words: pd.DataFrame, pattern: re.Pattern[str]) -> np.ndarray:
    distinct = words.stack().dropna().unique()
    return words.isin(list(filter(pattern.fullmatch, distinct))).to_numpy()


def _sums(
    labels: pd.DataFrame, values: np.ndarray, marks: np.ndarray, sure: np.ndarray
) -> np.ndarray:
    """For each marked row that is a sum of others, how many it adds up. For the rest, 0."""
    found = _margins(labels, values, marks)
    rest = found == 0
    found[rest] = running(values[rest], marks[rest].any(axis=1), sure[rest].any(axis=1))
    # "Tot" and a blank are also prepositions: a label is no total's if other rows have it too.
    elsewhere = labels.apply(lambda column: column.isin(column[found == 0])).to_numpy()
    is_own = (marks & ~elsewhere).any(axis=1) & bool(found[0] or found[-1])
    return np.where(is_own | sure.any(axis=1), found, 0)


def _unnamed(
    labels: pd.DataFrame, words: pd.DataFrame, values: np.ndarray
) -> tuple[np.ndarray, tuple[float, float]]:
    """Rows that look like totals, and the log probability of that: as counted, and if rounded."""
    marks = words.notna().to_numpy()
    found = _margins(labels, values, marks)
    if not found.any():
        # A subtotal's label is blank, or is not crossed with the other factors.
        lone = ~labels.apply(lambda column: column.duplicated(keep=False)) | (labels == "")
        sure = _matching(words, SURELY_TOTAL).any(axis=1)
        found = running(values, (marks & lone.to_numpy()).any(axis=1), sure)
    totals = np.flatnonzero(found)
    if not len(totals):
        return totals, (0, 0)
    unit = max(1, np.gcd.reduce(values.round().astype(np.int64), axis=None))
    as_counted, as_rounded = (_coincidence(values[totals] / u, found[totals]) for u in (1, unit))
    # Totals open or close a table. Elsewhere, many rows have had the opportunity to coincide.
    if not (found[0] or found[-1]) and as_rounded > CERTAIN - 2 * np.log(len(values)):
        return totals[:0], (0, 0)
    return totals, (as_counted, as_rounded)


def _coincidence(totals: np.ndarray, addends: np.ndarray) -> float:
    """Two Poisson counts with mean m are equal with a probability of about 1 / √(4πm).

    That one level is as large as three or more together is taken to be half as probable again.
    """
    spread = np.sqrt(4 * np.pi * totals) * np.where(addends > 2, 2, 1)[:, None]
    return -float(np.log(np.maximum(spread, 1)).sum())


def _margins(labels: pd.DataFrame, values: np.ndarray, marks: np.ndarray) -> np.ndarray:
    """The rows of a level that sums its factor's other levels, whatever the order of the rows."""
    found = np.zeros(len(values), dtype=int)
    for at in np.flatnonzero(marks.any(axis=0)):
        others = [column for n, (_, column) in enumerate(labels.items()) if n != at]
        groups = np.zeros_like(found)
        if others:
            groups = labels.groupby(others, dropna=False, sort=False).ngroup().to_numpy()
        sums = pd.DataFrame(values).groupby(groups).transform("sum").to_numpy()
        addends = np.bincount(groups, values.any(axis=1))[groups].astype(int) - 1
        shared = np.bincount(groups) > 1
        fits = marks[:, at] & shared[groups] & np.isclose(2 * values, sums, 1e-12).all(axis=1)
        level = pd.factorize(labels.iloc[:, at], use_na_sentinel=False)[0]
        everywhere = np.bincount(level, fits) == shared.sum()
        everywhere &= np.bincount(level, fits & (addends > 1)) > 0
        if shared[groups].mean() > 0.5:
            found = np.where(everywhere[level], np.maximum(addends, 1), found)
    return found


def running(values: np.ndarray, marked: np.ndarray, sure: np.ndarray) -> np.ndarray:
    """For each marked row that sums the rows above it, or else below it, how many it adds up.

    A sum starts at the table's edge or at another total. Only a `sure` total may repeat one row.
    """
    down = _running_down(values, marked, sure)
    up = _running_down(values[::-1], marked[::-1], sure[::-1])[::-1]
    return up if np.count_nonzero(up) > np.count_nonzero(down) else down


def _running_down(values: np.ndarray, marked: np.ndarray, sure: np.ndarray) -> np.ndarray:
    found = np.zeros(len(values), dtype=int)
    above, filled = values.cumsum(axis=0) - values, values.any(axis=1)
    in_totals, rows = np.zeros(values.shape[1]), filled.cumsum() - filled
    starts, totals = {tuple(in_totals): 0}, 0
    for at in np.flatnonzero(marked & (filled | sure)):
        so_far = above[at] - in_totals
        start = starts.get(tuple((so_far - values[at]).round(6)))
        if start is not None and (sure[at] or rows[at] - totals - start > 1):
            found[at] = max(rows[at] - totals - start, 1)
            starts[tuple(so_far.round(6))] = rows[at] - totals
            in_totals, totals = in_totals + values[at], totals + filled[at]
    return found

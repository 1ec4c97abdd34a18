"""Tell a cross-table, a long table and rows of observations apart, by what their columns hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import pandas as pd

from ..runtime.errors import InputError
from . import percentages
from .headings import lookup, plain

NAME_THEM = "name the factors with mwe.read_table(..., factors=[...])"
FEW_ROWS = 4


@dataclass
class Columns:
    """A table's `cells` and `headings` by column number, and the columns that hold `numbers`."""

    name: str
    headings: dict[int, str]
    cells: pd.DataFrame
    numbers: pd.DataFrame

    def roles(self, factors: Sequence[str] | None) -> tuple[list[int], list[int]]:
        """The columns of labels, and those of counts: none if each row is one observation."""
        if factors:
            return self._given([self._column(factor) for factor in factors])
        text = [at for at in self.cells if at not in self.numbers and at not in self._shares]
        numeric = [at for at in self._numeric if at != self._row_numbers(text)]
        if self._freq is not None and self._is_long(text, numeric):
            labels = sorted({*text, *numeric} - {self._freq})
            self._refuse_remarks(labels)
            return labels, [self._freq]
        if text and numeric and self._distinct(text) and not self._binary(numeric):
            return text, numeric
        labels = sorted(text + numeric)
        if not numeric or self._are_cases(labels, numeric):
            for at in labels:
                if self.cells[at].nunique() > max(len(self.cells) / 2, 2) or self._distinct([at]):
                    raise self._unclear(f"{self.headings[at]!r} has too many values for a factor")
            return labels, []
        if any(self._is_coded(at) for at in numeric):
            raise self._unclear("its numbers may be labels or counts")
        return text, numeric

    def _given(self, labels: list[int]) -> tuple[list[int], list[int]]:
        rest = [at for at in self._numeric if at not in labels and at != self._row_numbers(labels)]
        if self._freq in rest and (len(rest) == 1 or not self._may_be_level(rest)):
            return labels, [self._freq]
        if len(labels) == 1 or not self._repeats(labels):
            return labels, rest
        for at in rest:
            if not (self._binary([at]) or self._counts_up(at)):
                raise InputError(
                    f"{self.name}: if {self.headings[at]!r} holds counts, head it freq. "
                    "If each row is one observation, leave that column out"
                )
        return labels, []

    def _column(self, factor: str) -> int:
        for at, heading in self.headings.items():
            if heading.lower() == str(factor).lower():
                return at
        found = ", ".join(self.headings.values())
        raise InputError(f"{self.name} has no column {factor!r}. Found: {found:.200}")

    @cached_property
    def _shares(self) -> list[int]:
        """Percentages that stand beside counts."""
        found = percentages.columns(self.numbers, self.headings)
        if any(plain(heading) in {"freq", "count", "n"} for heading in self.headings.values()):
            found += [at for at in self.numbers if percentages.WORD.fullmatch(self.headings[at])]
        # Before the counts, 10% and 20% are labels.
        text = self.cells.drop(columns=self.numbers.columns)
        later = text.loc[:, text.columns > min(self.numbers, default=0)]
        found += [at for at in later if later[at].map(percentages.is_written).mean() >= 0.5]
        if found and set(found) >= set(self.numbers):
            raise InputError(f"{self.name} has only percentages. A model needs the counts")
        return found

    @cached_property
    def _numeric(self) -> list[int]:
        return [at for at in self.numbers if at not in self._shares]

    @cached_property
    def _freq(self) -> int | None:
        """The column headed as counts. One that has no numbers is a factor, unless it is freq."""
        names = lookup(["freq"])
        found = [at for at in self._numeric if plain(self.headings[at]) in names]
        found = [at for at in found if not self.numbers[at].isin([0, 1]).all()] or found
        found = [at for at in found if len(self.headings[at]) > 1] or found
        found = found or [at for at in self.cells if plain(self.headings[at]) == "freq"]
        if len(found) > 1 and len(self.headings[found[0]]) > 1:
            raise InputError(f"{self.name} has more than one column of frequencies. Keep just one")
        return found[-1] if found else None

    def _row_numbers(self, labels: list[int]) -> int | None:
        """R and pandas number the rows in a first column without a heading."""
        first = self.cells.columns[0]
        if first in self.numbers and self.headings[first] in ("", "Unnamed: 0"):
            beside_labels = labels or self._freq is not None or self._binary(self._numeric[1:])
            return first if beside_labels and self._distinct([first]) else None
        return None

    def _is_long(self, text: list[int], numeric: list[int]) -> bool:
        others = [at for at in numeric if at != self._freq]
        if not others:
            return True
        if text and self._distinct(text):  # so the other numbers are no factors
            is_level = self._heading_of_freq in ("N", "F", "f") or (
                self._heading_of_freq == "n" and len(text) == 1
            )
            if self._sums_up(others) or (is_level and self.numbers[others].max(axis=None) > 1):
                return False
            raise self._unclear(f"{self.headings[others[0]]!r} may hold counts too")
        return bool(text) or not self._may_be_level(numeric) or all(map(self._is_coded, others))

    @property
    def _heading_of_freq(self) -> str:
        return "" if self._freq is None else self.headings[self._freq]

    def _may_be_level(self, numeric: list[int]) -> bool:
        """Beside other counts, N and F may be levels (noun, feminine), and any heading a total."""
        others = [at for at in numeric if at != self._freq]
        return len(self._heading_of_freq) == 1 or self._sums_up(others)

    def _sums_up(self, others: list[int]) -> bool:
        if len(others) < 2 or self._freq not in self.numbers:
            return False
        return bool((self.numbers[others].sum(axis=1) == self.numbers[self._freq]).all())

    def _refuse_remarks(self, labels: list[int]) -> None:
        """A column with a value for each cell of a table that the others fill is no factor."""
        for at in labels:
            others = [other for other in labels if other != at]
            size = prod(self.cells[other].nunique() for other in others)
            varies = self.cells[at].nunique() > 1
            if varies and len(others) > 1 and size <= len(self.cells) and self._distinct(others):
                raise self._unclear(f"{self.headings[at]!r} adds nothing to the other columns")

    def _are_cases(self, labels: list[int], numeric: list[int]) -> bool:
        return self._binary(numeric) or (len(self.cells) > FEW_ROWS and self._repeats(labels))

    def _distinct(self, columns: list[int]) -> bool:
        """Whether these columns tell the rows apart, once merged cells are filled in."""
        cells = self.cells[columns]
        complete = cells.iloc[:, -1] != ""
        return not cells.mask(cells == "").ffill()[complete].duplicated().any()

    def _repeats(self, columns: list[int]) -> bool:
        return self.cells[columns].duplicated().mean() >= 0.5

    def _binary(self, columns: list[int]) -> bool:
        values = self.numbers[columns]
        return len(values) > FEW_ROWS and bool((values.isin([0, 1]) | values.isna()).all(axis=None))

    def _is_coded(self, at: int) -> bool:
        return len(self.cells) > 2 and self.cells[at].nunique() <= (len(self.cells) + 1) / 2

    def _counts_up(self, at: int) -> bool:
        return bool((self.numbers[at].diff().dropna() == 1).all())

    def _unclear(self, cause: str) -> InputError:
        return InputError(f"{self.name}: {cause}. Head a column of counts freq, or {NAME_THEM}")

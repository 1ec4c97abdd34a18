"""The user's own verdicts on candidates, in a CSV file of theirs.

docs/exploring.md gives the format. Every later release must read what this one writes.
"""

import csv
import io
import os
import re
import shutil
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..runtime.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

WORDS = ["prep", "noun", "verb"]
COLUMNS = ["expression", "judgement", *WORDS, "note"]
SPELLINGS = {"yes": "yes y ja", "no": "no n nee nein", "unsure": "unsure ?"}
VERDICTS = {"": ""} | {word: name for name, words in SPELLINGS.items() for word in words.split()}
# What a spreadsheet might turn into a formula, a number or a date, unless an apostrophe leads.
FRAGILE = re.compile(r"'*[=+\-@]|.*\d", re.DOTALL)
LOCK_SECONDS = 20
ENOUGH_TO_TEACH = 80  # of a pattern judged yes; see tests/benchmarks/few_labels.py

Key = tuple[str, ...]


class Judgement(NamedTuple):
    verdict: str = ""
    note: str = ""


UNJUDGED = Judgement()


class ConflictError(InputError):
    """The file holds another judgement than the one that the user means to replace."""


def key(*words: str) -> Key:
    """Preposition, noun and verb. As in a lexicon, letter case makes no difference."""
    return tuple(" ".join(unicodedata.normalize("NFKC", word).lower().split()) for word in words)


@dataclass
class _Sheet:
    """A file's cells as they stand, so that saving changes only the row that is judged."""

    rows: list[list[str]]
    separator: str
    header: int
    judged: dict[Key, Judgement] = field(default_factory=dict)
    places: dict[Key, list[int]] = field(default_factory=dict)

    @property
    def headings(self) -> list[str]:
        return _headings(self.rows[self.header])


def _headings(row: list[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()).replace("judgment", "judgement") for cell in row]


def _split(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))


def _unfolded(text: str) -> str:
    """An Excel that expects semicolons takes each line for one cell, and saves it as such."""
    first = ",".join(COLUMNS)
    if re.match(f"{first};+\r?\n", text) or (
        re.match(f"{first}\r?\n", text)
        and any(len(row) == 1 and "," in row[0] for row in _split(text, ","))
    ):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=";")
        return "\n".join(";".join(row).rstrip(";") for row in rows)
    return text


def _open(file: Path) -> _Sheet:
    try:
        text = file.read_bytes().decode("utf-8-sig")
    except FileNotFoundError:
        text = ""
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text. Save it as 'CSV UTF-8'.") from None
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from error
    if not text.strip():
        return _Sheet([list(COLUMNS)], ",", 0)
    problem = "it needs a header row with the columns prep, noun, verb and judgement"
    for separator in ",;\t|":
        try:
            rows = _split(_unfolded(text), separator)
        except csv.Error as error:
            if separator in text.partition("\n")[0]:
                problem = f"check the quotation marks ({error})"
            continue
        for number, row in enumerate(rows):
            if {*WORDS, "judgement"} <= set(_headings(row)):
                return _indexed(_Sheet(rows, separator, number), file)
    raise InputError(f"{file}: {problem}.")


def _indexed(sheet: _Sheet, file: Path) -> _Sheet:
    headings = sheet.headings
    if twice := [name for name in COLUMNS if headings.count(name) > 1]:
        raise InputError(f"{file}: more than one column is called '{twice[0]}'.")
    for number, row in enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 1):
        place = f"{file}, row {number + 1}"
        if any(cell.strip() for cell in row[len(headings) :]):
            raise InputError(f"{place}: more cells than the header has.")
        cells = dict(zip(headings, (_unguarded(cell.strip()) for cell in row), strict=False))
        words = key(*(cells.get(name, "") for name in WORDS))
        written = cells.get("judgement", "")
        if words == tuple(WORDS) or not (written or any(words)):  # a header again, or a remark
            continue
        if not all(words[1:]):
            raise InputError(f"{place}: a judgement needs a noun and a verb.")
        if (verdict := VERDICTS.get(written.lower())) is None:
            raise InputError(f"{place}: the judgement must be yes, no or unsure, not {written!r}.")
        earlier = sheet.judged.get(words, UNJUDGED)
        if verdict and earlier.verdict not in ("", verdict):
            first = sheet.places[words][0] + 1
            raise InputError(
                f"{place} says {verdict}, but row {first} {earlier.verdict}. Keep one."
            )
        notes = dict.fromkeys(filter(None, [earlier.note, " ".join(cells.get("note", "").split())]))
        sheet.judged[words] = Judgement(verdict or earlier.verdict, "; ".join(notes))
        sheet.places.setdefault(words, []).append(number)
    return sheet


def _guarded(text: str) -> str:
    text = text.strip()
    return f"'{text}" if FRAGILE.match(text) else text


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FRAGILE.match(cell[1:]) else cell


def read(file: Path | None) -> dict[Key, Judgement]:
    return _open(file).judged if file else {}


def save(
    file: Path,
    candidate: Mapping[str, str],
    judgement: Judgement,
    replacing: Judgement = UNJUDGED,
) -> None:
    """Store one judgement, unless the file holds another than the one it is `replacing`.

    `candidate` has `prep`, `noun`, `verb` and perhaps `form`. An empty verdict withdraws one.
    """
    from filelock import FileLock, Timeout

    if judgement.verdict not in ("", *SPELLINGS):
        raise InputError(f"A judgement is yes, no or unsure, not {judgement.verdict!r}.")
    judgement = judgement._replace(note=" ".join(judgement.note.split()))
    words, file = key(*(candidate[name] for name in WORDS)), file.resolve()
    # Excel and LibreOffice mark a file that they have open, and would later save over our change.
    for mark in (f"~${file.name}", f".~lock.{file.name}#"):
        if file.with_name(mark).exists():
            raise InputError(f"{file} is open in a spreadsheet. Close it, or else delete {mark}.")
    try:
        with FileLock(file.with_name(f".{file.name}.lock"), timeout=LOCK_SECONDS):
            sheet = _open(file)
            if (found := sheet.judged.get(words, UNJUDGED)) not in (replacing, judgement):
                said = ": ".join(filter(None, found)) or "withdrawn"
                raise ConflictError(f"This was judged elsewhere in the meantime ({said}).")
            cells = {"judgement": judgement.verdict, "note": judgement.note}
            if words not in sheet.places:
                cells |= {name: candidate[name] for name in WORDS}
                cells["expression"] = candidate.get("form", "")
                sheet.places[words] = [len(sheet.rows)]
                sheet.rows.append([])
            for number in sheet.places[words]:
                _fill(sheet, sheet.rows[number], cells)
            _replace(file, sheet)
    except Timeout:
        raise InputError(f"Another program keeps {file} locked. Try again.") from None
    except OSError as error:
        raise InputError(
            f"Cannot write {file}: {error.strerror}. If it is open in Excel, close it."
        ) from error


def _fill(sheet: _Sheet, row: list[str], cells: dict[str, str]) -> None:
    if cells["note"] and "note" not in sheet.headings:
        sheet.rows[sheet.header].append("note")
    row += [""] * (len(sheet.headings) - len(row))
    for at, heading in enumerate(sheet.headings):
        if heading in cells:
            row[at] = _guarded(cells[heading])


def _replace(file: Path, sheet: _Sheet) -> None:
    """Whenever the process or the machine stops, the old file or the new one is there, whole."""
    draft = file.with_name(f".{file.name}.new")
    # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
    with draft.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=sheet.separator).writerows(sheet.rows)
        stream.flush()
        os.fsync(stream.fileno())
    if file.exists():
        file.open("r+b").close()  # a rename would go through even if the file is read-only
        shutil.copymode(file, draft)
    draft.replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def apply(labelled: pd.DataFrame, judged: Mapping[Key, Judgement]) -> pd.DataFrame:
    """Add `judgement` and `note`. Yes and no override `in_lexicon`; `lexicon_entry` stays."""
    import pandas as pd

    keys = labelled[WORDS].to_numpy().tolist()
    rows = [judged.get(key(*words), UNJUDGED) if judged else UNJUDGED for words in keys]
    own = pd.DataFrame(rows, labelled.index, ["judgement", "note"], dtype=str)
    yes, no = own["judgement"] == "yes", own["judgement"] == "no"
    return labelled.assign(
        in_lexicon=(labelled["lexicon_entry"].notna() | yes) & ~no,
        lexicon_class=labelled["lexicon_class"].mask(no),
        **own,
    )


def enough_to_teach(labelled: pd.DataFrame) -> pd.Series:
    """With no lexicon, a few judgements teach a model that is worse than the combined ranks."""
    return labelled.groupby("pattern")["in_lexicon"].transform("sum") >= ENOUGH_TO_TEACH

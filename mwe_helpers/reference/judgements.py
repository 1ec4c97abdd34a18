"""The user's own verdicts on candidates, in a CSV file of theirs.

docs/exploring.md gives the format. Every later release must read what this one writes.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..patterns import keys
from ..runtime.errors import InputError
from ..tables import WORKBOOKS, suffix
from ..tables.headings import ALIASES, is_blank
from .readings import split, verb_pattern

# Other imports wait until there is a file: `mwe candidates` and `mwe annotate` do without pandas.
if TYPE_CHECKING:
    import pandas as pd

    from ..tables.spreadsheet import Table

WORDS = ["prep", "noun", "verb"]
HEADER = "expression,judgement,prep,noun,verb,note"
SPELLINGS = {"yes": "yes y ja", "no": "no n nee nein", "unsure": "unsure ?"}
VERDICTS = {"": ""} | {word: name for name, words in SPELLINGS.items() for word in words.split()}
# A column that the user added, such as "form" or "notes", is theirs, whatever its heading.
HEADINGS = {name: ALIASES[name] for name in [*WORDS, "judgement"]}

Key = str  # a candidate's, in plain form
OTHER_PATTERN = re.compile(r"(?i)(?!V_[NP]P\|)[A-Z_]+(\|.*){3}")


class Judgement(NamedTuple):
    verdict: str = ""
    note: str = ""


UNJUDGED = Judgement()


class ConflictError(InputError):
    """The file holds another judgement than the one that the user means to replace."""


def plain(key: str) -> Key:
    """As in a lexicon, letter case makes no difference."""
    return " ".join(unicodedata.normalize("NFKC", key).lower().split())


def key_of(row: Mapping[str, str]) -> Key:
    """A verb's pattern goes by `prep`, `noun` and `verb`, which users edit; any other by `key`."""
    if OTHER_PATTERN.fullmatch(row.get("key", "")):
        return plain(row["key"])
    prep, noun, verb = (row[name].strip() for name in WORDS)
    prep = "" if is_blank(prep, verb) else prep
    return plain(keys.key(verb_pattern(prep), prep, noun, verb))


def read(file: Path | None) -> dict[Key, Judgement]:
    return _judged(_open(file))[0] if file and file.exists() else {}


def save(
    file: Path,
    candidate: Mapping[str, str],
    judgement: Judgement,
    replacing: Judgement = UNJUDGED,
) -> None:
    """Store one judgement, unless the file holds another than the one it is `replacing`.

    `candidate` has the columns that `key_of` reads, and perhaps `form`. An empty verdict withdraws
    a judgement.
    """
    from ..tables import editing

    if judgement.verdict not in ("", *SPELLINGS):
        raise InputError(f"A judgement is yes, no or unsure, not {judgement.verdict!r}.")
    judgement = judgement._replace(note=" ".join(judgement.note.split()))
    key, file = key_of(candidate), file.resolve()
    with editing.locked(file):
        table = _open(file)
        judged, rows = _judged(table)
        if (found := judged.get(key, UNJUDGED)) not in (replacing, judgement):
            said = ": ".join(filter(None, found)) or "withdrawn"
            raise ConflictError(f"This was judged elsewhere in the meantime ({said}).")
        cells = {"judgement": judgement.verdict, "note": judgement.note}
        if key not in rows:
            cells |= {name: candidate[name] for name in WORDS}
            if OTHER_PATTERN.fullmatch(key):
                cells["key"] = candidate["key"]
            if "expression" in table.places:
                cells["expression"] = candidate.get("form", "")
        for number in rows.get(key, [len(table.sheet.rows) + 1]):
            editing.fill(table, number, cells)
        editing.replace(file, table.sheet)


def _open(file: Path) -> Table:
    from ..tables import spreadsheet

    if suffix(file) in WORKBOOKS:
        sheets = spreadsheet.sheets(file)
    else:
        text = spreadsheet.text(file) if file.exists() else ""
        sheets = spreadsheet.splits(_unfolded(text) if text.strip() else HEADER, str(file))
    return spreadsheet.locate(sheets, [list(HEADINGS)], ["expression", "note", "key"], HEADINGS)


def _unfolded(text: str) -> str:
    """An Excel that expects semicolons takes each line for one cell, and saves it as such."""
    quoted_line = re.search(r'(?m)^"(?:[^"]|"")*,(?:[^"]|"")*"\r?$', text)
    if re.match(f"{HEADER};+\r?\n", text) or (re.match(f"{HEADER}\r?\n", text) and quoted_line):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=";")
        return "\n".join(";".join(row).rstrip(";") for row in rows)
    return text


def _judged(table: Table) -> tuple[dict[Key, Judgement], dict[Key, list[int]]]:
    """Each candidate's judgement, and the numbers of its rows."""
    from ..tables.editing import unguarded

    judged: dict[Key, Judgement] = {}
    rows: dict[Key, list[int]] = {}
    for number, record in table.records():
        place = f"{table.sheet.name}, row {number}"
        cells = dict(zip(table.places, map(unguarded, record), strict=True))
        key = key_of(cells)
        written = "" if is_blank(cells["judgement"]) else cells["judgement"]
        words = split(key)[1:]
        if words == WORDS or not (written or any(words)):  # a header again, or a remark
            continue
        if not (all(words[1:]) or OTHER_PATTERN.fullmatch(key)):
            raise InputError(f"{place}: a judgement needs a noun and a verb.")
        if (verdict := VERDICTS.get(written.lower())) is None:
            raise InputError(f"{place}: the judgement must be yes, no or unsure, not {written!r}.")
        earlier = judged.get(key, UNJUDGED)
        if verdict and earlier.verdict not in ("", verdict):
            raise InputError(
                f"{place} says {verdict}, but row {rows[key][0]} {earlier.verdict}. Keep one."
            )
        notes = dict.fromkeys(filter(None, [earlier.note, " ".join(cells.get("note", "").split())]))
        judged[key] = Judgement(verdict or earlier.verdict, "; ".join(notes))
        rows.setdefault(key, []).append(number)
    return judged, rows


def apply(labelled: pd.DataFrame, judged: Mapping[Key, Judgement]) -> pd.DataFrame:
    """Add `judgement` and `note`. Yes and no override `in_lexicon`; `lexicon_entry` stays."""
    import pandas as pd

    rows = [judged.get(plain(key), UNJUDGED) if judged else UNJUDGED for key in labelled["key"]]
    own = pd.DataFrame(rows, labelled.index, ["judgement", "note"], dtype=str)
    yes, no = own["judgement"] == "yes", own["judgement"] == "no"
    return labelled.assign(
        in_lexicon=(labelled["lexicon_entry"].notna() | yes) & ~no,
        lexicon_class=labelled["lexicon_class"].mask(no),
        **own,
    )

"""Users' tables. This file tells a table of counts from a corpus, and loads no pandas."""

import gzip
import os
import re
import sys
import zlib
from pathlib import Path
from typing import IO

from . import headings

WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
SEPARATORS = "\t;,|"
HEADER_WITHIN = 50  # filled rows; titles and notes may stand above the header
HEAD_BYTES = 20_000
UNREADABLE = (OSError, EOFError, zlib.error)


def suffix(path: Path) -> str:
    """The suffix that tells the format: .tsv for counts.TSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def opened(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.GzipFile(path) if path.suffix.lower() == ".gz" else path.open("rb")


def is_table(source: object) -> bool:
    """Whether what was given as the corpus is a table of counts."""
    if isinstance(source, list | tuple):
        return any(map(is_table, source))
    if not isinstance(source, str | os.PathLike):
        libraries = filter(None, map(sys.modules.get, ("pandas", "polars")))
        return any(isinstance(source, library.DataFrame) for library in libraries)
    path = Path(source).expanduser()
    if suffix(path) in SUFFIXES or not path.is_file():
        return suffix(path) in SUFFIXES and not path.is_dir()
    try:
        with opened(path) as file:
            return separator_of_counts(file.read(HEAD_BYTES).decode(errors="replace")) is not None
    except UNREADABLE:
        return False  # the corpus's reader names the cause


def separator_of_counts(text: str) -> str | None:
    """The separator, if the text has headings for a verb and a count, with numbers below them."""
    names = headings.lookup(["verb", "freq"])
    lines = [line for line in text[:HEAD_BYTES].splitlines() if re.search(r"\w", line)]
    for at, line in enumerate(lines[:HEADER_WITHIN]):
        for mark in filter(line.__contains__, SEPARATORS + " "):
            if set(names.values()) <= {names.get(headings.plain(c)) for c in line.split(mark)}:
                number = re.compile(rf'(^|[{mark}])[ "]*\d[\d.,]*[ "]*([{mark}]|$)')
                below = lines[at + 1 : at + HEADER_WITHIN]
                if below and 2 * sum(bool(number.search(row)) for row in below) >= len(below):
                    return mark
    return None

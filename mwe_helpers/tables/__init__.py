"""Ready-made counts, for those who have no corpus: of candidates, or in a contingency table."""

import codecs
import os
import re
import sys
from pathlib import Path

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
# Excel calls its tab-separated files .txt. Running text has no line like their header.
HEADER = re.compile(
    rb'(?im)^(?=(.*\t)?"?(verb|werkwoord)"?(\t|\r?$))'
    rb'(.*\t)?"?(freq\w*|counts?|aantal|n|f)"?(\t|\r?$)'
)


def is_table(source: object) -> bool:
    """Whether what was given as the corpus is a table of counts. This loads no pandas."""
    if isinstance(source, list | tuple):
        return any(map(is_table, source))
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if path.suffix.lower() == ".txt" and path.is_file():
            with path.open("rb") as file:
                return bool(HEADER.search(file.read(500).removeprefix(codecs.BOM_UTF8)))
        return path.suffix.lower() in SUFFIXES and not path.is_dir()
    libraries = filter(None, map(sys.modules.get, ("pandas", "polars")))
    return any(isinstance(source, library.DataFrame) for library in libraries)

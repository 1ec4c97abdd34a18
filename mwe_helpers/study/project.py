"""Where a project keeps its judgements."""

import difflib
import os
from pathlib import Path

from ..runtime.errors import InputError

NAME = "judgements.csv"


def locate(setting: str | Path | None) -> Path | None:
    """The file that the `judgements` setting stands for. Only the default one may be missing."""
    if setting is None and not (setting := os.environ.get("MWE_JUDGEMENTS")):
        return default()
    if setting == "none":
        return None
    file = Path(setting).expanduser().absolute()
    if not file.is_file():
        close = difflib.get_close_matches(file.name, [f.name for f in file.parent.glob("*.csv")])
        hint = f"Did you mean {close[0]}? " if close else ""
        raise InputError(
            f"There is no judgements file {file}. {hint}To start one, make an empty file there."
        )
    if file.stem in ("mwes", "reviewed"):
        raise InputError(f"A run replaces {file.name}. Keep judgements under another name.")
    return file


def default() -> Path:
    """In the working folder. JupyterLab works in a notebook's own, a step or two below that."""
    folder = Path.cwd()
    copies = any(folder.glob("11_*.ipynb")) and not (folder / NAME).exists()
    if folder.name == "notebooks" or (copies and (folder.parent / NAME).exists()):
        folder = folder.parent
    is_results = (folder / "run.json").exists() and (folder / "index.html").exists()
    return (folder.parent if is_results and not (folder / NAME).exists() else folder) / NAME

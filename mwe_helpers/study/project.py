"""Which folder is the project, and where it keeps its judgements."""

import difflib
import os
import tempfile
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from ..reference import judgements
from ..runtime.errors import InputError

NAME = "judgements.csv"
MARKER = ".mwe-project"  # empty in a project's folder; elsewhere it holds that folder's path
RESULTS = ("results/run.json", "results/*/run.json")
SIGNS = (NAME, ".git", "notebooks/[0-9][0-9]_*.ipynb")  # of a project in which nothing was run yet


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
    """The project's one judgements file, be it in its folder or beside some of its notebooks."""
    project = folder()
    annexes = filter(_is_annex, (Path.cwd(), *below(project, "*.ipynb")))
    around = (each for annex in annexes for each in (annex, *annex.parents))
    places = [project, Path.cwd(), *(each for each in around if each.is_relative_to(project))]
    files = [each / NAME for each in dict.fromkeys(places) if (each / NAME).is_file()]
    if files in ([], [project / NAME]):
        return project / NAME
    judged = {file: rows for file in files if (rows := judgements.read(file))}
    for file, rows in judged.items():
        if all(others.items() <= rows.items() for others in judged.values()):
            return file
    if judged:
        first, *others = map(str, judged)
        raise InputError(
            f"This project's judgements are spread over several files. Move the rows of "
            f"{' and '.join(others)} into {first}, or choose one file with --judgements"
        )
    return project / NAME


def folder(start: Path | None = None) -> Path:
    """The working folder, unless that holds notebooks or results of a project above it."""
    start = start or Path.cwd()
    if not _is_annex(start):
        return start
    above = list(takewhile(lambda each: not _is_common(each), start.parents))
    for each in (start, *above):
        marker = each / MARKER
        if marker.is_file() and (named := each / marker.read_text("utf-8").strip()).is_dir():
            return named
        if each != start and _has(each, RESULTS):
            return each
    for each in above:
        if _has(each, SIGNS) and not is_results(each):
            return each
    if start.name == "notebooks":
        start = start.parent
    return start.parent if is_results(start) and not (start / NAME).exists() else start


def attach(annex: Path) -> None:
    """Let the notebooks in this folder find the present project, wherever the folder is."""
    project, annex = folder(), annex.resolve()
    if annex.is_relative_to(project) and not _is_common(project):
        with suppress(PermissionError):  # nor could judgements be saved there
            (project / MARKER).touch()
    elif annex != project and not any((annex / name).exists() for name in (MARKER, NAME)):
        (annex / MARKER).write_text(str(project), "utf-8")


def below(project: Path, pattern: str) -> list[Path]:
    """The project's folders, down to three levels, that hold such a file."""
    depths = range(2 if _is_common(project) else 4)
    found = {file.parent for depth in depths for file in project.glob("[!.]*/" * depth + pattern)}
    # With nothing above it that looks like a project, a folder of notebooks is this one's too.
    return sorted(
        each
        for each in found
        if folder(each) == project
        or (folder(each) == each and not _is_common(project) and not (each / MARKER).exists())
    )


def is_results(folder: Path) -> bool:
    return (folder / "run.json").exists() and (folder / "index.html").exists()


def _is_annex(folder: Path) -> bool:
    """Whether it holds results or notebooks of ours. JupyterLab works in a notebook's folder."""
    books = filter(Path.is_file, folder.glob("*.ipynb"))
    ours = (b"mwe_helpers" in book.read_bytes() for book in books)
    return folder.name == "notebooks" or is_results(folder) or any(ours)


def _is_common(folder: Path) -> bool:
    """Unrelated projects lie in these."""
    return folder in (Path.home(), Path(tempfile.gettempdir()).resolve(), folder.parent)


def _has(folder: Path, patterns: tuple[str, ...]) -> bool:
    return any(any(folder.glob(pattern)) for pattern in patterns)

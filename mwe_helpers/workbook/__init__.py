"""What the notebooks share, and the program that runs them."""

import shutil
from pathlib import Path

NUMBERED = "[0-9][0-9]*.ipynb"


def shipped(name: str) -> Path:
    """The `notebooks` or `data` folder: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


def notebooks() -> list[Path]:
    return sorted(shipped("notebooks").glob(NUMBERED))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the notebooks out for editing. One that is there already is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    new = [book for book in notebooks() if not (folder / book.name).exists()]
    return [Path(shutil.copyfile(book, folder / book.name)) for book in new]

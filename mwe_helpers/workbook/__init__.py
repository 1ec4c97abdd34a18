"""What the notebooks share, and the program that runs them."""

from pathlib import Path


def shipped(name: str) -> Path:
    """The `notebooks` or `data` folder: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name

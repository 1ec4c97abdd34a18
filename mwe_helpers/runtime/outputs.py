"""Write the user's files. We replace only what we wrote and nobody has changed since.

Each folder keeps its own record, so the record moves with it: a hidden folder with a receipt for
each file, named after that file's name and content. A receipt holds the file's `subject`, if it has
one. Only a result on the same subject replaces it.
"""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, count
from pathlib import Path

import xxhash

from .errors import InputError

RECORD = ".mwe-written"


class KeptError(InputError):
    """The file had to be kept, so the result was written beside it."""


def checksum(file: Path) -> str:
    digest = xxhash.xxh3_128()
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _receipt(file: Path, content: Path) -> Path:
    return (
        file.parent / RECORD / xxhash.xxh3_128_hexdigest(os.fsencode(file.name + checksum(content)))
    )


def subject_of(file: Path) -> str | None:
    """The subject with which we wrote this file; None unless it is as we wrote it."""
    if file.is_file() and (receipt := _receipt(file.resolve(), file)).exists():
        return receipt.read_text("utf-8")
    return None


def obstacle(file: Path, inputs: Iterable[Path] = (), subject: str = "") -> str | None:
    """Why this file must be kept, if it must."""
    if not file.exists():
        return None
    if any(other.exists() and file.samefile(other) for other in inputs):
        return "is one of the inputs"
    if file.is_file() and not file.stat().st_size:
        return None  # as mktemp leaves it: there is nothing to lose
    if (written := subject_of(file)) is None:
        return "was edited, or was not written by this version of the workbook"
    return None if written in ("", subject) else "was made from another corpus"


def check(file: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before the work starts, a file that `writing` would have to keep."""
    if reason := obstacle(file, inputs):
        raise InputError(f"{file} {reason}. Give --out another name, or move that file away")
    folder = next(parent for parent in file.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"Cannot write {file}: {folder} is not a folder that you may write in")


def lock(folder: Path, name: str = "files") -> AbstractContextManager[object]:
    """Other processes wait for this. It ends with its process, however that ends."""
    from filelock import FileLock

    return FileLock(folder / RECORD / f"{name}.lock")


def place(draft: Path, file: Path, inputs: Sequence[Path] = (), subject: str = "") -> Path:
    """Move `draft` to `file` or, if that must be kept, to a numbered name. Return which."""
    stem, dot, suffixes = file.name.partition(".")
    numbered = (file.with_name(f"{stem}-{number}{dot}{suffixes}") for number in count(2))
    for name in chain([file], numbered):
        target = name.resolve()
        with lock(target.parent):
            if obstacle(target, inputs, subject):
                continue
            old = _receipt(target, target) if target.exists() else None
            # In this order, whichever version a crash leaves has its receipt.
            (new := _receipt(target, draft)).write_text(subject, "utf-8")
            shutil.move(draft, target)
            if old and old != new:
                old.unlink(missing_ok=True)
            break
    return name


def kept(file: Path, written: Path, inputs: Sequence[Path], subject: str) -> KeptError:
    reason = obstacle(file, inputs, subject)
    return KeptError(f"{file} {reason}, so it was kept. The new result is in {written}")


@contextmanager
def writing(file: Path, inputs: Sequence[Path] = (), subject: str = "") -> Iterator[Path]:
    """Give a path to write to, which becomes `file` once it is whole, or else see `KeptError`."""
    folder = file.resolve().parent
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{uuid.uuid4().hex}{file.suffix}"
    try:
        yield draft
        if (written := place(draft, file, inputs, subject)) != file:
            raise kept(file, written, inputs, subject)
    finally:
        draft.unlink(missing_ok=True)


def remove(file: Path, inputs: Sequence[Path] = ()) -> None:
    """Delete an outdated result, unless it must be kept."""
    with lock(file.parent):
        if subject_of(file) is not None and not obstacle(file, inputs):
            receipt = _receipt(file.resolve(), file)
            file.unlink()
            receipt.unlink()

"""Open a corpus file: plain, gzipped, or a tar or zip archive of many."""

import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, cast

GZIPPED = (".gz", ".dz")  # Alpino's compact corpora are dictzip, which is gzip with an index
ARCHIVE = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
HIDDEN = re.compile(r"(^|/)\.[^./]")
# zipfile raises RuntimeError for a password, and for a compression method that it lacks.
UNREADABLE = (
    OSError,
    EOFError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)


def is_archive(file: Path) -> bool:
    return bool(ARCHIVE.search(file.name))


def is_packed(file: Path) -> bool:
    return is_archive(file) or file.suffix.lower() in GZIPPED


def streams(file: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, IO[bytes]]]:
    """The file, or its wanted members in the archive's order, each with a name for messages."""
    for name, stream in _members(file, wanted) if is_archive(file) else _whole(file):
        packed = name.lower().endswith(GZIPPED)
        yield name, cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if packed else stream


def _whole(file: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with file.open("rb") as stream:
        yield str(file), stream


def _members(file: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, IO[bytes]]]:
    if file.suffix.lower() == ".zip":
        with zipfile.ZipFile(file) as zipped:
            for entry in zipped.infolist():
                if wanted(entry.filename) and not HIDDEN.search(entry.filename):
                    with zipped.open(entry) as stream:
                        yield f"{file}:{entry.filename}", stream
        return
    with tarfile.open(file) as tar:
        while member := tar.next():
            tar.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
            if member.isfile() and wanted(member.name) and not HIDDEN.search(member.name):
                yield f"{file}:{member.name}", cast(IO[bytes], tar.extractfile(member))
        # tarfile takes a damaged or missing header for the end. Only zeros may follow a real end,
        # and reading on also makes gzip check its sum.
        rest = cast(IO[bytes], tar.fileobj)
        if rest.tell() < tar.offset + tarfile.BLOCKSIZE:
            raise tarfile.ReadError("the archive is cut short")
        while block := rest.read(65_536):
            if block.strip(b"\0"):
                raise tarfile.ReadError("the archive is damaged")

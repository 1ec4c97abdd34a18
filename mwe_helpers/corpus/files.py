"""Find a corpus's files and cut them into shards that end where a sentence ends."""

import codecs
import gzip
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from ..errors import InputError

# About 200,000 tokens of CoNLL-U, or three seconds of parsing.
SHARD_BYTES = {"conllu": 16_000_000, "text": 200_000}
MAX_SENTENCE_BYTES = 32_000_000
SNIFFED_BYTES = 65_536
PARSED_SUFFIXES = {".conllu", ".conllup", ".conll", ".cupt"}
CONLLU_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


@dataclass(frozen=True)
class Origin:
    """The lines of a shard that come from one file."""

    file: str
    first_line: int
    lines: int


@dataclass(frozen=True)
class Shard:
    format: str
    columns: tuple[str, ...]
    data: bytes  # whole lines of UTF-8
    origins: tuple[Origin, ...]

    def error(self, row: int, cause: str) -> InputError:
        """An error about the shard's line `row`, counted from 0, that names its place on disk."""
        for origin in self.origins:
            if row < origin.lines:
                break
            row -= origin.lines
        return InputError(f"{origin.file}, line {origin.first_line + row}: {cause}")

    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            row = self.data.count(b"\n", 0, error.start)
            raise self.error(row, _undecodable("UTF-8")) from None


def _undecodable(encoding: str) -> str:
    return f"these bytes are not {encoding}. Name the file's encoding, as in --encoding cp1252"


def _suffix(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def find(sources: Iterable[str | os.PathLike[str]], language: str) -> list[Path]:
    """The files named, and the corpus files under the folders named, each once."""
    found: dict[str, Path] = {}
    for source in sources:
        path = Path(source).expanduser()
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        for file in _files_under(path, language) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _files_under(folder: Path, language: str) -> list[Path]:
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    # A treebank's folder also holds its licence and its sentences as text: trees come first.
    for suffixes in (PARSED_SUFFIXES, {".txt", f".{language}"}):
        if chosen := [file for file in files if _suffix(file) in suffixes]:
            return chosen
    raise InputError(f"{folder}: holds no .conllu, .cupt, .txt or .{language} files")


def _layout(file: Path, start: bytes) -> tuple[str, tuple[str, ...]]:
    """The file's format and columns."""
    if declared := re.search(rb"#\s*global\.columns\s*=([ \t\w:]*)", start):
        return "conllu", tuple(declared[1].decode().lower().split())
    if _suffix(file) == ".cupt":
        return "conllu", (*CONLLU_COLUMNS, "parseme:mwe")
    if _suffix(file) in PARSED_SUFFIXES or re.search(rb"(?m)^1(\t[^\t\n]*){9}", start):
        return "conllu", CONLLU_COLUMNS
    return "text", ()


def _boundary(data: bytes, format: str) -> int:
    """The last place where `data` can be cut, or 0."""
    if format == "conllu":
        return data.rfind(b"\n1\t") + 1
    # Best after a paragraph or a sentence: a line may be a piece of a wrapped one.
    ends = (b"\n\n", b"\n\r\n", b".\n", b".\r\n")
    best = max(data.rfind(end) + len(end) if end in data else 0 for end in ends)
    return best or data.rfind(b"\n") + 1


def _cut(file: Path, encoding: str) -> Iterator[Shard]:
    line, data = 1, b""
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as raw:
            stream = cast(BinaryIO, raw)
            if codecs.lookup(encoding).name != "utf-8":
                stream = codecs.EncodedFile(stream, "utf-8", encoding)
            data = stream.read(SNIFFED_BYTES)
            format, columns = _layout(file, data)
            while data:
                data += stream.read(SHARD_BYTES[format])
                following = stream.read(1)
                cut = _boundary(data, format) if following else len(data)
                block, data = data[:cut], data[cut:] + following
                if len(data) > MAX_SENTENCE_BYTES:
                    raise InputError(f"{file}, line {line}: no sentence ends in the next 32 MB")
                if block:
                    block += b"" if block.endswith(b"\n") else b"\n"
                    lines = int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
                    yield Shard(format, columns, block, (Origin(str(file), line, lines),))
                    line += lines
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += data.count(b"\n") + error.object.count(b"\n", 0, error.start)
        raise InputError(f"{file}, line {line}: {_undecodable(encoding)}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{file}, line {line}: cannot be read ({error})") from None


def _merge(group: Sequence[Shard]) -> Shard:
    data = b"".join(shard.data for shard in group)
    origins = tuple(chain.from_iterable(shard.origins for shard in group))
    return Shard(group[0].format, group[0].columns, data, origins)


def shards(files: Iterable[Path], encoding: str) -> Iterator[Shard]:
    """Large files in pieces, and small files in groups.

    A file's own content decides whether it ends a group. A new file therefore changes one group,
    and the others are still found in the cache.
    """
    group: list[Shard] = []
    for piece in chain.from_iterable(_cut(file, encoding) for file in files):
        share = len(piece.data) / SHARD_BYTES[piece.format]
        alone = share > 1 / 8
        if group and (
            alone or (piece.format, piece.columns) != (group[0].format, group[0].columns)
        ):
            yield _merge(group)
            group = []
        group.append(piece)
        if alone or zlib.crc32(piece.data) / 2**32 < 2 * share or len(group) >= 20_000:
            yield _merge(group)
            group = []
    if group:
        yield _merge(group)

"""Find the translations of a corpus's files, and read them a line at a time."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from ..corpus import Corpus, Sources, default, typography
from ..corpus.files import LIMIT, MAX_SENTENCE_BYTES, PARSED_SUFFIXES
from ..runtime import cache
from ..runtime.errors import InputError

EUROPARL = {"en": "english", "de": "german", "es": "spanish"}
FORMAT_SUFFIXES = {".gz", ".txt", ".tok", *PARSED_SUFFIXES}


@dataclass(frozen=True)
class Translation:
    language: str  # a code, or else the name of the file or its folder
    source: Path
    target: Path
    pharaoh: Path | None = None
    line_aligned: bool = True


def find(corpus: Corpus, translations: Sources, alignments: Sources) -> list[Translation]:
    """Pair each translation with the corpus file that it translates, and with its alignments."""
    found = _europarl(corpus) if translations is None else _named(corpus, _paths(translations))
    if not (ready := _paths(alignments)):
        return found
    count = 0 if translations is None else len(found)
    if len(ready) != count or any(path.is_dir() for path in ready):
        raise InputError(
            f"There are {count} translation files and {len(ready)} alignments. "
            "Name a file of alignments for each translation, in the same order"
        )
    return [replace(each, pharaoh=path) for each, path in zip(found, ready, strict=True)]


def _paths(sources: Sources) -> list[Path]:
    named = [sources] if isinstance(sources, str | PathLike) else sources or []
    paths = [Path(name).expanduser() for name in named if name != ""]
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    return paths


def _named(corpus: Corpus, paths: Sequence[Path]) -> list[Translation]:
    by_stem = defaultdict(list)
    for file in corpus.files:
        by_stem[_split(file)[0]].append(file)
    own = {file.resolve() for file in corpus.files}

    found: dict[tuple[str, Path], Translation] = {}
    for path in paths:
        if path.resolve() in own:
            raise InputError(f"{path} is the corpus itself. Name its translation")
        targets = [path]
        if path.is_dir():
            inside = (file for file in sorted(path.rglob("*")) if _split(file)[0] in by_stem)
            targets = [
                file for file in inside if _is_foreign(file, corpus) and file.resolve() not in own
            ]
            if not targets:
                raise InputError(f"{path}: holds no file named like one of the corpus's")
        for target in targets:
            new = _pair(target, corpus, by_stem)
            old = found.setdefault((new.language, new.source), new)
            if not old.target.samefile(target):
                raise InputError(
                    f"{old.target} and {target} both translate {new.source} into "
                    f"{new.language!r}. Keep one, or end their names in different language codes"
                )
    return list(found.values())


def _europarl(corpus: Corpus) -> list[Translation]:
    if not all(file.is_relative_to(cache.folder() / "default") for file in corpus.files):
        return []
    folder = default.nltk_folder("europarl_raw")
    return [
        Translation(code, source, target, line_aligned=False)
        for code, name in EUROPARL.items()
        for source in corpus.files
        if (target := folder / name / f"{source.stem}.{code}").exists()
    ]


def _is_foreign(file: Path, corpus: Corpus) -> bool:
    """Not the source in another format, nor the sentence numbers that OPUS keeps beside it."""
    others = {".ids", ".xml", f".{corpus.language.code}", *PARSED_SUFFIXES}
    return file.is_file() and not others & set(file.suffixes[-2:])


def _split(file: Path) -> tuple[str, str]:
    """A file's name as stem and language code: `Europarl.en-nl` and `en`."""
    name = Path(file.name.lower())
    while name.suffix in FORMAT_SUFFIXES:
        name = Path(name.stem)
    parts = re.fullmatch(r"(.+?)(?:\.([a-z]{2,3}(?:_[a-z]{2})?)|[-_]([a-z]{2}))", name.name)
    return (parts[1], parts[2] or parts[3]) if parts else (name.name, "")


def _pair(target: Path, corpus: Corpus, by_stem: dict[str, list[Path]]) -> Translation:
    if PARSED_SUFFIXES & set(target.suffixes[-2:]):
        raise InputError(f"{target}: give a translation as plain text, a line per source sentence")
    stem, language = _split(target)
    sources = list(corpus.files) if len(corpus.files) == 1 else by_stem.get(stem, [])
    if len(sources) > 1:
        sources = [file for file in sources if file.name == target.name] or sources
        sources = [file for file in sources if file.parent.name == target.parent.name] or sources
    if len(sources) != 1:
        raise InputError(
            f"{target}: {len(sources) or 'none'} of the corpus's {len(corpus.files)} files have "
            f"the name {stem!r}. Name a translation after its source, as in part1.nl and part1.en"
        )
    if (stem, language) == _split(sources[0]) or (not language and stem in by_stem):
        language = target.absolute().parent.name
    return Translation(language or stem, sources[0], target)


def _plain(line: str) -> str:
    """Ready links count the tokens between spaces, so one that is invisible keeps its place."""
    cleaned, tokens = typography.plain(line).strip(), line.split()
    if cleaned and len(cleaned.split()) < len(tokens):
        return " ".join(typography.plain(token) or typography.ZERO_WIDTH_SPACE for token in tokens)
    return cleaned


def read_lines(file: Path, encoding: str) -> Iterator[str]:
    """Only a line feed ends a line, as for the corpus: other separators occur inside sentences."""
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding=encoding, newline="\n") as lines:
            for number, line in enumerate(iter(lambda: lines.readline(MAX_SENTENCE_BYTES), ""), 1):
                if len(line) == MAX_SENTENCE_BYTES:
                    raise InputError(f"{file}, line {number}: this line is too long. {LIMIT}")
                yield _plain(str(line).replace("\ufeff", ""))
    except UnicodeError:
        raise InputError(
            f"{file}: this is not {encoding}. Save a translation in the encoding of its corpus"
        ) from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{file}: cannot be read ({error})") from None

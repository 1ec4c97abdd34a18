"""Turn shards into cached tables: their tokens, and whatever is computed from those."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache as remember
from functools import cached_property
from importlib import metadata
from pathlib import Path

import numpy as np
import polars as pl
from tqdm import tqdm

from .. import cache, workers
from .. import language as languages
from ..errors import InputError
from ..language import Language
from . import archives, conllu, default, files, relations, text
from .files import Origin, Shard

PathLike = str | os.PathLike[str]
Sources = PathLike | Sequence[PathLike] | None


@dataclass(frozen=True)
class Step:
    """A function of a shard's tokens, and the files whose code it runs."""

    function: Callable[[pl.DataFrame, Language], pl.DataFrame]
    code: tuple[str, ...]


@dataclass(frozen=True)
class Stored:
    """Where a shard's table lies in the cache, and where its lines came from."""

    path: Path
    origins: tuple[Origin, ...]


@dataclass(frozen=True)
class _Job:
    shard: Shard
    language: str
    step: Step | None
    tokens: Path
    result: Path

    def needs_process(self) -> bool:
        return self.shard.format != "conllu" and not (self.result.exists() or self.tokens.exists())

    def run(self) -> tuple[Stored, int]:
        if not self.result.exists():
            language = languages.load(self.language)
            if self.shard.format == "conllu":
                table = conllu.read(self.shard)  # as quick as reading it from the cache
            else:
                table = cache.table(self.tokens, lambda: _parse(self.shard, language))
            cache.store(self.step.function(table, language) if self.step else table, self.result)
        return Stored(self.result, self.shard.origins), len(self.shard.data)


def _parse(shard: Shard, language: Language) -> pl.DataFrame:
    if shard.format == "text":
        parsed = text.read(shard, language)
        return relations.to_ud(parsed, language) if language.spacy_relations else parsed
    from . import alpino

    return alpino.read(shard, language)


@remember
def _reader_version(format: str, language: Language) -> object:
    shared = ("corpus/tokens.py", f"corpus/{format}.py")
    if format == "conllu":
        return cache.code_version(*shared)
    if format == "alpino":
        code = cache.code_version(*shared, "corpus/alpino_*.py", "corpus/lemmas.py")
        return code, language, metadata.version("simplemma")
    rules = (language.particles, language.adverbial_pronouns, language.repair_lemmas)
    code = cache.code_version(*shared, "corpus/passages.py", "corpus/lemmas.py")
    if language.spacy_relations:
        labels = language.spacy_relations, language.spacy_function_words
        code = cache.key(code, labels, cache.code_version("corpus/relations.py"))
    return code, rules, text.parser_version(language)


def _job(shard: Shard, language: Language, step: Step | None) -> _Job:
    lengths = [origin.lines for origin in shard.origins]
    version = _reader_version(shard.format, language)
    result = tokens = cache.path("tokens", shard.data, shard.columns, lengths, version)
    if step:
        name = step.function.__name__
        result = cache.path(name, tokens.stem, language, cache.code_version(*step.code))
    return _Job(shard, language.code, step, tokens, result)


@dataclass(frozen=True)
class Corpus:
    """A corpus's files. Nothing is read until it is asked for."""

    files: tuple[Path, ...]
    language: Language
    encoding: str

    def compute(self, step: Step | None = None) -> list[Stored]:
        """Make sure that each shard's tokens, or the result of `step` on them, are in the cache."""
        shards = files.shards(self.files, self.encoding)
        jobs = (_job(shard, self.language, step) for shard in shards)
        packed = any(map(archives.is_packed, self.files))
        size = None if packed else sum(file.stat().st_size for file in self.files)
        stored = []
        with tqdm(desc="Reading", total=size, unit="B", unit_scale=True, delay=2) as progress:
            for result, done in workers.ordered_map(_Job.run, jobs, _Job.needs_process):
                stored.append(result)
                progress.update(done)
        if not stored:
            raise InputError(f"{self.files[0]}: the corpus is empty")
        return stored

    @cached_property
    def stored(self) -> list[Stored]:
        return self.compute()

    @property
    def key(self) -> str:
        """Changes whenever the tokens do: part of the cache key of whatever is built on them."""
        return cache.key([shard.path.stem for shard in self.stored])

    @cached_property
    def size(self) -> int:
        """The number of tokens."""
        paths = [shard.path for shard in self.stored]
        return pl.scan_parquet(paths, glob=False).select(pl.len()).collect().item()

    def shard(self, number: int) -> pl.DataFrame:
        """One shard's token table, with each token's `file` and `line`."""
        stored = self.stored[number]
        tokens = pl.read_parquet(stored.path, glob=False)
        starts = np.cumsum([0, *(origin.lines for origin in stored.origins)])
        first_lines = np.array([origin.first_line for origin in stored.origins])
        rows = tokens["row"].to_numpy()
        which = np.searchsorted(starts, rows, side="right") - 1
        return tokens.drop("row").with_columns(
            shard=pl.lit(number, pl.UInt32),
            file=pl.Series([origin.file for origin in stored.origins]).gather(which),
            line=pl.Series(rows - starts[which] + first_lines[which], dtype=pl.Int64),
        )

    def shards(self) -> Iterator[pl.DataFrame]:
        return map(self.shard, range(len(self.stored)))


def load(sources: Sources = None, language: str = "nl", encoding: str = "utf-8") -> Corpus:
    """The corpus in these files and folders, or the default corpus if none are given."""
    settings = languages.load(language)
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"{encoding!r} is not a known encoding") from None
    if sources is None:
        if settings.code != "nl":
            raise InputError(f"The default corpus is Dutch. Name a corpus in {settings.code!r}")
        return Corpus(tuple(default.files()), settings, "utf-8")
    named = [sources] if isinstance(sources, str | os.PathLike) else sources
    if not named or "" in named:
        raise InputError("The corpus names no file. Leave it out, or use None, for the default one")
    return Corpus(tuple(files.find(named, settings.code)), settings, encoding)

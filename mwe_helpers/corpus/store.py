"""Turn shards into cached tables: their tokens, and whatever is computed from those."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl
from tqdm import tqdm

from .. import languages
from ..languages import Language
from ..runtime import cache, workers
from ..runtime.errors import InputError
from . import archives, default, dutch, files, folders, jobs
from .jobs import Step, Stored

PathLike = str | os.PathLike[str]
Sources = PathLike | Sequence[PathLike] | None


@dataclass(frozen=True)
class Corpus:
    """A corpus's files. Nothing is read until it is asked for."""

    files: tuple[Path, ...]
    language: Language
    encoding: str
    # The `shard` and `sentence` of sentences that `scan` and `parts` leave out.
    skipped: pl.DataFrame | None = field(default=None, compare=False, repr=False)
    _done: dict[Step | None, list[Stored]] = field(default_factory=dict, compare=False, repr=False)

    def compute(self, step: Step | None = None) -> list[Stored]:
        """Make sure that each shard's tokens, or the result of `step` on them, are in the cache."""
        if step not in self._done:
            self._done[step] = self._run(step)
        return self._done[step]

    def _run(self, step: Step | None) -> list[Stored]:
        if known := self._done.get(None):  # with the tokens at hand, the files need no reading
            planned = (jobs.plan(each.shard, self.language, step, each.path) for each in known)
            progress = tqdm(desc="Analysing", total=len(known), unit="shard", delay=2)
        else:
            shards = files.shards(self.files, self.encoding)
            planned = (jobs.plan(shard, self.language, step) for shard in shards)
            packed = any(map(archives.is_packed, self.files))
            size = None if packed else sum(file.stat().st_size for file in self.files)
            progress = tqdm(desc="Reading", total=size, unit="B", unit_scale=True, delay=2)
        stored = []
        with progress:
            for shard, made in workers.ordered_map(jobs.run, planned, jobs.place):
                for path, content in made.items():
                    cache.put(content, path)
                stored.append(shard)
                progress.update(1 if known else shard.bytes)
        if not stored:
            raise InputError(f"{self.files[0]}: the corpus is empty")
        return stored

    @property
    def stored(self) -> list[Stored]:
        return self.compute()

    def scan(self, step: Step) -> pl.LazyFrame:
        """The results of `step` on all shards as one table, with each row's `shard`."""
        # One scan of many files needs far less memory than many scans. Only twins start another.
        runs: list[dict[Path, int]] = []
        for number, stored in enumerate(self.compute(step)):
            if not runs or stored.path in runs[-1]:
                runs.append({})
            runs[-1][stored.path] = number
        name = pl.col("shard").str.tail(len(next(iter(runs[0])).name))
        table = pl.concat(
            pl.scan_parquet(list(run), glob=False, include_file_paths="shard").with_columns(
                name.replace_strict(
                    [path.name for path in run], list(run.values()), return_dtype=pl.UInt32
                )
            )
            for run in runs
        )
        if self.skipped is None:
            return table
        return table.join(self.skipped.lazy(), self.skipped.columns, "anti", maintain_order="left")

    def parts(self, step: Step) -> list[pl.LazyFrame]:
        """The result of `step` on each shard."""
        tables = [pl.scan_parquet(stored.path, glob=False) for stored in self.compute(step)]
        for (shard,), skipped in () if self.skipped is None else self.skipped.group_by("shard"):
            kept = ~pl.col("sentence").is_in(skipped["sentence"].implode())
            tables[shard] = tables[shard].filter(kept)
        return tables

    @property
    def key(self) -> str:
        """Changes whenever the tokens do: part of the cache key of whatever is built on them."""
        skipped = None if self.skipped is None else self.skipped.to_numpy().tobytes()
        return cache.key([shard.path.stem for shard in self.stored], skipped)

    @cached_property
    def size(self) -> int:
        """The number of tokens."""
        paths = [shard.path for shard in self.stored]
        return pl.scan_parquet(paths, glob=False).select(pl.len()).collect().item()

    def shard(self, number: int) -> pl.DataFrame:
        """One shard's token table, with each token's `file` and `line`."""
        stored = self.stored[number]
        tokens = pl.read_parquet(stored.path, glob=False)
        numbered = tokens.drop("row").with_columns(shard=pl.lit(number, pl.UInt32))
        return numbered.hstack(stored.shard.places(tokens["row"]))

    def shards(self) -> Iterator[pl.DataFrame]:
        return map(self.shard, range(len(self.stored)))


def load(
    sources: Sources = None,
    language: str | None = None,
    encoding: str = "utf-8",
    *,
    besides: Sequence[Path] = (),
) -> Corpus:
    """The corpus in these files and folders, or the default corpus if none are given.

    Without a `language` it must be Dutch, and is refused if its words are not. `besides` are the
    files and folders that other settings name, such as a translation: a folder leaves them out.
    """
    settings = languages.load("nl" if language is None else language)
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
    found = folders.find(named, settings.code, encoding, besides)
    if language is None:
        dutch.check(found, encoding)
    return Corpus(tuple(found), settings, encoding)

"""A corpus beside its translations, and the links between their words."""

import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import polars as pl
from tqdm import tqdm

from ..corpus import Corpus, Sources
from ..runtime import cache, workers
from ..runtime.errors import InputError
from . import blocks, files, segments
from .blocks import Block
from .words import missing_aligner

DIRECTIONS = ("src2trg", "trg2src", "refined")
UNITS = ("form", "lemma")
PLACE = ["shard", "sentence", "id"]
SCHEMA = pl.Schema(
    {
        "language": pl.String,
        "shard": pl.UInt32,
        "sentence": pl.UInt32,
        "id": pl.Int32,
        "word": pl.String,
        "translation": pl.String,
    }
)


@dataclass(frozen=True)
class Parallel:
    """False if the corpus has no translations. Words are aligned when links are asked for."""

    blocks: tuple[Block, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.blocks)

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(block.language for block in self.blocks))

    def key(self, direction: str) -> str:
        """Changes whenever the links do."""
        return cache.key([block.words(direction).stem for block in self.blocks])

    def links(self, direction: str = "src2trg", unit: str = "lemma") -> pl.LazyFrame:
        """A row per language and translated source word. `translation` is null for no link.

        `src2trg` gives each source word at most one target word, `trg2src` each target word at
        most one source word, and `refined` combines the two. Ready links serve for all three.
        Several target words make one translation, such as *much appreciate*.
        """
        check_choice("unit", unit, UNITS)
        self.align(direction)
        tables = (
            _scan(block.words(direction)).select(
                pl.lit(block.language).alias("language"),
                *PLACE,
                word=unit,
                translation=f"target_{unit}",
            )
            for block in self.blocks
        )
        return pl.concat([pl.LazyFrame(schema=SCHEMA), *tables])

    def segments(self, direction: str = "src2trg") -> pl.LazyFrame:
        """A row per segment and language. `linked` has each source word's positions in `target`."""
        self.align(direction)
        return pl.concat(
            _scan(block.segments).with_columns(
                _scan(block.links(direction)).collect()["linked"], language=pl.lit(block.language)
            )
            for block in self.blocks
        )

    def align(self, *directions: str) -> None:
        """Make sure that these links are in the cache. Several at once use more cores."""
        for direction in directions:
            check_choice("direction", direction, DIRECTIONS)
        stages = [DIRECTIONS[:2], DIRECTIONS[2:]] if "refined" in directions else [directions]
        for stage in stages:
            jobs = {
                block.words(direction): (block, direction)
                for block in self.blocks
                for direction in stage
                if not (cache.has(block.words(direction)) and cache.has(block.links(direction)))
            }
            # Starting processes takes longer than aligning a few hundred sentences.
            done = workers.ordered_map(
                blocks.link,
                jobs.values(),
                lambda job: "process" if job[0].segments.stat().st_size > 100_000 else "thread",
            )
            for _ in tqdm(done, desc="Aligning words", total=len(jobs), delay=2):
                pass


def load(corpus: Corpus, translations: Sources = None, alignments: Sources = None) -> Parallel:
    """The corpus with the translations named: line-aligned files, or folders of them.

    `None` stands for Europarl's translations with the default corpus, and for none with another.
    `alignments` are ready links in Pharaoh format, a file for each translation.
    """
    found = files.find(corpus, translations, alignments)
    if found and not alignments and (lack := missing_aligner()):
        if translations is not None:
            raise InputError(f"{lack}. Or give ready word alignments (--alignment)")
        logging.getLogger(__name__).warning("The translation features are left out. %s", lack)
        return Parallel()
    segments.check(corpus, found)
    by_language: dict[str, list[files.Translation]] = {}
    for translation in found:
        by_language.setdefault(translation.language, []).append(translation)
    return Parallel(
        tuple(block for each in by_language.values() for block in blocks.stored(corpus, each))
    )


def count_links(links: pl.LazyFrame) -> pl.LazyFrame:
    """Each word's translations, commonest first. Equally common ones are in alphabetical order."""
    word = ("language", "word")
    return (
        links.drop_nulls("translation")
        .group_by(*word, "translation")
        .agg(count=pl.len().cast(pl.Int64))
        .sort(*word, "count", "translation", descending=[False, False, True, False])
        .with_columns(
            total=pl.sum("count").over(word), rank=pl.int_range(1, pl.len() + 1).over(word)
        )
    )


def link_lexicon(
    parallel: Parallel, direction: str = "src2trg", unit: str = "lemma"
) -> pd.DataFrame:
    """How each source word is translated in the whole corpus.

    A row has `language`, `word`, `translation`, its `count`, the word's `total` of links, and the
    translation's `rank` from 1. Words are in lower case; unlinked tokens are not counted.
    """
    return count_links(parallel.links(direction, unit)).collect(engine="streaming").to_pandas()


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def _scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path, glob=False)

"""Blocks of segments in the cache, and the links of each."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyarrow as pa

from ..corpus import Corpus
from ..runtime import cache
from . import segments, words
from .files import Translation


@dataclass(frozen=True)
class Block:
    language: str
    name: str  # a digest of its segments, so that an unchanged block is never aligned again
    ready: bool  # its links came with the text

    @property
    def segments(self) -> Path:
        return cache.path("segments", __name__, self.name)

    def links(self, direction: str) -> Path:
        """A row per segment: `linked`, the positions in `target` of each word's links."""
        return cache.path("links", __name__, self.name, "" if self.ready else direction)

    def words(self, direction: str) -> Path:
        """A row per source word, with its translation."""
        return cache.path("links", __name__, self.links(direction).stem, self.language)


def _digest(file: Path | None) -> str | None:
    if file is None:
        return None
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha1").hexdigest()


def stored(corpus: Corpus, translations: Sequence[Translation]) -> list[Block]:
    """The blocks of one language."""
    language, ready = translations[0].language, bool(translations[0].pharaoh)
    inputs = [
        (
            corpus.files.index(each.source),
            each.line_aligned,
            _digest(each.target),
            _digest(each.pharaoh),
        )
        for each in translations
    ]
    index = cache.path("segments", __name__, corpus.key, corpus.encoding, inputs)
    if cache.has(index):
        blocks = [
            Block(language, name, ready) for name in pl.read_parquet(index, glob=False)["name"]
        ]
        if all(cache.has(block.segments) for block in blocks):
            return blocks
    blocks = []
    for table in segments.blocks(corpus, translations):
        name = cache.key(*(part.write_ndjson() for part in table.iter_slices(5000)))
        blocks.append(Block(language, name, ready))
        cache.store(table, blocks[-1].segments)
    cache.store(pl.Series("name", [block.name for block in blocks], pl.String).to_frame(), index)
    return blocks


def link(job: tuple[Block, str]) -> None:
    """Store a block's links in one direction. `refined` needs the other two to be there."""
    block, direction = job
    table = pl.read_parquet(block.segments, glob=False)
    linked = cache.table(block.links(direction), lambda: _linked(block, table, direction))["linked"]
    forms = pl.Series(
        [
            " ".join(target[at] for at in positions if target[at]) or None
            for target, links in pl.DataFrame([table["target"], linked]).iter_rows()
            for positions in links
        ],
        dtype=pl.String,
    )
    # Case is kept until after this: German Bericht is a noun, and bericht a form of a verb.
    lemmatise = _lemmatiser(block.language)
    lemmas = {form: " ".join(map(lemmatise, form.split())) for form in forms.drop_nulls().unique()}
    columns = ["sentence", "id", "form", "lemma"]
    table = table.select("shard", *columns).explode(columns)
    table = table.with_columns(
        pl.col("form", "lemma").str.to_lowercase(),
        target_form=forms.str.to_lowercase(),
        target_lemma=forms.replace(lemmas).str.to_lowercase(),
    )
    cache.store(table, block.words(direction))


def _linked(block: Block, table: pl.DataFrame, direction: str) -> pl.DataFrame:
    if block.ready:
        return table.select("linked")
    source, target = table["lemma"].to_list(), table["target"].to_list()
    if direction == "src2trg":
        links = words.source_to_target(source, target)
    elif direction == "trg2src":
        links = words.target_to_source(source, target)
    else:
        forward, backward = (
            pl.read_parquet(block.links(way), glob=False)["linked"].to_list()
            for way in ("src2trg", "trg2src")
        )
        links = words.refined(forward, backward)
    # Arrow builds nested lists many times faster than polars does.
    return pl.Series("linked", pa.array(links, pa.list_(pa.list_(pa.int32())))).to_frame()


def _lemmatiser(language: str) -> Callable[[str], str]:
    """Without a dictionary for the language, each form is its own lemma."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = language.partition("_")[0]
    return (lambda word: lemmatize(word, code)) if code in SUPPORTED_LANGUAGES else str

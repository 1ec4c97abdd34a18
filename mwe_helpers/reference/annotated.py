"""Take the expressions that a CUPT file marks as a lexicon."""

from pathlib import Path

import polars as pl

from .. import corpus, patterns
from ..corpus import gold
from ..patterns import keys
from ..runtime.errors import InputError
from .matching import plain
from .readings import VERB_PATTERNS


def _cores(marks: pl.DataFrame, occurrences: pl.DataFrame) -> pl.DataFrame:
    """Each of a shard's marks, beside the key of each occurrence that it stands for."""
    places = occurrences.select("sentence", "key", *keys.KEY, "head_id", "dependent_id")
    ids, roles = pl.col("ids").list, keys.by_pattern(lambda each: pl.lit(len(each.roles)))
    return marks.join(places, on="sentence", maintain_order="left_right").filter(
        ids.contains(pl.col("head_id")),
        ids.contains(pl.col("dependent_id")) | (pl.col("dependent") == ""),
        # Only a verb with its noun stands for a longer idiom too.
        pl.when(pl.col("pattern").is_in(VERB_PATTERNS))
        .then(pl.col("category").str.contains("VID|LVC"))
        .otherwise(ids.len() <= roles),
    )


def keyed(marks: pl.DataFrame, occurrences: pl.DataFrame) -> pl.DataFrame:
    """Add each mark's `key`, if it has one. As in a lexicon, a PP goes before an object."""
    found = _cores(marks.with_row_index("mark"), occurrences).sort(pl.col("marker") == "", "key")
    best = found.unique("mark", keep="first").select("mark", "key")
    return (
        marks.with_row_index("mark").join(best, "mark", "left", maintain_order="left").drop("mark")
    )


def read(path: Path, language: str) -> pl.DataFrame:
    """A row for each key that is marked at least once."""
    text = corpus.load(path, language)
    tokens = gold.annotated(text)
    occurrences = patterns.named(patterns.extract(tokens, text.language))
    marked = _cores(gold.spelt(gold.marks(tokens), tokens, "form"), occurrences)
    if marked.is_empty():
        raise InputError(f"{path} marks no idiom or light verb construction of a verb with a noun.")
    # The shortest marked use is the one that is cited.
    marked = marked.with_columns(map(plain, keys.PARTS))
    marked = marked.sort(pl.col("ids").list.len(), maintain_order=True)
    words = pl.col("forms").list.join(" ").str.to_lowercase().first()
    return marked.group_by(keys.KEY, maintain_order=True).agg(
        entry=words,
        source=pl.col("lemmas").list.join(" ").first(),
        words=words,
        lexicon_class=pl.when(pl.col("category").str.contains("LVC").mean() >= 0.5)
        .then(pl.lit("light verb"))
        .otherwise(pl.lit("idiom")),
        lemma=pl.first("dependent"),
        inflects=True,
        modifiers=pl.lit(""),
        other_parts=pl.lit(0, pl.Int64),
    )

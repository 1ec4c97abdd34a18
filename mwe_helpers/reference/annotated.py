"""Take the expressions that a CUPT file marks as a lexicon."""

from pathlib import Path

import polars as pl

from .. import corpus, patterns
from ..corpus import gold
from ..runtime.errors import InputError


def read(path: Path, language: str) -> pl.DataFrame:
    """A row for each key whose noun and verb are marked, at least once, as one idiom or LVC."""
    text = corpus.load(path, language)
    tokens = gold.annotated(text)
    marks = gold.marks(tokens).filter(pl.col("category").str.contains("VID|LVC"))
    ids, light = pl.col("ids").list, pl.col("category").str.contains("LVC")
    inside = (
        patterns.named(patterns.extract(tokens, text.language))
        .drop("lemmas")
        .join(gold.spelt(marks, tokens, "form"), on="sentence", maintain_order="left")
        .filter(ids.contains(pl.col("dependent_id")), ids.contains(pl.col("head_id")))
        .with_columns(pl.col("noun").str.to_lowercase(), light=light)
    )
    if inside.is_empty():
        raise InputError(f"{path} marks no idiom or light verb construction of a verb with a noun.")
    # The shortest marked use is the one that is cited.
    entries = inside.sort(ids.len(), maintain_order=True).group_by(
        "pattern", "prep", "noun", "verb", maintain_order=True
    )
    words = pl.col("forms").list.join(" ").str.to_lowercase().first()
    return entries.agg(
        entry=words,
        source=pl.col("lemmas").list.join(" ").first(),
        words=words,
        lexicon_class=pl.when(pl.mean("light") >= 0.5)
        .then(pl.lit("light verb"))
        .otherwise(pl.lit("idiom")),
        lemma=pl.first("noun"),
        inflects=True,
        modifiers=pl.lit(""),
        other_parts=pl.lit(0, pl.Int64),
    )

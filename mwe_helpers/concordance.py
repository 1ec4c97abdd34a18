"""The sentences in which occurrences stand."""

import polars as pl

from .corpus import Corpus

PLACE = ["shard", "sentence"]


def words(corpus: Corpus, places: pl.DataFrame) -> pl.DataFrame:
    """The tokens of the sentences at these places. Only the shards that hold one are read."""
    wanted = places.select(PLACE).unique()
    parts = [
        corpus.shard(shard).join(wanted, on=PLACE, how="semi", maintain_order="left")
        for shard in wanted["shard"].unique().sort().to_list() or [0]
    ]
    return pl.concat(parts)


def detokenise(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(r" ([.,;:!?)\]]+)( |$)", "$1$2").str.replace_all(r"([(\[]) ", "$1")


def sentences(corpus: Corpus, places: pl.DataFrame) -> pl.DataFrame:
    """Add the `text`, `file` and `line` of each place's sentence."""
    texts = [
        words(corpus, part)
        .group_by(PLACE)
        .agg(pl.first("file", "line"), text=pl.col("form").str.join(" "))
        for part in places.partition_by("shard") or [places]
    ]
    found = pl.concat(texts).with_columns(text=detokenise(pl.col("text")))
    return places.join(found, on=PLACE, how="left", maintain_order="left")

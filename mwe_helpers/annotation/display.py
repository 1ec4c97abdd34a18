"""Marks as a table for a reader."""

import pandas as pd
import polars as pl

from ..corpus import Corpus, gold
from ..patterns import concordance


def table(corpus: Corpus, marks: pl.DataFrame) -> pd.DataFrame:
    """The marks with their `words`, and their sentence's `text`, `file` and `line`."""
    parts = [
        gold.spelt(part, corpus.shard(part["shard"][0] if len(part) else 0), "form")
        for part in marks.partition_by("shard") or [marks]
    ]
    spelt = pl.concat(parts).with_columns(words=pl.col("forms").list.join(" ")).drop("forms")
    first = ["expression", "category", "words", "text", "idiomatic"]
    return concordance.sentences(corpus, spelt).select(*first, pl.exclude(first)).to_pandas()

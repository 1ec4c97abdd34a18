"""The token table that every reader gives."""

import polars as pl

# `row` is the token's line within its shard, from 0. `relation` is the treebank's own label.
SCHEMA = pl.Schema(
    {
        "row": pl.UInt32,
        "sentence": pl.UInt32,
        "id": pl.Int32,
        "form": pl.String,
        "lemma": pl.String,
        "upos": pl.String,
        "xpos": pl.String,
        "feats": pl.String,
        "head": pl.Int32,
        "deprel": pl.String,
        "relation": pl.String,
        "mwe": pl.String,
    }
)


def conform(words: pl.DataFrame) -> pl.DataFrame:
    """Number the sentences, and fill in the columns that a format does not have."""
    defaults = {
        "sentence": (pl.col("id") == 1).cum_sum() - 1,
        "relation": pl.col("deprel"),
    }
    return words.select(
        (pl.col(name) if name in words.columns else defaults.get(name, pl.repeat("_", pl.len())))
        .cast(dtype)
        .alias(name)
        for name, dtype in SCHEMA.items()
    )

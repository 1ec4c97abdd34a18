"""Read the expressions that a CUPT file marks."""

import polars as pl

from ..runtime.errors import InputError
from . import Corpus

PLACE = ["shard", "sentence"]
CODES = r"^(\*|_|\d{1,4}(:[^\s:;]+)?(;\d{1,4}(:[^\s:;]+)?)*)$"
MAX_WORDS = 3_000_000


def marks(tokens: pl.DataFrame) -> pl.DataFrame:
    """The marks in a token table's MWE column, with their `lemmas`."""
    codes = tokens.filter(~pl.col("mwe").is_in(["*", "_"]))
    _refuse(codes.filter(~pl.col("mwe").str.contains(CODES)), "{mwe!r:.40} is no MWE code")
    split = pl.col("mwe").str.split_exact(":", 1).struct.rename_fields(["number", "category"])
    found = (
        codes.with_columns(pl.col("mwe").str.split(";"))
        .explode("mwe")
        .with_columns(split.struct.unnest())
        .group_by(*PLACE, "number", maintain_order=True)
        .agg(
            pl.first("file", "line"),
            pl.col("category").drop_nulls().first(),
            ids="id",
            lemmas="lemma",
        )
    )
    _refuse(found.filter(pl.col("category").is_null()), "expression {number} has no category")
    found = found.filter(pl.col("category") != "NotMWE")
    return found.select(*PLACE, "ids", "category", "lemmas").unique(
        [*PLACE, "ids"], keep="first", maintain_order=True
    )


def _refuse(wrong: pl.DataFrame, cause: str) -> None:
    if len(wrong):
        raise InputError(f"{{file}}, line {{line}}: {cause}".format(**wrong.row(0, named=True)))


def as_one_shard(tokens: pl.DataFrame) -> pl.DataFrame:
    sentence = (pl.col("id") == 1).cum_sum() - 1
    return tokens.with_columns(shard=pl.lit(0, pl.UInt32), sentence=sentence.cast(pl.UInt32))


def is_annotated(tokens: pl.DataFrame) -> pl.Expr:
    """A sentence of only `_` was not annotated, unless the file writes `_` for `*` throughout."""
    return (pl.col("mwe") != "_").any().over("sentence") | (not (tokens["mwe"] == "*").any())


def spelt(marks: pl.DataFrame, tokens: pl.DataFrame, column: str) -> pl.DataFrame:
    """Add the forms or lemmas of each mark's words, from one shard's tokens."""
    words = marks.select("sentence", id="ids").with_row_index().explode("id")
    words = words.join(tokens, on=["sentence", "id"], maintain_order="left")
    lists = words.group_by("index", maintain_order=True).agg(column)[column]
    return marks.with_columns(lists.alias(f"{column}s"))


def annotated(corpus: Corpus) -> pl.DataFrame:
    """The tokens of the sentences that were annotated, as one shard."""
    if corpus.size > MAX_WORDS:
        raise InputError(f"{corpus.files[0]}: annotated data is limited to {MAX_WORDS:,} words")
    tokens = as_one_shard(pl.concat(corpus.shards()))
    if marks(tokens).is_empty():
        raise InputError(f"{corpus.files[0]} marks no expression in a PARSEME:MWE column")
    return as_one_shard(tokens.filter(is_annotated(tokens)))

"""The comments that PARSEME's validator wants of a sentence: its text, and one unique id.

Tables have a row for each `line`, with its `sentence` and its `row` in the shard.
"""

import polars as pl

LINE = pl.col("line")
SOURCE = r"^# source_sent_id\s*=\s*\S+\s+\S+\s+\S+$"
ID = r"^\s*#\s*(?:source_)?sent_id\s*=\s*(\S.*?)\s*$"
# The validator makes a sent_id out of the source_sent_id, and refuses a second one.
RESERVED = r"^\s*#\s*((?:source_)?sent_id|metadata\s*=)"


def complete(
    comments: pl.DataFrame, nodes: pl.DataFrame, columns: tuple[str, ...], shard: int
) -> pl.DataFrame:
    """The comments in their order, with what they lacked. An id's line has a `spare` id."""
    sentences = nodes.filter(id=1).select("sentence", "row")
    spare = pl.format("s{}-{}", shard + 1, pl.col("sentence") + 1)
    # A sentence's id is its source_sent_id, or else its sent_id, or else its place.
    given = comments.with_columns(valid=LINE.str.contains(SOURCE)).filter(LINE.str.contains(ID))
    given = given.sort(~pl.col("valid"), "row").unique("sentence", keep="first")
    prefix = pl.lit("# source_sent_id = . . ")
    rewritten = prefix + LINE.str.extract(ID).str.replace_all(r"\s", "_")
    ids = [
        given.with_columns(pl.when("valid").then(LINE).otherwise(rewritten), spare=spare),
        sentences.join(given, on="sentence", how="anti").with_columns(
            line=prefix + spare, spare=spare
        ),
    ]
    others = comments.join(given, on="row", how="anti").with_columns(
        LINE.str.replace(RESERVED, "# original_$1")
    )
    texts = others.filter(LINE.str.contains(r"^#\s*text\s*="))
    untold = sentences.join(texts, on="sentence", how="anti")
    added = untold.join(_texts(nodes.join(untold, on="sentence", how="semi"), columns), "sentence")
    return pl.concat([others, *ids, added], how="diagonal").sort("row", maintain_order=True)


def _texts(nodes: pl.DataFrame, columns: tuple[str, ...]) -> pl.DataFrame:
    """Text as UD defines it: a range stands for its words, and SpaceAfter=No joins two tokens."""
    cells = nodes.sort("row").with_columns(cells=LINE.str.split("\t"))
    number, form = (pl.col("cells").list.get(columns.index(name)) for name in ("id", "form"))
    range_end = number.str.extract(r"-(\d+)").cast(pl.Int64, strict=False)
    in_range = pl.col("id") <= range_end.forward_fill().over("sentence").fill_null(0)
    joined = LINE.str.contains(r"[\t|]SpaceAfter=No([\t|]|$)")
    return (
        cells.filter(range_end.is_not_null() | ~in_range)
        .select("sentence", line=pl.when(joined).then(form).otherwise(form + " "))
        .group_by("sentence")
        .agg(LINE.str.join(""))
        .with_columns(line="# text = " + LINE.str.strip_chars())
    )


class SentenceIds:
    """The ids that one file has used so far, as hashes."""

    def __init__(self) -> None:
        self.used = pl.Series(dtype=pl.UInt64)

    def distinct(self, comments: pl.DataFrame) -> pl.DataFrame:
        """Lengthen each id that was used before by its spare one."""
        rows = comments["spare"].is_not_null().arg_true()
        ids, spares = comments["line"].gather(rows), comments["spare"].gather(rows)
        keys = _keys(ids)
        earlier = self.used.filter(self.used.is_in(keys.implode()))
        is_new = keys.is_first_distinct() & ~keys.is_in(earlier.implode())
        ids = ids.zip_with(is_new, ids + "-" + spares)
        self.used.append(_keys(ids))
        return comments.select("sentence", line=comments["line"].scatter(rows, ids))


def _keys(ids: pl.Series) -> pl.Series:
    """The validator compares ids without their spaces and slashes."""
    return ids.str.replace_all(r"[\s/]", "").hash()

"""Write a corpus with its marks as CUPT, a shard at a time."""

import codecs
import gzip
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from .. import cache, workers
from ..corpus import Corpus, files
from ..errors import InputError

MWE = "parseme:mwe"
SUFFIXES = (".cupt", ".cupt.gz")
HEADER = r"^#\s*global\.columns\s*="


@dataclass(frozen=True)
class _Piece:
    """A shard's lines. A shard is cut at a word, so its first comments end the shard before."""

    number: int
    shard: files.Shard
    before: bytes  # those comments
    end: int  # where the next shard's start


def check(out: Path, inputs: Iterable[Path]) -> None:
    if not out.name.lower().endswith(SUFFIXES):
        raise InputError(f"{out}: the name must end in {' or '.join(SUFFIXES)}")
    if out.exists() and any(file.exists() and out.samefile(file) for file in inputs):
        raise InputError(f"{out} is one of the inputs. Give --out another name")


def _columns(shard: files.Shard) -> tuple[str, ...]:
    return tuple(name for name in shard.columns if name != MWE) or files.CONLLU_COLUMNS


def _pieces(corpus: Corpus) -> Iterator[_Piece]:
    before, columns = b"", None
    for number, shard in enumerate(files.shards(corpus.files, corpus.encoding)):
        if (columns := columns or _columns(shard)) != _columns(shard):
            raise shard.error(
                0, "its columns are not those of the files before it. Annotate it apart"
            )
        data, end = shard.data, len(shard.data)
        while shard.format == "conllu" and end:
            start = data.rfind(b"\n", 0, end - 1) + 1
            if not re.match(rb"(\xef\xbb\xbf)?(#|1-\d+\t|0\.\d+\t)", data[start:end]):
                break
            end = start
        yield _Piece(number, shard, before, end)
        before = data[end:]


def codes(marks: pl.DataFrame) -> pl.DataFrame:
    """The MWE column's `code` for each marked word. The marks are in the order of the text."""
    number = pl.int_range(1, pl.len() + 1).over("sentence").cast(pl.String)
    words = marks.select(
        "sentence", "category", number=number, first=pl.col("ids").list.first(), id="ids"
    )
    opening = pl.when(pl.col("id") == pl.col("first")).then(":" + pl.col("category"))
    code = pl.concat_str("number", opening, ignore_nulls=True).alias("code")
    return (
        words.explode("id")
        .select("sentence", "id", code)
        .group_by("sentence", "id")
        .agg(pl.col("code").str.join(";"))
    )


def _own_lines(piece: _Piece) -> pl.Series:
    data = piece.before + piece.shard.data[: piece.end]
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if codecs.BOM_UTF8[:1] in data:
        data = re.sub(rb"(?m)^\xef\xbb\xbf", b"", data)
    return pl.Series([data]).cast(pl.String).str.split("\n").explode()


def _render(piece: _Piece, corpus: Corpus, marks: pl.DataFrame) -> bytes:
    shard, path = piece.shard, corpus.stored[piece.number].path
    if shard.format == "conllu":
        tokens = pl.read_parquet(path, columns=["row", "sentence", "id"], glob=False)
        lines = _own_lines(piece)
        rows = tokens["row"].to_numpy().astype(np.intp) + piece.before.count(b"\n")
    else:
        tokens = pl.read_parquet(path, glob=False)
        cells = pl.col(*files.CONLLU_COLUMNS[:8]).cast(pl.String).replace("", "_").fill_null("_")
        cells = cells.str.replace_all(r"\s+", " ")
        lines = tokens.select(pl.concat_str(cells, pl.lit("_\t_"), separator="\t")).to_series()
        rows = np.arange(len(tokens))
    if tokens.is_empty():
        return b""
    starts = np.flatnonzero(tokens["id"].to_numpy() == 1)

    # Comments and ranges belong with the next word, and an empty node with the one before it.
    is_word = np.zeros(len(lines), bool)
    is_word[rows] = True
    others = lines.to_frame("line").with_row_index("row").filter(~is_word)
    others = others.filter(~pl.col("line").str.contains(rf"^\s*$|{HEADER}"))
    others = others.with_columns(comment=pl.col("line").str.contains(r"^\s*#"))
    trails = others["line"].str.contains(r"^[1-9]\d*\.\d+\t").to_numpy()
    neighbour = np.minimum(np.searchsorted(rows, others["row"].to_numpy()) - trails, len(rows) - 1)
    others = others.with_columns(sentence=tokens["sentence"].gather(neighbour))
    comments, nodes = others.filter("comment"), others.filter(~pl.col("comment"))

    if MWE in shard.columns:
        place = shard.columns.index(MWE)
        column = (
            r"()\t[^\t]*$"
            if place == len(shard.columns) - 1
            else rf"^((?:[^\t]*\t){{{place}}})[^\t]*\t"
        )
        lines = lines.str.replace(column, "$1").scatter(comments["row"], comments["line"])
    marked = codes(marks)
    ending = pl.repeat("\t*", len(lines), eager=True).scatter(comments["row"], "")
    ending.scatter(
        rows[starts[marked["sentence"]] + marked["id"].to_numpy() - 1], "\t" + marked["code"]
    )

    kept = is_word.copy()
    kept[others["row"]] = True
    first, last = rows[starts], rows[np.append(starts[1:], len(rows)) - 1]
    np.minimum.at(first, nodes["sentence"].to_numpy(), nodes["row"].to_numpy())
    np.maximum.at(last, others["sentence"].to_numpy(), others["row"].to_numpy())
    ending.scatter(last, ending.gather(last) + "\n")
    lines.scatter(first, _missing_comments(piece, path, comments, starts) + lines.gather(first))
    text = io.BytesIO()
    pl.DataFrame({"line": lines + ending}).filter(kept).write_csv(
        text, include_header=False, quote_style="never"
    )
    return text.getvalue()


def _missing_comments(
    piece: _Piece, path: Path, comments: pl.DataFrame, starts: np.ndarray
) -> pl.Series:
    """For each sentence, those of the two comments that CUPT requires which it does not have."""
    table = pl.DataFrame({"sentence": pl.arange(len(starts), dtype=pl.UInt32, eager=True)})
    for name in ("source_sent_id", "sent_id", "text"):
        value = pl.col("line").str.extract(rf"^#\s*{name}\s*=\s*(.?\S*)").alias(name)
        given = comments.select("sentence", value).drop_nulls().unique("sentence", keep="first")
        table = table.join(given, on="sentence", how="left", maintain_order="left")
    text = pl.lit("")
    if table["text"].has_nulls():
        forms = pl.read_parquet(path, columns=["sentence", "form"], glob=False)
        joined = forms.group_by("sentence", maintain_order=True).agg(pl.col("form").str.join(" "))
        spelt = "# text = " + joined["form"].str.replace_all(r"\s+", " ") + "\n"
        text = pl.when(pl.col("text").is_null()).then(spelt).otherwise(text)
    own = pl.format(f"s{piece.number + 1}-{{}}", pl.col("sentence") + 1)
    name = pl.format(
        "# source_sent_id = . . {}\n", pl.coalesce(pl.col("sent_id").replace("", None), own)
    )
    source = pl.when(pl.col("source_sent_id").is_null()).then(name).otherwise(pl.lit(""))
    return table.select(source + text).to_series()


def write(corpus: Corpus, marks: pl.DataFrame, out: Path) -> None:
    """Write the corpus with these marks in its last column. A failure leaves an earlier file whole."""
    by_shard = marks.partition_by("shard", as_dict=True)

    def render(piece: _Piece) -> tuple[bytes, bytes]:
        header = f"# global.columns = {' '.join([*_columns(piece.shard), MWE]).upper()}\n"
        own = by_shard.get((piece.number,), marks.clear())
        return b"" if piece.number else header.encode(), _render(piece, corpus, own)

    with cache.atomic(out) as draft, draft.open("wb") as plain:
        packed = out.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 3, plain, mtime=0) if packed else plain as file:
            for parts in workers.ordered_map(render, _pieces(corpus), lambda _: False):
                file.writelines(parts)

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

from ..corpus import Corpus, files
from ..runtime import cache, workers
from ..runtime.errors import InputError
from ..tables import export

MWE = "parseme:mwe"
SUFFIXES = (".cupt", ".cupt.gz")
HEADER = r"^#\s*global\.columns"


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
    export.spare(inputs, out)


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


def _codes(marks: pl.DataFrame) -> pl.DataFrame:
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
    data = b"".join([b"line\n", piece.before, memoryview(piece.shard.data)[: piece.end]])
    if codecs.BOM_UTF8[:1] in data:
        data = re.sub(rb"(?m)^\xef\xbb\xbf", b"", data)
    # With a separator that the text lacks, each line is one cell.
    separator = next(chr(code) for code in range(31, 13, -1) if bytes([code]) not in data)
    return pl.read_csv(data, separator=separator, quote_char=None, infer_schema=False)["line"]


def _without_column(lines: pl.Series, columns: tuple[str, ...]) -> pl.Series:
    """The lines without their MWE column. Most end in a star, which needs no regular expression."""
    if columns[-1] != MWE:
        return lines.str.replace(rf"^((?:[^\t]*\t){{{columns.index(MWE)}}})[^\t]*\t", "$1")
    rest = (~lines.str.ends_with("\t*")).arg_true()
    return lines.str.strip_suffix("\t*").scatter(rest, lines[rest].str.replace(r"\t[^\t]*$", ""))


def _other_lines(lines: pl.Series, rows: np.ndarray, sentences: pl.Series) -> pl.DataFrame:
    """Comments and ranges, with the next word's sentence, and empty nodes, with the last word's."""
    other = np.ones(len(lines), bool)
    other[rows] = False
    table = pl.DataFrame({"row": np.flatnonzero(other), "line": lines.filter(other)}).drop_nulls()
    start = pl.col("line").str.strip_chars_start().str.head(24)
    table = table.with_columns(start=start).filter(~pl.col("start").str.contains(f"^$|{HEADER}"))
    trails = table["start"].str.contains(r"^[1-9][0-9]*\.[0-9]+\t").to_numpy()
    word = np.minimum(np.searchsorted(rows, table["row"].to_numpy()) - trails, len(rows) - 1)
    comment = pl.col("start").str.starts_with("#")
    return table.with_columns(sentence=sentences.gather(word), comment=comment)


def _missing_comments(number: int, path: Path, comments: pl.DataFrame, size: int) -> pl.Series:
    """For each sentence, those of the two comments that CUPT requires which it does not have."""

    def named(name: str) -> pl.DataFrame:
        return comments.filter(pl.col("start").str.contains(rf"^# *{name} *="))

    def unless(name: str, added: pl.Series) -> pl.Series:
        return added.scatter(named(name)["sentence"], "")

    given = named("sent_id")
    own = given["line"].str.splitn("=", 2).struct[1].str.strip_chars().str.replace_all(r"\s", "_")
    ids = f"s{number + 1}-" + pl.arange(1, size + 1, eager=True).cast(pl.String)
    ids.scatter(given["sentence"].filter(own != ""), own.filter(own != ""))
    added = unless("source_sent_id", "# source_sent_id = . . " + ids + "\n")
    if named("text")["sentence"].n_unique() == size:
        return added
    forms = pl.read_parquet(path, columns=["sentence", "form"], glob=False)
    texts = forms.group_by("sentence", maintain_order=True).agg(pl.col("form").str.join(" "))
    return added + unless("text", "# text = " + texts["form"].str.replace_all("\n", " ") + "\n")


def _render(piece: _Piece, path: Path, marks: pl.DataFrame) -> bytes:
    """The shard as CUPT. `path` has its token table."""
    shard = piece.shard
    if shard.format == "conllu":
        tokens = pl.read_parquet(path, columns=["row", "sentence", "id"], glob=False)
        lines = _own_lines(piece)
        rows = tokens["row"].to_numpy().astype(np.intp) + piece.before.count(b"\n")
    else:
        tokens = pl.read_parquet(path, glob=False)
        cells = pl.col(*files.CONLLU_COLUMNS[:8]).cast(pl.String).fill_null("")
        cells = cells.str.replace_all(r"[\t\r\n]", " ").str.replace("^$", "_")
        lines = tokens.select(pl.concat_str(cells, pl.lit("_\t_"), separator="\t")).to_series()
        rows = np.arange(len(tokens))
    if tokens.is_empty():
        return b""
    starts = np.flatnonzero(tokens["id"].to_numpy() == 1)
    others = _other_lines(lines, rows, tokens["sentence"])
    comments, nodes = others.filter("comment"), others.filter(~pl.col("comment"))
    if MWE in shard.columns:
        lines = _without_column(lines, shard.columns).scatter(comments["row"], comments["line"])

    marked = _codes(marks)
    at = rows[starts[marked["sentence"].to_numpy()] + marked["id"].to_numpy() - 1]
    ending = pl.repeat("\t*", len(lines), eager=True).scatter(comments["row"], "")
    ending.scatter(at, "\t" + marked["code"])
    first, last = rows[starts], rows[np.append(starts[1:], len(rows)) - 1]
    np.minimum.at(first, nodes["sentence"].to_numpy(), nodes["row"].to_numpy())
    np.maximum.at(last, others["sentence"].to_numpy(), others["row"].to_numpy())
    ending.scatter(last, ending.gather(last) + "\n")
    added = _missing_comments(piece.number, path, comments, len(starts))
    lines.scatter(first, added + lines.gather(first))

    kept = np.zeros(len(lines), bool)
    kept[rows] = kept[others["row"].to_numpy()] = True
    text = io.BytesIO()
    whole = (lines.filter(kept) + ending.filter(kept)).to_frame()
    whole.write_csv(text, include_header=False, quote_style="never")
    return text.getvalue()


def write(corpus: Corpus, marks: pl.DataFrame, out: Path) -> None:
    """Write the corpus with the marks as its last column. A failure leaves an old file whole."""
    stored = corpus.stored
    by_shard = marks.partition_by("shard", as_dict=True)

    def render(piece: _Piece) -> tuple[bytes, bytes]:
        header = f"# global.columns = {' '.join([*_columns(piece.shard), MWE]).upper()}\n"
        own = by_shard.get((piece.number,), marks.clear())
        return b"" if piece.number else header.encode(), _render(
            piece, stored[piece.number].path, own
        )

    with cache.atomic(out) as draft, draft.open("wb") as plain:
        packed = out.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 3, plain, mtime=0) if packed else plain as file:
            for parts in workers.ordered_map(render, _pieces(corpus)):
                file.writelines(parts)

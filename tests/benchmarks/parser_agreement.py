"""How far occurrences from spaCy's parses agree with those from gold trees of the same sentences.

Usage: python tests/benchmarks/parser_agreement.py FOLDER_WITH_UD_DEV_FILES
"""

import re
import sys
import tempfile
from pathlib import Path

import polars as pl

from mwe_helpers import corpus
from mwe_helpers.patterns import KEY, occurrences


def found(source, unit):
    """Occurrences, counted by key and by the gold sentence that they are in."""
    text = corpus.load(source)
    tokens = pl.concat(text.shards()).with_columns(unit=unit)
    units = tokens.group_by("shard", "sentence").agg(pl.col("unit").first())
    return (
        occurrences(text)
        .collect()
        .join(units, on=["shard", "sentence"])
        .group_by("unit", *KEY)
        .len()
    )


def compare(files):
    sentences = [
        s for file in files for s in re.findall("(?m)^# text = (.*)", file.read_text("utf-8"))
    ]
    gold = found(files, (pl.col("id") == 1).cum_sum().cast(pl.Int64))
    with tempfile.TemporaryDirectory() as folder:
        (raw := Path(folder, "sentences.txt")).write_text("\n".join(sentences), "utf-8")
        parsed = found(raw, pl.col("line"))
    return gold.join(parsed, on=["unit", *KEY], how="full", coalesce=True).fill_null(0)


if __name__ == "__main__":
    both = compare(sorted(Path(sys.argv[1]).glob("*-dev.conllu")))
    shared = pl.min_horizontal("len", "len_right").sum()
    print(
        both.group_by("pattern")
        .agg(
            gold=pl.sum("len"),
            precision=shared / pl.sum("len_right"),
            recall=shared / pl.sum("len"),
        )
        .sort("pattern")
    )

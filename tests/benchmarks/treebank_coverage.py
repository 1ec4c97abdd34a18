"""How many of the annotated light verb constructions and idioms with a noun are an occurrence.

Usage: python tests/benchmarks/treebank_coverage.py FOLDER_WITH_CUPT_FILES

A file's name begins with its language code, as in `hi-train.cupt.gz`. An expression counts if one
V_PP or V_NP occurrence has both its verb and its noun among the expression's words.
"""

import re
import sys
from pathlib import Path

import polars as pl

from mwe_helpers import corpus
from mwe_helpers.corpus import gold
from mwe_helpers.patterns import occurrences

print("| File | LVC and VID with a noun | Found | Share | All occurrences |")
print("| --- | --- | --- | --- | --- |")
for file in sorted(Path(sys.argv[1]).glob("*.cupt*")):
    text = corpus.load(file, re.split(r"[\W_]", file.name)[0])
    tokens = pl.concat(text.shards())
    nouns = tokens.filter(upos="NOUN").select(*gold.PLACE, "id")
    marks = gold.marks(tokens).filter(pl.col("category").str.contains("^(LVC|VID)"))
    marks = (
        marks.with_row_index()
        .join(nouns, on=gold.PLACE)
        .filter(pl.col("ids").list.contains(pl.col("id")))
    )
    found = occurrences(text).filter(pl.col("pattern").is_in(["V_PP", "V_NP"])).collect()
    ids = pl.col("ids").list
    inside = ids.contains(pl.col("head_id")) & ids.contains(pl.col("dependent_id"))
    hits = marks.join(found, on=gold.PLACE).filter(inside)["index"].n_unique()
    total = marks["index"].n_unique()
    print(f"| {file.name} | {total} | {hits} | {hits / max(total, 1):.0%} | {len(found):,} |")

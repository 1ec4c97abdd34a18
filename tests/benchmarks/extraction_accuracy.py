"""The extractor against model-labelled verdicts on a random sample of gold UD sentences.

Usage: python tests/benchmarks/extraction_accuracy.py FOLDER_WITH_UD_DEV_FILES

`extraction_verdicts.csv` names each sentence by the line of its first word. Its lemmas come from
UD Dutch Alpino and LassySmall (Bouma, van Noord and others; CC BY-SA 4.0).
"""

import csv
import sys
from collections import Counter
from pathlib import Path

import polars as pl

from mwe_helpers import corpus
from mwe_helpers.patterns import occurrences

with Path(__file__).with_name("extraction_verdicts.csv").open(encoding="utf-8") as file:
    verdicts = list(csv.reader(file))[1:]
sampled = {(name, line) for name, line, *_ in verdicts}

text = corpus.load(sorted(Path(sys.argv[1]).glob("*-dev.conllu")))
starts = pl.concat(text.shards()).filter(id=1).select("shard", "sentence", "file", "line")
rows = occurrences(text).collect().join(starts, on=["shard", "sentence"])
found = Counter(
    (Path(path).name, str(line), *key)
    for path, line, *key in rows.select("file", "line", "prep", "noun", "verb").rows()
    if (Path(path).name, str(line)) in sampled
)
for standard, true in (
    ("what the gold trees hold", {"right", "missed"}),
    ("what the sentences hold", {"right", "missed", "not in the tree"}),
):
    expected = Counter(tuple(row[:-1]) for row in verdicts if row[-1] in true)
    hits = (found & expected).total()
    print(
        f"{standard}: precision {hits}/{found.total()} = {hits / found.total():.3f}, "
        f"recall {hits}/{expected.total()} = {hits / expected.total():.3f}"
    )

"""The extractor against model-labelled verdicts on a random sample of gold UD sentences.

Usage: python tests/benchmarks/extraction_accuracy.py FOLDER_WITH_UD_DEV_FILES [--verdicts FILE]

`extraction_verdicts.csv` names each sentence by the line of its first word. Its lemmas come from
UD Dutch Alpino and LassySmall (Bouma, van Noord and others; CC BY-SA 4.0).
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

import polars as pl

from mwe_helpers import corpus
from mwe_helpers.patterns import occurrences

VERDICTS = Path(__file__).with_name("extraction_verdicts.csv")
JUDGED_PATTERNS = ["V_PP", "V_NP"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--verdicts", type=Path, default=VERDICTS)
arguments = parser.parse_args()

with arguments.verdicts.open(encoding="utf-8") as file:
    verdicts = list(csv.reader(file))[1:]
sampled = {(name, line) for name, line, *_ in verdicts}

text = corpus.load(sorted(arguments.folder.glob("*-dev.conllu")))
starts = pl.concat(text.shards()).filter(id=1).select("shard", "sentence", "file", "line")
rows = occurrences(text).filter(pl.col("pattern").is_in(JUDGED_PATTERNS)).collect()
rows = rows.join(starts, on=["shard", "sentence"])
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

"""Time and peak memory of the meaning features, at the default corpus's size and at ten times it.

    python tests/benchmarks/lsa.py [TIMES ...]

The larger input is generated, for load only: copies of the default corpus's trees, in which most
content words change places and rare ones are respelt. So the vocabulary, the candidates and the
filled cells all grow. Each size has an empty cache and a process of its own. Reading and
extraction come first, in another process, and are not timed.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

from mwe_helpers.study import Study

RARE = 20  # occurrences
SPELLINGS = 4  # of each rare word: ten times the text has about √10 times the vocabulary
MOVED = 0.7


def varied(tokens, copy):
    random = np.random.default_rng(copy)
    source = np.arange(len(tokens))
    for word_class in "NOUN", "PROPN", "VERB", "ADJ":
        chosen = (tokens["upos"] == word_class).to_numpy() & (random.random(len(tokens)) < MOVED)
        source[chosen] = random.permutation(source[chosen])
    suffix = pl.lit("x").repeat_by(pl.col("lemma").hash(copy) % SPELLINGS).list.join("")
    suffix = pl.when(pl.len().over("lemma") < RARE).then(suffix).otherwise(pl.lit(""))
    moved = tokens.with_columns(tokens.select("form", "lemma")[source])
    return moved.with_columns(pl.col("form", "lemma") + suffix)


def write_conllu(tokens, file):
    start = pl.when(pl.col("id") == 1).then(pl.lit("\n")).otherwise(pl.lit(""))
    fields = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", pl.lit("_\t_")]
    lines = tokens.select(start + pl.concat_str(fields, separator="\t"))
    lines.write_csv(file, include_header=False, quote_style="never")


def measure(*files):
    study = Study(list(files))
    tokens, candidates = study.text.size, len(study.candidates)
    start = time.perf_counter()
    scored = study.meaning["lsa_verb"].count()
    cold = time.perf_counter() - start
    # Unlike getrusage, this Linux figure does not inherit the parent's peak.
    peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    counts = study.space.counts
    del study.__dict__["meaning"], study.__dict__["space"]
    start = time.perf_counter()
    assert study.meaning["lsa_verb"].count() == scored
    warm = time.perf_counter() - start
    print(tokens, len(counts.words), candidates, scored, counts.matrix().nnz, cold, warm, peak)


def prepare(*files):
    study = Study(list(files))
    assert study.text.size and len(study.counts)


def main(sizes):
    tokens = pl.concat(Study().text.shards())
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"generated-{copy}.conllu") for copy in range(max(sizes))]
        for copy, file in enumerate(files):
            write_conllu(varied(tokens, copy) if copy else tokens, file)
        for size in sizes:
            environment = os.environ | {"MWE_CACHE": str(Path(folder, f"cache-{size}"))}
            for step in "--prepare", "--measure":
                command = [sys.executable, __file__, step, *files[:size]]
                output = subprocess.check_output(command, env=environment)
            rows.append([float(value) for value in output.split()])
    counted = ["tokens", "words", "candidates", "scored", "cells"]
    table = pd.DataFrame(rows, columns=[*counted, "seconds", "warm_seconds", "peak_mb"])
    table["times_previous"] = table["seconds"] / table["seconds"].shift()
    print(table.astype(dict.fromkeys(counted, int)).round(2).to_string(index=False))


if __name__ == "__main__":
    steps = {"--prepare": prepare, "--measure": measure}
    if len(sys.argv) > 1 and sys.argv[1] in steps:
        steps[sys.argv[1]](*sys.argv[2:])
    else:
        main([int(times) for times in sys.argv[1:]] or [1, 10])

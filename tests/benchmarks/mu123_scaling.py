"""Time and peak memory of each mu123 method on a generated 2,000 × 60 × 20,000 table.

    python tests/benchmarks/mu123_scaling.py [CELLS ...] [--shape VERBS PREPS NOUNS]

The default is 100,000 and 1,000,000 non-empty cells. Words and counts follow Zipf's law. Each
measurement has a process of its own, whose peak memory includes Python and the input table.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from stopwatch import best_of, own_peak

from mwe_helpers.stats.triples import METHODS, mu123

VARIABLES = ["verb", "prep", "noun"]


def generated_counts(cells, sizes):
    random = np.random.default_rng(0)
    weights = [1 / np.arange(1, size + 1) for size in sizes]
    draws = [random.choice(len(w), 4 * cells, p=w / w.sum()) for w in weights]
    for draw, size in zip(draws, sizes, strict=True):
        draw[:size] = np.arange(size)  # Every level occurs.
    keys = pd.unique(np.ravel_multi_index(draws, sizes))[:cells]
    assert len(keys) == cells
    levels = np.unravel_index(random.permutation(keys), sizes)
    words = {
        name: pd.Index([f"{name}{number}" for number in range(size)])[level]
        for name, size, level in zip(VARIABLES, sizes, levels, strict=True)
    }
    return pd.DataFrame(words | {"freq": np.minimum(random.zipf(2, cells), 100_000)})


def measure(file, method):
    counts = pd.read_parquet(file)
    seconds, _ = best_of(1 if method == "penalised" else 7, lambda: mu123(counts, method))
    print(seconds, own_peak())


def main(sizes, shape):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "counts.parquet")
        for cells in sizes:
            generated_counts(cells, shape).to_parquet(file)
            for method in METHODS:
                output = subprocess.check_output([sys.executable, __file__, "--one", file, method])
                rows.append((method, cells, *map(float, output.split())))
    table = pd.DataFrame(rows, columns=["method", "cells", "seconds", "peak_mb"])
    table["times_previous"] = table.seconds / table.groupby("method").seconds.shift()
    print(table.sort_values(["method", "cells"]).round(3).to_string(index=False))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        measure(*sys.argv[2:])
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("sizes", nargs="*", type=int, default=[100_000, 1_000_000])
        parser.add_argument("--shape", nargs=3, type=int, default=[2_000, 60, 20_000])
        main(**vars(parser.parse_args()))

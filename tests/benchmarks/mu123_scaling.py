"""Time and peak memory of each mu123 method on a generated 2,000 × 60 × 20,000 table.

    python tests/benchmarks/mu123_scaling.py [CELLS ...]

The default is 100,000 and 1,000,000 non-empty cells. Words and counts follow Zipf's law. Each
measurement has a process of its own, whose peak memory includes Python and the input table.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from mwe_helpers.stats.triples import METHODS, mu123

SHAPE = {"verb": 2_000, "prep": 60, "noun": 20_000}


def generated_counts(cells):
    random = np.random.default_rng(0)
    sizes = list(SHAPE.values())
    weights = [1 / np.arange(1, size + 1) for size in sizes]
    draws = [random.choice(len(w), 4 * cells, p=w / w.sum()) for w in weights]
    for draw, size in zip(draws, sizes, strict=True):
        draw[:size] = np.arange(size)  # Every level occurs.
    keys = pd.unique(np.ravel_multi_index(draws, sizes))[:cells]
    assert len(keys) == cells
    levels = np.unravel_index(random.permutation(keys), sizes)
    words = {
        name: pd.Index([f"{name}{number}" for number in range(size)])[level]
        for (name, size), level in zip(SHAPE.items(), levels, strict=True)
    }
    return pd.DataFrame(words | {"freq": np.minimum(random.zipf(2, cells), 100_000)})


def measure(file, method):
    counts = pd.read_parquet(file)
    times = []
    for _ in range(1 if method == "penalised" else 7):
        start = time.perf_counter()
        mu123(counts, method)
        times.append(time.perf_counter() - start)
    # Unlike getrusage, this Linux figure does not inherit the parent's peak.
    peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    print(min(times), int(peak) / 1024)


def main(sizes):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "counts.parquet")
        for cells in sizes:
            generated_counts(cells).to_parquet(file)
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
        main([int(cells) for cells in sys.argv[1:]] or [100_000, 1_000_000])

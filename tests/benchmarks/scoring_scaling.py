"""Time and memory of scoring generated candidates: load only, the values mean nothing.

python tests/benchmarks/scoring_scaling.py [CANDIDATES]
"""

import os
import resource
import sys
import tempfile
import time

import numpy as np
import pandas as pd

from mwe_helpers import language
from mwe_helpers.models.scoring import score
from mwe_helpers.stats import ranking

MEASURES = 100


def generated(size):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(size, MEASURES))).add_prefix("measure_")
    for word, kinds in (("prep", 30), ("noun", size // 10), ("verb", 3000)):
        table[word] = random.integers(kinds, size=size).astype(str)
    listed = table["measure_0"] + table["measure_1"] + random.normal(size=size) > 3
    return table.assign(pattern="V_PP", freq=2 + random.zipf(2, size), in_lexicon=listed)


def main(size):
    table = generated(size)
    start = time.perf_counter()
    scores = score(table, language.load("nl"))["score"]
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    area = ranking.auc(table["in_lexicon"], scores)
    print(f"{size:,} candidates: {seconds:.0f} s, {peak:.1f} GB at the peak, ROC AUC {area:.2f}")
    print(f"mean score {scores.mean():.3f}, share listed {table['in_lexicon'].mean():.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MWE_CACHE"] = folder
        main(int(sys.argv[1]) if sys.argv[1:] else 500_000)

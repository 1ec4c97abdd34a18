"""Time and peak memory of the surveyed methods that read all types, on generated counts.

python tests/benchmarks/surveyed_scaling.py [CANDIDATES ...]
"""

import resource
import sys
import time

import numpy as np
import polars as pl

from mwe_helpers.extraction import KEY
from mwe_helpers.features.affinity import margins
from mwe_helpers.surveyed import statistical, substitution
from mwe_helpers.surveyed.words import POOL

TYPES_PER_CANDIDATE = 10


def generated(size):
    """Zipfian counts, and for each noun as many substitutes as lexical fixedness tries."""
    random, draws = np.random.default_rng(0), 2 * TYPES_PER_CANDIDATE * size
    vocabulary = {"prep": 30, "noun": size // 5, "verb": size // 50}
    drawn = {
        name: (words ** random.random(draws)).astype(int) for name, words in vocabulary.items()
    }
    counts = pl.DataFrame(drawn).cast(pl.String).with_columns(pattern=pl.lit("V_PP"))
    counts = margins(counts.group_by(KEY).agg(freq=pl.len().cast(pl.Int64)))
    candidates = counts.top_k(size, by=["freq", *KEY])
    nouns = (
        candidates["noun"]
        .unique()
        .sort()
        .to_numpy()
        .repeat(substitution.FIXEDNESS_NEIGHBOURS["noun"])
    )
    similar = pl.DataFrame({"word": nouns, "substitute": random.integers(1, POOL, len(nouns))})
    return candidates.with_columns(pronominalisation=0), counts, similar


for size in map(int, sys.argv[1:] or [5_000, 50_000, 500_000]):
    candidates, counts, similar = generated(size)
    variants = substitution.variants(candidates.to_pandas(), counts, similar, "noun")
    for name, query in {
        "lexical fixedness": substitution.lexical_fixedness(variants),
        "skew divergence": statistical.skew_divergence(counts.lazy(), candidates.lazy()),
    }.items():
        start = time.process_time()
        query.collect(engine="streaming")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(
            f"{size:>7,} candidates, {len(counts):>9,} types: {name:<17} "
            f"{time.process_time() - start:5.1f} CPU s, peak so far {peak:.1f} GB"
        )

"""mwe.association beside association-measures, on 1M generated pairs and the shared measures.

    python tests/benchmarks/association_speed.py [PYTHON] [--pairs N]

PYTHON is an interpreter that has association-measures, which needs pandas<3. Words follow Zipf's
law. The best of three runs counts, and the two sets of scores are checked against each other.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from stopwatch import best_of, has_module

# Our name, theirs, and what theirs is multiplied by. Their Liddell is one direction of ΔP.
CLOSED_FORMS = {
    "log_likelihood": ("log_likelihood", 1),
    "t_score": ("t_score", 1),
    "dice": ("dice", 1),
    "pmi": ("mutual_information", np.log2(10)),
    "delta_p_1_given_2": ("liddell", 1),
}
SHARED = CLOSED_FORMS | {"conservative_log_ratio": ("conservative_log_ratio", 1)}


def generated_pairs(count):
    random = np.random.default_rng(0)
    weights = [1 / np.arange(1, size + 1) for size in (50_000, 5_000)]
    first, second = (random.choice(len(w), 4 * count, p=w / w.sum()) for w in weights)
    keys, f = np.unique(first * 5_000 + second, return_counts=True)
    f1, f2 = np.bincount(first)[keys // 5_000], np.bincount(second)[keys % 5_000]
    pairs = pd.DataFrame({"f": f, "f1": f1, "f2": f2, "N": len(first)})
    return pairs.sample(count, random_state=0, ignore_index=True)


def peer(file, *names):
    from association_measures.measures import score

    pairs = pd.DataFrame(np.load(file), columns=["f", "f1", "f2", "N"])
    seconds, scores = best_of(3, lambda: score(pairs, list(names), freq=False, digits=None))
    np.save(file, scores[list(names)].to_numpy())
    print(seconds)


def side_by_side(python, pairs, measures):
    from mwe_helpers import association

    seconds, ours = best_of(
        3, lambda: association(pairs.f, pairs.f1, pairs.f2, pairs.N, list(measures))
    )
    print(f"{len(measures)} measures of {len(ours):,} pairs: ours {seconds:.3f} s")
    if python is None:
        return
    names, scales = zip(*measures.values(), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pairs.npy")
        np.save(file, pairs.to_numpy())
        peer_seconds = float(subprocess.check_output([python, __file__, "--peer", file, *names]))
        theirs = np.load(file) * scales
    # They take upper quantiles at 1 − α/10⁶, which costs digits.
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-6)
    print(f"  association-measures {peer_seconds:.3f} s, {peer_seconds / seconds:.1f} times ours")


def main(python, pairs):
    python = python if has_module(python, "association_measures") else None
    generated = generated_pairs(pairs)
    for measures in SHARED, CLOSED_FORMS:
        side_by_side(python, generated, measures)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        peer(*sys.argv[2:])
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("python", nargs="?", default=sys.executable)
        parser.add_argument("--pairs", type=int, default=1_000_000)
        main(**vars(parser.parse_args()))

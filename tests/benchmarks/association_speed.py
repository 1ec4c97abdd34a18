"""mwe.association beside association-measures, on 1M generated pairs and the shared measures.

    python tests/benchmarks/association_speed.py PYTHON

PYTHON is an interpreter that has association-measures, which needs pandas<3. Words follow Zipf's
law. The best of three runs counts, and the two sets of scores are checked against each other.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

PAIRS = 1_000_000
# Our name, theirs, and what theirs is multiplied by. Their Liddell is one direction of ΔP.
CLOSED_FORMS = {
    "log_likelihood": ("log_likelihood", 1),
    "t_score": ("t_score", 1),
    "dice": ("dice", 1),
    "pmi": ("mutual_information", np.log2(10)),
    "delta_p_1_given_2": ("liddell", 1),
}
SHARED = CLOSED_FORMS | {"conservative_log_ratio": ("conservative_log_ratio", 1)}


def generated_pairs():
    random = np.random.default_rng(0)
    weights = [1 / np.arange(1, size + 1) for size in (50_000, 5_000)]
    first, second = (random.choice(len(w), 4 * PAIRS, p=w / w.sum()) for w in weights)
    keys, f = np.unique(first * 5_000 + second, return_counts=True)
    f1, f2 = np.bincount(first)[keys // 5_000], np.bincount(second)[keys % 5_000]
    pairs = pd.DataFrame({"f": f, "f1": f1, "f2": f2, "N": len(first)})
    return pairs.sample(PAIRS, random_state=0, ignore_index=True)


def best_of_three(run):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return min(times), result


def peer(file, *names):
    from association_measures.measures import score

    pairs = pd.DataFrame(np.load(file), columns=["f", "f1", "f2", "N"])
    seconds, scores = best_of_three(lambda: score(pairs, list(names), freq=False, digits=None))
    np.save(file, scores[list(names)].to_numpy())
    print(seconds)


def side_by_side(python, pairs, measures):
    from mwe_helpers import association

    names, scales = zip(*measures.values(), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pairs.npy")
        np.save(file, pairs.to_numpy())
        peer_seconds = float(subprocess.check_output([python, __file__, "--peer", file, *names]))
        theirs = np.load(file) * scales
    seconds, ours = best_of_three(
        lambda: association(pairs.f, pairs.f1, pairs.f2, pairs.N, list(measures))
    )
    # They take upper quantiles at 1 − α/10⁶, which costs digits.
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-6)
    print(
        f"{len(measures)} measures: association-measures {peer_seconds:.3f} s, "
        f"ours {seconds:.3f} s, {peer_seconds / seconds:.1f} times as fast"
    )


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        peer(*sys.argv[2:])
    else:
        generated = generated_pairs()
        side_by_side(sys.argv[1], generated, SHARED)
        side_by_side(sys.argv[1], generated, CLOSED_FORMS)

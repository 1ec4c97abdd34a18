"""From how many labels on does a model beat the combined ranks?

    python tests/benchmarks/few_labels.py [--corpus FILE] [--lexicon FILE] [--read N ...]
        [--shares SHARE ...]

DUCAME stands in for a user who reads down the default corpus's list and judges each candidate,
and for a short lexicon that lists a random share of the expressions. It is also the truth.
"""

import argparse
from unittest.mock import patch

import numpy as np

from mwe_helpers.models import scoring
from mwe_helpers.stats.ranking import average_precision
from mwe_helpers.study import Study


def thinned(rows, share, random):
    return rows.assign(in_lexicon=rows["in_lexicon"] & (random.random(len(rows)) < share))


@patch.object(scoring, "FEW_LISTED", 0)  # to see the model where it would not be used
def main(corpus, lexicon, reads, shares):
    study = Study(corpus, lexicon=lexicon, judgements="none")
    language = study.text.language
    for pattern, table in study.features.groupby("pattern"):
        truth, rows = table["in_lexicon"], study.extra_rows.query("pattern == @pattern")
        ranks = scoring.score(table.assign(in_lexicon=False), language)["score"]
        print(f"{pattern}, combined ranks: {average_precision(truth, ranks):.2f}")
        for read in reads:
            yes = rows["in_lexicon"] & rows["key"].isin(table["key"][ranks.nlargest(read).index])
            scores = scoring.score(table, language, training=rows.assign(in_lexicon=yes))["score"]
            print(f"  {read} judged, {yes.sum()} yes: {average_precision(truth, scores):.2f}")
        for share in shares:
            runs = []
            for random in map(np.random.default_rng, range(3)):
                fewer = thinned(rows, share, random)
                scores = scoring.score(table, language, training=fewer)["score"]
                runs.append((fewer["in_lexicon"].sum(), average_precision(truth, scores)))
            print("  {:.0f} rows listed: {:.2f}".format(*np.mean(runs, axis=0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus")
    parser.add_argument("--lexicon")
    parser.add_argument(
        "--read", dest="reads", nargs="+", type=int, default=[30, 60, 100, 160, 250]
    )
    parser.add_argument("--shares", nargs="+", type=float, default=[0.07, 0.12, 0.2])
    main(**vars(parser.parse_args()))

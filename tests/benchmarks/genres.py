"""Average precision on small Dutch corpora of other genres, by what the model learns from.

python tests/benchmarks/genres.py DATA    (the folder with ud/ and parallel/)
python tests/benchmarks/genres.py --corpus FILE [--lexicon FILE] [--learn-from FILE]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from mwe_helpers.features import declarations
from mwe_helpers.models.learners import out_of_fold
from mwe_helpers.models.scoring import score
from mwe_helpers.patterns import KEY
from mwe_helpers.stats import comparison, ranking
from mwe_helpers.stats.combined_rank import combined_rank
from mwe_helpers.study import Study, training

SEED = 101


def transferred(table, extra, language):
    """Fitted on the default corpus alone, less the expressions that the two have in common."""
    other = extra[extra["source"].notna() & extra["pattern"].isin(table["pattern"])]
    other = other[~other.set_index(KEY).index.isin(table.set_index(KEY).index)]
    both = pd.concat([table, other], join="inner", ignore_index=True)
    roles = np.repeat([0, -1], [len(table), len(other)])
    return out_of_fold("kernel", both, roles, language, SEED)[: len(table)].set_axis(table.index)


def evaluate(study):
    features, language = study.features, study.text.language
    alone = training.extra_rows(replace(study, learn_from="none"))
    own, default = (
        score(features, language, SEED, extra)["score"] for extra in (alone, study.extra_rows)
    )
    for pattern, table in features.groupby("pattern"):
        labels = table["in_lexicon"]
        systems = {
            "log-likelihood": table["log_likelihood"],
            "combined ranks": combined_rank(table, declarations.ranked(table)),
            "own labels": own[table.index],
            "default corpus's": transferred(table, study.extra_rows, language),
            "both (default)": default[table.index],
        }
        row = {"candidates": len(table), "listed": labels.sum()}
        row |= {name: ranking.average_precision(labels, values) for name, values in systems.items()}
        row["F"] = comparison.classification(labels, default[table.index] > 0.5)["F yes"]
        yield pattern, row | {"mean score": default[table.index].mean()}


def genres(data):
    lassy = [
        data / "ud/nl_lassysmall-ud-dev.conllu",
        data / "ud/nl_lassysmall-ud-train-2017.conllu",
    ]
    return {"Wikipedia": lassy, "news": data / "parallel/ntrex.nl"}


def main(data, corpus, min_freqs, **settings):
    corpora = {corpus.name: corpus} if corpus else genres(data)
    rows = {
        (genre, min_freq, pattern): row
        for genre, files in corpora.items()
        for min_freq in min_freqs
        for pattern, row in evaluate(Study(files, min_freq=min_freq, seed=SEED, **settings))
    }
    print(pd.DataFrame(rows).T.rename_axis(["genre", "min_freq", "pattern"]).round(2).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    inputs = parser.add_mutually_exclusive_group(required=True)
    inputs.add_argument("data", nargs="?", type=Path)
    inputs.add_argument("--corpus", type=Path)
    parser.add_argument("--min-freq", dest="min_freqs", nargs="+", type=int, default=[2, 3])
    parser.add_argument("--lexicon")
    parser.add_argument("--learn-from", help="the corpus that stands in for the default one")
    main(**vars(parser.parse_args()))

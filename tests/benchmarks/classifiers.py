"""The default model against the slides' best tree, on the default corpus and the same folds.

    python tests/benchmarks/classifiers.py [SEED...] [--corpus FILE] [--lexicon FILE]

The default seeds are not those on which the design was chosen.
"""

import argparse

import pandas as pd

from mwe_helpers.models import folds, slides
from mwe_helpers.models.learners import out_of_fold
from mwe_helpers.stats import comparison, ranking
from mwe_helpers.study import Study


def main(seeds, corpus, lexicon):
    study, rows = Study(corpus, lexicon=lexicon), {}
    language = study.text.language
    for pattern, table in study.features.groupby("pattern"):
        labels, few = table["in_lexicon"], slides.best_features(table)
        for seed in seeds:
            dealt = folds.stratified(table, seed)
            systems = {
                "tree": out_of_fold("tree", table, dealt, language, seed, columns=few),
                "default": out_of_fold(
                    "kernel", table, dealt, language, seed, extra=study.extra_rows
                ),
            }
            row = rows[pattern, seed] = {}
            for name, scores in systems.items():
                row[f"AP {name}"] = ranking.average_precision(labels, scores)
                row[f"F {name}"] = comparison.classification(labels, scores > 0.5)["F yes"]
            row["error ratio"] = (1 - row["AP default"]) / (1 - row["AP tree"])
            row.update(comparison.calibration(labels, systems["default"]))
    results = pd.DataFrame(rows).T.rename_axis(["pattern", "seed"])
    print(results.round(3).to_string())
    print(results.groupby("pattern").mean().round(3).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=range(201, 211))
    parser.add_argument("--corpus")
    parser.add_argument("--lexicon")
    main(**vars(parser.parse_args()))

"""Check the ranking evaluation on Krenn's German PP-verb pairs, and combine their measures.

python tests/benchmarks/krenn.py DATA    (the folder with krenn-ppv.tsv)
"""

import sys
from functools import partial
from pathlib import Path

import pandas as pd

from mwe_helpers.languages import Language
from mwe_helpers.models import folds
from mwe_helpers.models.learners import out_of_fold
from mwe_helpers.stats import comparison
from mwe_helpers.stats.combined_rank import combined_rank

EXPECTED = {"log.like": 0.289, "freq": 0.188}


def main(data):
    krenn = pd.read_csv(data / "krenn-ppv.tsv", sep="\t", keep_default_na=False)
    measures, labels = krenn.loc[:, "freq":], krenn["is.colloc"]
    words = krenn["PP"].str.partition(":")
    table = measures.assign(
        pattern="V_PP", marker=words[0], dependent=words[2], head=krenn["verb"], in_lexicon=labels
    )
    scores = partial(out_of_fold, language=Language("de"), columns=list(measures))
    systems = measures.copy()
    systems["combined ranks"] = combined_rank(measures, dict.fromkeys(measures, 1))
    dealt = folds.stratified(table, 0)
    for learner in ("tree", "maxent", "forest", "boosting"):
        systems[learner] = scores(learner, table, dealt)
    systems["kernel, with the words"] = scores("kernel", table, dealt)
    systems["the same, folds by noun"] = scores("kernel", table, folds.by_noun(table, 0))
    results = comparison.average_precisions(labels, systems, against="log.like")
    print(f"{len(table):,} candidates, {labels.sum()} collocations")
    print(results.round(3).to_string())
    found = results["AP"][list(EXPECTED)].round(3).to_dict()
    if found != EXPECTED:
        sys.exit(f"Expected {EXPECTED}, found {found}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

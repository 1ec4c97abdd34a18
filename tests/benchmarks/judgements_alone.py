"""From how many judgements on does a model with no lexicon beat the combined ranks?

    python tests/benchmarks/judgements_alone.py

DUCAME stands in for a user who reads down the default corpus's list and judges each candidate.
"""

from mwe_helpers.models.scoring import score
from mwe_helpers.stats.ranking import average_precision
from mwe_helpers.study import Study

study = Study(judgements="none")
print("pattern  read  yes  average precision")
for pattern, table in study.features.groupby("pattern"):
    truth = table["in_lexicon"]
    ranks = score(table.assign(in_lexicon=False), study.text.language)["score"]
    for read in (0, 30, 60, 100, 160, 250):
        yes = truth & table.index.isin(ranks.nlargest(read).index)
        scores = score(table.assign(in_lexicon=yes), study.text.language)["score"]
        print(f"{pattern:7} {read:5} {yes.sum():4}  {average_precision(truth, scores):.2f}")

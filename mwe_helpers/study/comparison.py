"""Set two corpora's expressions side by side."""

import pandas as pd

from ..patterns.keys import KEY, PARTS, ROLE_COLUMNS
from ..stats.association import log_likelihood
from .study import Study


def compare(first: Study, second: Study) -> pd.DataFrame:
    """Each candidate of either corpus, with those most typical of the first at the top.

    `keyness` is G² for the candidate's share of its pattern's occurrences in the two corpora,
    negative where the second has the larger share.
    """
    described = pd.concat([first.mwes, second.mwes]).drop_duplicates(KEY)
    table = described[["pattern", *ROLE_COLUMNS, "form", "in_lexicon", "key", *PARTS]]
    totals = []
    for name, study in (("first", first), ("second", second)):
        # From the uncut counts: a candidate of one corpus may be rare, but present, in the other.
        counts = study.counts.select(*KEY, "freq").to_pandas()
        table = table.merge(counts, how="left").merge(study.mwes[[*KEY, "score"]], how="left")
        by_pattern = counts.groupby("pattern")["freq"].sum()
        totals.append(table["pattern"].map(by_pattern).astype(float).fillna(0))
        table["freq"] = table["freq"].fillna(0).astype(int)
        table = table.rename(columns={"freq": f"freq_{name}", "score": f"score_{name}"})
    both = table["freq_first"] + table["freq_second"]
    table["keyness"] = log_likelihood(table["freq_first"], both, totals[0], sum(totals))
    table = table.sort_values(["keyness", *KEY], ascending=[False] + [True] * 4, ignore_index=True)
    return table.drop(columns=[*PARTS, "key"]).join(table["key"])

"""The score of `mwe identify`."""

import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from .combined_rank import DIRECTIONS, combined_rank

FOLDS = 10
MIN_LABELS = 20  # of each class


def score(labelled: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each candidate's `score`, from a model that never saw its label, and `scored_by`."""
    scores = pd.DataFrame({"score": 0.0, "scored_by": ""}, index=labelled.index)
    for _, table in labelled.groupby("pattern"):
        listed = table["in_lexicon"]
        if min(listed.sum(), (~listed).sum()) < MIN_LABELS:
            values, method = combined_rank(table), "combined ranks"
        else:
            features = pd.get_dummies(table.filter([*DIRECTIONS, "verb_freq", "dep_rel"]))
            forest = RandomForestClassifier(100, min_samples_leaf=2, random_state=seed)
            folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
            values = cross_val_predict(forest, features, listed, cv=folds, method="predict_proba")
            values, method = values[:, 1], "classifier"
        scores.loc[table.index, "score"] = values
        scores.loc[table.index, "scored_by"] = method
    return scores

"""The slides' experiments: their feature sets, their three evaluations and their InfoGain."""

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score

from ..languages import Language
from ..stats.comparison import classification
from . import folds
from .learners import out_of_fold, pruned_tree

AFFINITY = ["freq", "salience", "log_likelihood", "support_verb"]
CONTEXT = ["head_count", "head_entropy", "dep_rel", "dep_rel_freq"]
FLEXIBILITY = ["p_ipr", "modifiability", "passivisation", "pronominalisation"]
SEMANTICS = ["semantic_uniqueness", "selectional_association"]
_SINGLE = {"C1": AFFINITY, "C2": CONTEXT, "C3": FLEXIBILITY}
_ALL = AFFINITY + CONTEXT + FLEXIBILITY
CLASSIFIERS = {
    "V_PP": {**_SINGLE, "C0_1": _ALL, "C0_2": _ALL + SEMANTICS},
    "V_NP": {**_SINGLE, "C0": _ALL},
}
BEST = {"V_PP": "C0_2", "V_NP": "C0"}
TEST_PARTS = 3  # one part in three is held out; the slides do not say how much they held out


def _pattern(table: pd.DataFrame) -> str:
    """A pattern that the slides do not have takes the feature sets of V NP."""
    return "V_PP" if table["pattern"].iloc[0] == "V_PP" else "V_NP"


def best_features(table: pd.DataFrame) -> list[str]:
    """The features of the slides' best classifier for this table's pattern, if it has them."""
    pattern = _pattern(table)
    return [name for name in CLASSIFIERS[pattern][BEST[pattern]] if name in table]


def experiments(
    table: pd.DataFrame, language: Language, seed: int, held_out: bool = True
) -> pd.DataFrame:
    """Accuracy and per-class P, R and F of the baseline and each classifier, for one pattern."""
    labels = table["in_lexicon"]
    runs = {"All (10fcv)": (table, folds.by_words(table, seed))}
    if held_out:
        test = folds.stratified(table, seed, TEST_PARTS) == 0
        training = table[~test]
        runs = {
            "Training (10fcv)": (training, folds.by_words(training, seed)),
            "Test": (table, np.where(test, 0, -1)),
            **runs,
        }
    majority = pd.Series(labels.mean() > 0.5, labels.index)
    rows = {("Baseline", "All"): classification(labels, majority)}
    for name, columns in CLASSIFIERS[_pattern(table)].items():
        for data, (part, dealt) in runs.items():
            scores = out_of_fold("tree", part, dealt, language, seed, columns=columns).dropna()
            rows[name, data] = classification(labels[scores.index], scores > 0.5)
    return pd.DataFrame(rows).T.rename_axis(["classifier", "data"])


def info_gain(values: pd.Series, labels: pd.Series) -> float:
    """H(label) − H(label | value), in bits. A number is first cut into ranges by a pruned tree."""
    if pd.api.types.is_numeric_dtype(values):
        column = values.to_numpy(float)[:, None]
        ranges = pruned_tree(len(column), 0).fit(column, labels).apply(column)
    else:
        ranges = pd.factorize(values)[0]
    return mutual_info_score(labels, ranges) / np.log(2)


def effects(table: pd.DataFrame, language: Language, seed: int) -> pd.DataFrame:
    """What each feature adds to the best classifier's P, R and F, compared with leaving it out."""
    features, dealt = best_features(table), folds.by_words(table, seed)

    def without(name: str) -> pd.Series:
        columns = [other for other in features if other != name]
        scores = out_of_fold("tree", table, dealt, language, seed, columns=columns)
        return classification(table["in_lexicon"], scores > 0.5)[["P yes", "R yes", "F yes"]]

    whole = without("")
    return pd.DataFrame({name: whole - without(name) for name in features}).T.rename_axis("feature")

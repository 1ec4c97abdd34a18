"""Out-of-fold scores of the learners that are compared. None is tuned on the data in hand."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from ..languages import Language
from ..runtime import cache, workers
from ..runtime.errors import InputError
from . import folds as splits
from . import glm, inputs, kernel
from .scoring import digest, pooled, word_vectors

WORDS = ["marker", "dependent", "head"]


def pruned_tree(rows: int, seed: int) -> DecisionTreeClassifier:
    """Splits by information gain, as in C4.5. A leaf must save log₂ n bits to be kept."""
    return DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=np.log2(rows) / rows, random_state=seed
    )


ESTIMATORS: dict[str, Callable[[int, int], Any]] = {
    "tree": pruned_tree,
    # With two classes, maximum entropy with a Gaussian prior is penalised logistic regression.
    "maxent": lambda rows, seed: LogisticRegression(alpha=10, solver="newton-cholesky"),
    "forest": lambda rows, seed: RandomForestClassifier(
        100, min_samples_leaf=2, max_samples=0.6, random_state=seed
    ),
    "boosting": lambda rows, seed: HistGradientBoostingClassifier(
        learning_rate=0.07, max_depth=4, max_features=0.2, max_bins=32, random_state=seed
    ),
}
LEARNERS = [*ESTIMATORS, "glm", "kernel"]


def _matrix(learner: str, table: pd.DataFrame) -> pd.DataFrame:
    if learner == "glm":
        return glm.design(table)
    names = [*inputs.measures(table), "dep_rel_freq"]
    values = table.filter(names) if learner == "tree" else inputs.standardised(table)
    if "dep_rel" in table:
        values = values.join(pd.get_dummies(table["dep_rel"], prefix="dep_rel"))
    return values.astype(float)


def _scores(learner: str, table: pd.DataFrame, folds: NDArray[np.int64], seed: int) -> np.ndarray:
    x, y = _matrix(learner, table).to_numpy(), table["in_lexicon"].to_numpy()
    scores = np.full(len(y), np.nan)
    for fold in np.unique(folds[folds >= 0]):
        held = folds == fold
        if len(set(y[~held])) < 2 or not x.size:
            scores[held] = y[~held].mean()
        elif learner == "glm":
            scores[held] = glm.fit(x[~held], y[~held]).predict(x[held])
        else:
            with workers.for_training():
                model = ESTIMATORS[learner](int((~held).sum()), seed).fit(x[~held], y[~held])
            scores[held] = model.predict_proba(x[held])[:, 1]
    return scores


def out_of_fold(
    learner: str,
    table: pd.DataFrame,
    folds: NDArray[np.int64],
    language: Language,
    seed: int = 0,
    *,
    columns: Sequence[str] | None = None,
    extra: pd.DataFrame | None = None,
    together: Sequence[str] = tuple(WORDS),
) -> pd.Series:
    """Each row's chance of being listed, by a model trained on the other folds.

    Rows of fold −1 only teach, and get no score. `columns` limits the features. `extra` rows teach
    too, but are held out with any candidate that has the same `together` words.
    """
    if learner not in LEARNERS:
        raise InputError(f"There is no learner {learner!r}. There are: {', '.join(LEARNERS)}")
    chosen = table if columns is None else table.filter(["pattern", *WORDS, "in_lexicon", *columns])
    rows = pooled(chosen, extra)

    def compute() -> pl.DataFrame:
        dealt = splits.extended(folds, rows, list(together), seed)
        if learner == "kernel":
            points = kernel.points(rows, word_vectors(rows, language))
            scores = kernel.fit(points, rows["in_lexicon"].to_numpy(), dealt, seed).scores
        else:
            scores = _scores(learner, rows, dealt, seed)
        return pl.DataFrame({"score": scores[: len(table)]})

    settings = learner, folds.tobytes(), seed, list(together)
    target = cache.path("out_of_fold", __name__, digest(rows, language), *settings)
    stored = cache.table(target, compute)
    return pd.Series(stored["score"].to_numpy(), table.index, name="score")

"""Ways to split candidates into folds, numbered from 0, and the loop over those."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import xxhash
from numpy.typing import NDArray

from ..patterns.keys import PARTS, ROLE_COLUMNS

FOLDS = 10
UNNAMED = ["V_PP", "V_NP"]  # their words tell them apart, since only one has a marker

# From the training rows, their labels, the test rows and a seed, to the test rows' scores.
Learner = Callable[[np.ndarray, np.ndarray, np.ndarray, int], np.ndarray]


def keyed(table: pd.DataFrame) -> pd.DataFrame:
    """A user's own table may name its candidates by `prep`, `noun` and `verb` alone."""
    roles = {part: table.get(role, "") for part, role in zip(PARTS, ROLE_COLUMNS, strict=True)}
    defaults = {"pattern": UNNAMED[0], **roles}
    return table.assign(**{name: value for name, value in defaults.items() if name not in table})


def _digests(texts: pd.Series, seed: int) -> NDArray[np.uint64]:
    digests = [xxhash.xxh3_64_intdigest(text.lower().encode(), seed) for text in texts]
    return np.array(digests, np.uint64)


def draws(table: pd.DataFrame, seed: int) -> NDArray[np.uint64]:
    """A random number for each candidate that depends on its pattern and words alone."""
    table = keyed(table)
    words = table["marker"] + "\t" + table["dependent"] + "\t" + table["head"]
    return _digests(words.where(table["pattern"].isin(UNNAMED), table["pattern"] + words), seed)


def by_words(table: pd.DataFrame, seed: int) -> NDArray[np.int64]:
    """A key has the same fold in every corpus, and no label has a say in it."""
    return (draws(table, seed) % FOLDS).astype(np.int64)


def by_noun(table: pd.DataFrame, seed: int) -> NDArray[np.int64]:
    """All candidates with one dependent share a fold, so that each is new to its model.

    In a pattern that has no dependent, the head takes its place.
    """
    table = keyed(table)
    words = table["dependent"].mask(table["dependent"] == "", table["head"])
    return (_digests(words, seed) % FOLDS).astype(np.int64)


def stratified(table: pd.DataFrame, seed: int, count: int = FOLDS) -> NDArray[np.int64]:
    """Folds with equal shares of the listed candidates, and of the unlisted ones."""
    order = np.lexsort([draws(table, seed), table["in_lexicon"]])
    return np.argsort(order) % count


def extended(
    folds: NDArray[np.int64], rows: pd.DataFrame, together: Sequence[str], seed: int
) -> NDArray[np.int64]:
    """Folds for all `rows`, from those of the first ones.

    A further row joins the first row that has the same `together` columns, if there is one.
    """
    more = draws(rows[len(folds) :], seed) % int(folds.max() + 1)
    drawn = pd.Series(np.append(folds, more).astype(np.int64))
    groups = [rows[name].str.lower().to_numpy() for name in together]
    return np.append(folds, drawn.groupby(groups).transform("first")[len(folds) :])


def cross_validate(
    learner: Learner, x: np.ndarray, labels: np.ndarray, folds: np.ndarray, seed: int
) -> np.ndarray:
    """Each row's score by the learner trained on the other folds. Rows of fold −1 get none."""
    scores = np.full(len(labels), np.nan)
    for fold in np.unique(folds[folds >= 0]):
        held = folds == fold
        scores[held] = learner(x[~held], labels[~held], x[held], seed)
    return scores

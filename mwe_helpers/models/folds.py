"""Ways to split candidates into folds, numbered from 0."""

import numpy as np
import pandas as pd
import xxhash
from numpy.typing import NDArray

FOLDS = 10


def _digests(texts: pd.Series, seed: int) -> NDArray[np.uint64]:
    return np.array([xxhash.xxh3_64_intdigest(text.encode(), seed) for text in texts], np.uint64)


def lots(table: pd.DataFrame, seed: int) -> NDArray[np.uint64]:
    """A random number for each candidate that depends on its words alone."""
    return _digests(
        (table["marker"] + "\t" + table["dependent"] + "\t" + table["head"]).str.lower(), seed
    )


def by_words(table: pd.DataFrame, seed: int) -> NDArray[np.int64]:
    """An expression has the same fold in every corpus, and no label has a say in it."""
    return (lots(table, seed) % FOLDS).astype(np.int64)


def by_noun(table: pd.DataFrame, seed: int) -> NDArray[np.int64]:
    """All candidates with one noun share a fold, so that each noun is new to its model."""
    return (_digests(table["dependent"].str.lower(), seed) % FOLDS).astype(np.int64)


def stratified(table: pd.DataFrame, seed: int, count: int = FOLDS) -> NDArray[np.int64]:
    """The listed candidates are dealt out like cards, and then the unlisted ones."""
    order = np.lexsort([lots(table, seed), table["in_lexicon"]])
    return np.argsort(order) % count


def extended(
    folds: NDArray[np.int64], rows: pd.DataFrame, together: list[str], seed: int
) -> NDArray[np.int64]:
    """Folds for all `rows`, from those of the first ones.

    A further row joins the first row that has the same `together` words, if there is one.
    """
    drawn = np.append(folds, lots(rows[len(folds) :], seed) % int(folds.max() + 1)).astype(np.int64)
    groups = [rows[word].str.lower().to_numpy() for word in together]
    return np.append(folds, pd.Series(drawn).groupby(groups).transform("first")[len(folds) :])

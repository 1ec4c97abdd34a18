"""Nearest neighbours by cosine."""

import numpy as np
import pandas as pd

from .space import unit

CELLS = 4_000_000  # cosines in memory at once


def closest(
    queries: np.ndarray, pool: np.ndarray, k: int, banned: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each unit vector, the places of its `k` nearest in the pool, and their cosines.

    Each query's row of `banned` holds places that it may not take, or −1. If the pool is too
    small, the last cosines are −inf.
    """
    k = min(k, len(pool))
    places, cosines = np.zeros((len(queries), k), np.intp), np.zeros((len(queries), k))
    step = max(CELLS // max(len(pool), 1), 1)
    for start in range(0, len(queries) if k else 0, step):
        part = slice(start, start + step)
        similar = queries[part] @ pool.T
        rows, columns = np.nonzero(banned[part] >= 0)
        similar[rows, banned[part][rows, columns]] = -np.inf
        best = np.argpartition(similar, -k, axis=1)[:, -k:]
        found = np.take_along_axis(similar, best, axis=1)
        order = np.lexsort((best, -found))
        places[part] = np.take_along_axis(best, order, axis=1)
        cosines[part] = np.take_along_axis(found, order, axis=1)
    return places, cosines


def nearest(queries: pd.DataFrame, pool: pd.DataFrame, k: int = 10) -> pd.DataFrame:
    """Each query's `k` nearest rows of the pool, itself left out, nearest first.

    Both tables hold a vector in each row. The result has the columns `query` and `neighbour`,
    which hold their index labels, `rank` (from 1) and `cosine`.
    """
    asked, known = (
        pd.DataFrame(unit(table.to_numpy()), table.index.to_flat_index()).dropna()
        for table in (queries, pool)
    )
    itself = known.index.get_indexer(asked.index)[:, None]
    places, cosines = closest(asked.to_numpy(), known.to_numpy(), k, itself)
    rows, ranks = np.nonzero(np.isfinite(cosines))
    return pd.DataFrame(
        {
            "query": asked.index[rows],
            "neighbour": known.index[places[rows, ranks]],
            "rank": ranks + 1,
            "cosine": cosines[rows, ranks],
        }
    )

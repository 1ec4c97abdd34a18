"""Which columns a model may read, and on what scale."""

import numpy as np
import pandas as pd

from ..features.usage import RELATION_TRAITS

# Dutch parsers learned these from Alpino's list of idioms, so they are partly a look-up.
RELATION = ["dep_rel", "dep_rel_freq", *RELATION_TRAITS]
# Counts that repeat another column, and a model's own output.
UNUSED = ["pattern_freq", "verb_final_freq", "dep_rel_freq", "p_pr", "score"]
LIMIT = 3  # standard deviations


def measures(table: pd.DataFrame) -> list[str]:
    """Every numeric column, but for the labels: those have "lexicon" in their names."""
    numeric = table.select_dtypes(["number", "bool"])
    return [name for name in numeric if name not in UNUSED and "lexicon" not in name]


def _z_scores(values: pd.Series, training: int | None) -> pd.Series:
    tamed = values.astype(float).replace([np.inf, -np.inf], np.nan).transform(np.arcsinh)
    mean, spread = tamed.iloc[:training].agg(["mean", "std"])
    scores = (tamed - mean) / (spread if spread > 1e-9 else np.nan)
    return scores.clip(-LIMIT, LIMIT).fillna(0).astype(np.float32)


def standardised(table: pd.DataFrame, training: int | None = None) -> pd.DataFrame:
    """The measures as z-scores of their asinh, which tames counts. A missing one is the mean.

    The first `training` rows, or else all, give the mean and the standard deviation.
    """
    scores = {name: _z_scores(table[name], training) for name in measures(table)}
    return pd.DataFrame(scores, table.index)


def without_relation(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=RELATION, errors="ignore")

"""Which columns a model may read, and on what scale."""

import numpy as np
import pandas as pd

from ..features import declarations

LIMIT = 3  # standard deviations


def measures(table: pd.DataFrame) -> list[str]:
    """The numeric columns that are declared as features for models."""
    return declarations.for_models(table.select_dtypes(["number", "bool"]).columns)


def _z_scores(values: pd.Series, training: int | None) -> pd.Series:
    tamed = values.astype(float).replace([np.inf, -np.inf], np.nan).transform(np.arcsinh)
    mean, spread = tamed.iloc[:training].agg(["mean", "std"])
    scores = (tamed - mean) / (spread if spread > 1e-9 else np.nan)
    return scores.clip(-LIMIT, LIMIT).fillna(0).astype(np.float32)


def standardised(table: pd.DataFrame, training: int | None = None) -> pd.DataFrame:
    """Each column as z-scores of its asinh, which tames counts. A missing value is the mean.

    The first `training` rows, or else all, give the mean and the standard deviation.
    """
    scores = {name: _z_scores(table[name], training) for name in table.columns}
    return pd.DataFrame(scores, table.index)


def without_relation(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns=list(declarations.directions("relation")), errors="ignore")

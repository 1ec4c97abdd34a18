"""Say in words which features weigh most for each candidate, and which against it."""

import numpy as np
import pandas as pd

from ..features.declarations import FEATURES
from .kernel import WORDS

MOST = 3
LEAST_SHARE = 0.2  # of the candidate's weightiest reason, for or against
OF_WORDS = {"low": "similar words are seldom listed", "high": "similar words are often listed"}


def phrase(side: str, measure: str) -> str:
    """What it means that a measure is "low" or "high"."""
    return OF_WORDS[side] if measure == WORDS else getattr(FEATURES[measure], side)


def reasons(contributions: pd.DataFrame) -> pd.DataFrame:
    """`reasons_for` and `reasons_against`, from a column for each (side, measure)."""
    phrases = np.array([phrase(*column) for column in contributions.columns])
    names, codes = np.unique(phrases, return_inverse=True)
    weights = contributions.to_numpy() @ np.eye(len(names), dtype=np.float32)[codes]
    least = LEAST_SHARE * np.abs(weights).max(axis=1, keepdims=True)
    texts = {}
    for column, signed in (("reasons_for", weights), ("reasons_against", -weights)):
        best = np.argsort(-signed, axis=1, kind="stable")[:, :MOST]
        chosen = np.where(np.take_along_axis(signed, best, axis=1) > least, names[best], "")
        texts[column] = ["; ".join(filter(None, row)) for row in chosen.tolist()]
    return pd.DataFrame(texts, contributions.index)

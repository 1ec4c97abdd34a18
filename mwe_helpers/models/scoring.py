"""The score of `mwe identify`."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl

from ..languages import Language
from ..runtime import cache
from ..semantics import pretrained
from ..stats.combined_rank import COMBINED, DIRECTIONS, combined_rank
from . import folds as splits
from . import kernel
from .reasons import reasons

MIN_LABELS = 20  # of each class
FEW_LISTED, SMALL_SHARE = 60, 0.015  # see tests/benchmarks/few_labels.py
COLUMNS = {"score": float, "scored_by": str, "reasons_for": str, "reasons_against": str}


def can_teach(labels: pd.Series) -> bool:
    return min(labels.sum(), (~labels).sum()) >= MIN_LABELS


def _lists_little(labels: pd.Series) -> bool:
    """A short lexicon leaves most expressions unlisted, and teaches less than the ranks know."""
    return labels.sum() < min(FEW_LISTED, SMALL_SHARE * len(labels))


def word_vectors(table: pd.DataFrame, language: Language) -> pd.DataFrame:
    """Pretrained vectors of the nouns and verbs. With none, a word is like itself alone."""
    if pretrained.version(language) is None:
        return pd.DataFrame()
    return pretrained.vectors(sorted({*table["dependent"], *table["head"]}), language)


def digest(table: pd.DataFrame, language: Language) -> str:
    """Changes whenever the table or the word vectors do."""
    rows = pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes()
    return cache.key(rows, list(table), pretrained.version(language))


def pooled(candidates: pd.DataFrame, extra: pd.DataFrame | None) -> pd.DataFrame:
    """One pattern's candidates, followed by that pattern's extra rows to learn from."""
    rows = [candidates]
    if extra is not None and len(extra):
        more = extra[extra["pattern"].isin(candidates["pattern"])]
        rows.append(more.filter([*candidates.columns, "source"]))
    return pd.concat(rows, ignore_index=True)


def score(
    features: pd.DataFrame, language: Language, seed: int = 0, extra: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each candidate's `score`, by a model that never saw its label, `scored_by` and reasons.

    `extra` has more labelled types to learn from. They are dealt into the same folds, so that an
    expression from another corpus does not teach its own score.
    """
    parts = [pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)]
    for _, candidates in features.groupby("pattern"):
        rows = pooled(candidates, extra)
        if can_teach(rows["in_lexicon"]) and not _lists_little(rows["in_lexicon"]):
            target = cache.path("scores", __name__, digest(rows, language), len(candidates), seed)
            part = cache.table(target, partial(_learned, rows, len(candidates), language, seed))
            parts.append(part.to_pandas().set_axis(candidates.index))
        else:
            parts.append(_combined(candidates))
    return pd.concat(parts).reindex(features.index)


def _learned(rows: pd.DataFrame, own: int, language: Language, seed: int) -> pl.DataFrame:
    points = kernel.points(rows, word_vectors(rows, language))
    fitted = kernel.fit(points, rows["in_lexicon"].to_numpy(), splits.by_words(rows, seed), seed)
    explained = pd.concat(map(reasons, kernel.contributions(fitted, np.arange(own))))
    others = rows["source"].dropna().unique() if "source" in rows else []
    method = ", also trained on ".join(["classifier", *others])
    return pl.from_pandas(explained.assign(score=fitted.scores[:own], scored_by=method))


def _combined(candidates: pd.DataFrame) -> pd.DataFrame:
    names = [name for name in (*COMBINED, "pronominalisation") if name in candidates]
    parts = {}
    for name in names:
        above = combined_rank(candidates, {name: 1}) - 0.5
        parts["low", name] = DIRECTIONS[name] * above.clip(upper=0)
        parts["high", name] = DIRECTIONS[name] * above.clip(lower=0)
    explained = reasons(pd.DataFrame(parts))
    return explained.assign(score=combined_rank(candidates), scored_by="combined ranks")

"""The score of `mwe identify`."""

from functools import partial

import numpy as np
import pandas as pd
import polars as pl

from ..features import declarations
from ..languages import Language
from ..patterns import KEY
from ..runtime import cache
from ..semantics import pretrained
from ..stats.combined_rank import combined_rank
from . import folds as splits
from . import kernel
from .inputs import measures
from .reasons import reasons

FREQUENT = 3  # occurrences; rarer types have no costly features, and set no scale for the ranks
FEWEST_RANKED = 20  # frequent types, to place a rare candidate among
MIN_LABELS = 20  # of each class
FEW_LISTED, SMALL_SHARE = 60, 0.015  # see tests/benchmarks/few_labels.py
COLUMNS = {"score": float, "scored_by": str, "reasons_for": str, "reasons_against": str}


def can_train(labels: pd.Series) -> bool:
    return min(labels.sum(), (~labels).sum()) >= MIN_LABELS


def _lists_little(labels: pd.Series) -> bool:
    """A short lexicon leaves most expressions unlisted, and its model loses to the ranks."""
    return labels.sum() < min(FEW_LISTED, SMALL_SHARE * len(labels))


def word_vectors(table: pd.DataFrame, language: Language) -> pd.DataFrame:
    """Pretrained vectors of the words. With none, a word resembles only itself."""
    if pretrained.version(language) is None:
        return pd.DataFrame()
    return pretrained.vectors(sorted({*table["dependent"], *table["head"]}), language)


def digest(table: pd.DataFrame, language: Language) -> str:
    """Changes whenever the table or the word vectors do."""
    rows = pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes()
    return cache.key(rows, list(table), pretrained.version(language))


def pooled(candidates: pd.DataFrame, extra: pd.DataFrame | None) -> pd.DataFrame:
    """One pattern's candidates, followed by that pattern's other rows to train on."""
    rows = [candidates]
    if extra is not None and len(extra):
        more = extra[extra["pattern"].isin(candidates["pattern"])]
        is_candidate = more.set_index(KEY).index.isin(candidates.set_index(KEY).index)
        rows.append(more[~(is_candidate & _is_own(more))].filter([*candidates.columns, "source"]))
    return pd.concat(rows, ignore_index=True)


def _is_own(training: pd.DataFrame) -> pd.Series:
    """Whether each row is from the corpus itself. Those of another corpus have a `source`."""
    return training.reindex(columns=["source"])["source"].isna()


def score(
    candidates: pd.DataFrame,
    language: Language,
    seed: int = 0,
    training: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Each candidate's `score`, by a model that never saw its label, `scored_by` and reasons.

    The `training` rows, which default to the candidates, give all labels and all scales. So a
    score does not depend on which other candidates are scored. A row with a candidate's key is in
    that candidate's fold, whichever corpus it is from.
    """
    training = candidates if training is None else training
    parts = [pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)]
    for pattern, own in candidates.groupby("pattern"):
        rows = training[training["pattern"] == pattern]
        if can_train(rows["in_lexicon"]) and not _lists_little(rows["in_lexicon"]):
            settings = digest(own, language), digest(rows, language), seed
            target = cache.path("scores", __name__, *settings)
            part = cache.table(target, partial(_classified, own, rows, language, seed))
            parts.append(part.to_pandas().set_axis(own.index))
        else:
            parts.append(_ranked(own, rows[_is_own(rows) & (rows["freq"] >= FREQUENT)]))
    return pd.concat(parts).reindex(candidates.index)


def _classified(
    candidates: pd.DataFrame, training: pd.DataFrame, language: Language, seed: int
) -> pl.DataFrame:
    names, size = measures(candidates), len(training)
    columns = [*KEY, *names]
    rows = pd.concat([training.filter(columns), candidates[columns]], ignore_index=True)
    # A rare candidate is compared with the rare training rows on the features that those have.
    is_rare = rows["freq"] < FREQUENT
    if len(rare := rows[:size][is_rare[:size]]):
        for name in rare.columns[rare.isna().all()]:
            rows[name] = rows[name].mask(is_rare)
    points = kernel.points(rows, names, word_vectors(rows, language), size)
    fitted = kernel.fit(
        points, training["in_lexicon"].to_numpy(), splits.by_words(rows, seed), seed
    )
    explained = pd.concat(map(reasons, kernel.contributions(fitted, np.arange(size, len(rows)))))
    others = training["source"].dropna().unique() if "source" in training else []
    method = ", also trained on ".join(["classifier", *others])
    return pl.from_pandas(explained.assign(score=fitted.scores[size:], scored_by=method))


def _ranked(candidates: pd.DataFrame, frequent: pd.DataFrame) -> pd.DataFrame:
    """Combined ranks among the `frequent` types, times f/3 for a candidate that is rarer.

    One occurrence always has a fixed wording and position, so that its ranks are too good.
    """
    directions = declarations.ranked(candidates.columns)
    evidence = (candidates["freq"] / FREQUENT).clip(upper=1)
    frequent = frequent.reindex(columns=list(directions))
    ranks = pd.DataFrame(
        {name: combined_rank(candidates, {name: directions[name]}, frequent) for name in directions}
    )
    if len(frequent) < FEWEST_RANKED:
        for name in directions:
            ranks.loc[evidence < 1, name] = combined_rank(candidates, {name: directions[name]})
    parts = {("low", "freq"): evidence - 1}
    for name in directions:
        lead = ranks[name] - 0.5
        is_high = directions[name] * lead > 0
        parts["low", name], parts["high", name] = lead * ~is_high, lead * is_high
    explained = reasons(pd.DataFrame(parts))
    return explained.assign(score=evidence * ranks.mean(axis=1), scored_by="combined ranks")

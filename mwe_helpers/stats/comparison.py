"""Compare systems on the same items: decisions, rankings with bootstrap bands, and calibration.

All systems are scored on the same resamples of the items, so their differences are paired. The
intervals cover the choice of test items; the models are not trained again.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, starmap, tee

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from .ranking import ranks
from .resampling import DRAWS, interval, resamples

CURVE_POINTS = 100


def classification(labels: pd.Series, accepted: pd.Series) -> pd.Series:
    """Accuracy, and precision, recall and F for each class. A share of nothing is 0."""
    row = {"accuracy": (labels == accepted).mean()}
    for name, true, chosen in (("yes", labels, accepted), ("no", ~labels, ~accepted)):
        hits = (true & chosen).sum()
        row[f"P {name}"] = hits / max(chosen.sum(), 1)
        row[f"R {name}"] = hits / max(true.sum(), 1)
        row[f"F {name}"] = 2 * hits / max(chosen.sum() + true.sum(), 1)
    return pd.Series(row)


def _samples(items: int, seed: int) -> Iterator[np.ndarray]:
    """The row numbers of all items, and then of each resample."""
    return chain([np.arange(items)], resamples(items, seed, DRAWS))


def _steps(
    labels: pd.Series, scores: pd.Series, samples: Iterable[np.ndarray]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each sample: items read and positives found, from none down to each distinct score."""
    distinct, steps = np.unique(-ranks(scores), return_inverse=True)
    size = len(distinct) + 1
    cells = steps + 1 + size * labels.to_numpy(bool)
    for rows in samples:
        negatives, found = np.bincount(cells[rows], minlength=2 * size).reshape(2, -1).cumsum(1)
        yield negatives + found, found


def _average_precision(read: np.ndarray, found: np.ndarray) -> float:
    hits = np.diff(found)
    at = hits.nonzero()[0]
    return (hits[at] * found[at + 1] / read[at + 1]).sum() / found[-1] if len(at) else np.nan


def _auc(read: np.ndarray, found: np.ndarray) -> float:
    negatives = read - found
    return np.diff(negatives) @ (found[:-1] + found[1:]) / (2 * negatives[-1] * found[-1])


def resampled_aucs(
    labels: pd.Series, systems: pd.DataFrame, random: np.random.Generator
) -> pd.DataFrame:
    """Each system's ROC AUC in each resample. Positives and negatives keep their numbers."""
    positives, negatives = (np.flatnonzero(labels == side) for side in (True, False))
    drawn = random.choice(positives, (DRAWS, len(positives)))
    samples = (np.append(rows, random.choice(negatives, len(negatives))) for rows in drawn)
    # The systems keep in step, so that only one sample is in memory.
    copies = zip(systems, tee(samples, systems.shape[1]), strict=True)
    steps = zip(*(_steps(labels, systems[name], own) for name, own in copies), strict=True)
    return pd.DataFrame([[_auc(*own) for own in each] for each in steps], columns=systems.columns)


def average_precisions(
    labels: pd.Series, systems: pd.DataFrame, against: str, seed: int = 0
) -> pd.DataFrame:
    """Each system's average precision with its 95% interval, and a paired test `against` one.

    `p` is twice the share of resamples in which the difference has its rarer sign.
    """
    values = {}
    for name, scores in systems.items():
        steps = _steps(labels, scores, _samples(len(labels), seed))
        values[name] = np.fromiter(starmap(_average_precision, steps), float)
    rows = {}
    for name, own in values.items():
        gap = own - values[against]
        rarer = min((gap[1:] <= 0).sum(), (gap[1:] >= 0).sum())
        rows[name] = [
            *interval(own[0], own[1:]).values(),
            *interval(gap[0], gap[1:]).values(),
            min(1, 2 * (rarer + 1) / (DRAWS + 1)),
        ]
    columns = ["AP", "lower", "upper", "difference", "difference lower", "difference upper", "p"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns)


def mcnemar(labels: pd.Series, first: pd.Series, second: pd.Series) -> float:
    """The exact p that two classifiers are right equally often, from where they disagree."""
    differ = first != second
    wins = int((first == labels)[differ].sum())
    return binomtest(wins, int(differ.sum())).pvalue if differ.any() else 1.0


def curves(labels: pd.Series, scores: pd.Series, seed: int = 0) -> pd.DataFrame:
    """Precision with a pointwise 95% band, at each `x` of the curves "n-best" and "recall".

    Among tied scores, positives are taken to come at an even pace.
    """
    sizes = np.unique(np.geomspace(min(10, len(labels)), len(labels), CURVE_POINTS).round())
    recalls = np.linspace(0, 1, CURVE_POINTS + 1)[1:]
    best, recalled = [], []
    for n, hits in _steps(labels, scores, _samples(len(labels), seed)):
        best.append(np.interp(sizes, n, hits) / sizes)
        if hits[-1]:
            wanted = recalls * hits[-1]
            step = np.searchsorted(hits, wanted)
            pace = (n[step] - n[step - 1]) / (hits[step] - hits[step - 1])
            recalled.append(wanted / (n[step - 1] + (wanted - hits[step - 1]) * pace))
    tables = []
    for curve, x, rows in (("n-best", sizes, best), ("recall", recalls, recalled)):
        lower, upper = np.percentile(rows[1:], [2.5, 97.5], axis=0)
        columns = {"curve": curve, "x": x, "precision": rows[0], "lower": lower, "upper": upper}
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def reliability(labels: pd.Series, scores: pd.Series, bins: int = 10) -> pd.DataFrame:
    """For each range of scores: its items, their mean score, and the share that is positive."""
    ranges = np.minimum(scores * bins, bins - 1).astype(int)
    groups = pd.DataFrame({"score": scores, "label": labels}).groupby(ranges.rename("range"))
    return groups.agg(items=("label", "size"), score=("score", "mean"), share=("label", "mean"))


def calibration(labels: pd.Series, scores: pd.Series) -> pd.Series:
    """Brier's mean squared error, and the mean gap between a range's score and its share (ECE)."""
    ranges = reliability(labels, scores)
    gap = np.average((ranges["score"] - ranges["share"]).abs(), weights=ranges["items"])
    return pd.Series({"Brier": ((scores - labels) ** 2).mean(), "calibration error": gap})

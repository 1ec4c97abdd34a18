"""The default model: kernel ridge regression, which scores high what resembles listed types.

Two candidates are alike if their measures are close, the more so if their words are too:

    k = 1 + exp(−γ·|x − x′|²) · (1 + 0.5·dependents + dependents·heads + 0.2·same marker)

The kernel holds no labels, so one inverse gives the exact fit of every fold, and within each fold
every leave-one-out value, on which that fold's scores are calibrated.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import cholesky, lapack
from scipy.optimize import minimize
from scipy.special import expit
from tqdm import tqdm

from .inputs import standardised

Floats = NDArray[np.floating]
Rows = NDArray[np.integer]

RIDGE = 1.0
SHARPNESS = 1.2  # γ times the mean squared distance between candidates
DEPENDENT_SHARPNESS, HEAD_SHARPNESS = 1.4, 0.7
MOST_SAMPLED = 4500  # training rows; time grows with its cube
BLOCK = 1000  # rows that are compared with the sample at a time
# A score is at most 1 − DOUBT/√f, so of the nearly certain candidates the best attested lead.
DOUBT = 0.055
PRIOR_SPREAD = 3
WORDS = "words"


@dataclass(frozen=True)
class Words:
    """Each row's word, and a centred unit vector for each word: zeros if it has none."""

    codes: Rows
    vectors: Floats

    def alike(self, rows: Rows, others: Rows, sharpness: float) -> Floats:
        (left, down), (right, across) = (
            np.unique(self.codes[part], return_inverse=True) for part in (rows, others)
        )
        cosine = np.where(left[:, None] == right, 1, self.vectors[left] @ self.vectors[right].T)
        return np.exp(sharpness * (cosine - 1)).take(across, axis=1)[down]


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9)


def _words(lemmas: pd.Series, vectors: pd.DataFrame, training: int | None) -> Words:
    codes, distinct = pd.factorize(lemmas)
    table = _unit(vectors.reindex(distinct).fillna(0).to_numpy(np.float32))
    known = table.any(axis=1)
    uses = np.bincount(codes[:training], minlength=len(distinct)) * known
    if uses.any():
        table[known] -= np.average(table[uses > 0], axis=0, weights=uses[uses > 0])
    return Words(codes, _unit(table))


@dataclass(frozen=True)
class Points:
    """Candidates as the kernel sees them. Each measure is two: its part below and above usual."""

    x: Floats
    columns: pd.MultiIndex
    dependents: Words
    heads: Words
    markers: Rows
    ceiling: Floats

    def words_alike(self, rows: Rows, others: Rows) -> Floats:
        dependents = self.dependents.alike(rows, others, DEPENDENT_SHARPNESS)
        heads = self.heads.alike(rows, others, HEAD_SHARPNESS)
        same_marker = self.markers[rows, None] == self.markers[others]
        return 1 + dependents * (0.5 + heads) + np.float32(0.2) * same_marker

    def kernel(self, rows: Rows, others: Rows) -> Floats:
        return 1 + _close(self.x[rows], self.x[others]) * self.words_alike(rows, others)


def _close(x: Floats, others: Floats) -> Floats:
    return np.exp(2 * x @ others.T - (x**2).sum(axis=1)[:, None] - (others**2).sum(axis=1))


def points(
    table: pd.DataFrame, names: list[str], vectors: pd.DataFrame, training: int | None = None
) -> Points:
    """From rows, the names of their measures, and word vectors by lemma.

    Only the first `training` rows, if that is given, have a say in the scales.
    """
    measures = standardised(table[names], training)
    # A measure counts as far as it is known: the costly ones are missing for rare types.
    known = table[names].iloc[:training].notna().mean()
    values = (measures * known).to_numpy(np.float32)
    x = np.hstack([values.clip(max=0), values.clip(min=0)])
    x *= np.sqrt(SHARPNESS / max(2 * x[:training].var(axis=0, dtype=float).sum(), 1e-9))
    columns = pd.MultiIndex.from_product([["low", "high"], names])
    dependents, heads = (_words(table[role], vectors, training) for role in ("dependent", "head"))
    ceiling = 1 - DOUBT / np.sqrt(table["freq"].to_numpy(float))
    return Points(x, columns, dependents, heads, pd.factorize(table["marker"])[0], ceiling)


@dataclass(frozen=True)
class Fit:
    """A model for each fold, numbered from 0. Rows of fold −1 are only trained on."""

    points: Points
    folds: Rows
    sample: Rows
    weights: Floats  # sampled rows × folds, 0 in a row's own fold
    scores: Floats  # each row's probability of being listed, by its fold's model


def _blocks(rows: Rows, task: str) -> Iterator[Rows]:
    for start in tqdm(range(0, len(rows), BLOCK), task, delay=5):
        yield rows[start : start + BLOCK]


def _sample(labels: NDArray[np.bool_], seed: int) -> Rows:
    """All rows, or a sample in which the rarer class has up to half of the places."""
    order = np.random.default_rng(seed).permutation(len(labels))
    turn = pd.Series(labels[order]).groupby(labels[order]).cumcount().to_numpy()
    return np.sort(order[np.argsort(turn, kind="stable")[:MOST_SAMPLED]])


def fit(points: Points, labels: NDArray[np.bool_], folds: Rows, seed: int = 0) -> Fit:
    """Score each fold with a model, and a calibration, that saw none of its labels.

    The `labels` are those of the first rows. Further rows are only scored.
    """
    sample = _sample(labels, seed)
    matrix = np.vstack([points.kernel(rows, sample) for rows in _blocks(sample, "Comparing")])
    matrix[np.diag_indices_from(matrix)] += RIDGE
    inverse, _ = lapack.spotri(cholesky(matrix.T, check_finite=False), overwrite_c=True)
    inverse = inverse.T + np.triu(inverse, 1)

    count = folds.max() + 1
    weights, values = np.zeros((len(sample), count), np.float32), np.zeros((len(folds), count))
    for fold in range(count):
        held = folds[sample] == fold
        known = (labels[sample] & ~held).astype(np.float32)
        # The inverse for the other folds alone is a Schur complement of the whole inverse.
        across = inverse[held]
        solved = np.linalg.inv(across[:, held]) @ across
        own = (inverse @ known - across.T @ (solved @ known))[~held]
        diagonal = (inverse.diagonal() - (across * solved).sum(axis=0))[~held]
        weights[~held, fold] = own
        values[sample[~held], fold] = known[~held] - own / diagonal
        values[sample[held], fold] = matrix[held] @ weights[:, fold]
    for rows in _blocks(np.setdiff1d(np.arange(len(folds)), sample), "Scoring"):
        values[rows] = points.kernel(rows, sample) @ weights

    scores = np.full(len(folds), np.nan)
    for fold in range(count):
        held = folds == fold
        others = np.flatnonzero(~held[: len(labels)])
        slope, intercept = _platt(values[others, fold], labels[others], points.ceiling[others])
        scores[held] = points.ceiling[held] * expit(slope * values[held, fold] + intercept)
    return Fit(points, folds, sample, weights, scores)


def _platt(values: Floats, labels: NDArray[np.bool_], ceiling: Floats) -> Floats:
    """The a and b of P = ceiling · σ(a·value + b), by maximum likelihood with a weak prior."""
    usual = np.array([8.0, -4.0])
    x = np.column_stack([values, np.ones_like(values)])

    def loss(line: Floats) -> tuple[float, Floats]:
        logistic = expit(x @ line).clip(1e-12)
        probability = ceiling * logistic
        slopes = (1 - logistic) * np.where(labels, -1, probability / (1 - probability))
        misfit = -np.log(np.where(labels, probability, 1 - probability)).sum()
        away = (line - usual) / PRIOR_SPREAD
        return misfit + away @ away / 2, slopes @ x + away / PRIOR_SPREAD

    return minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=[(1, None), (None, None)]).x


def contributions(fitted: Fit, wanted: Rows) -> Iterator[pd.DataFrame]:
    """How far each measure moves these rows from an average candidate, in blocks of rows.

    A measure's part is its value times the model's slope halfway there: integrated gradients, by
    the midpoint rule. The part of the words is how much more an average candidate would get with
    them than with any words.
    """
    points, sample = fitted.points, fitted.sample
    others, weights = points.x[sample], fitted.weights.T
    from_average = _close(np.zeros_like(others[:1]), others)[0]
    some = sample[:: max(1, len(sample) // BLOCK)]
    any_words = points.words_alike(some, sample).mean(axis=0)
    for rows in _blocks(wanted, "Explaining"):
        x, own = points.x[rows], weights[fitted.folds[rows]]
        words = points.words_alike(rows, sample)
        pull = own * words * _close(x / 2, others)
        slope = 2 * (pull @ others - pull.sum(axis=1)[:, None] * x / 2)
        parts = pd.DataFrame(x * slope, rows, points.columns)
        by_words = (own * (words - any_words)) @ from_average
        parts["low", WORDS], parts["high", WORDS] = by_words.clip(max=0), by_words.clip(min=0)
        yield parts

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

from mwe_helpers.models import folds, inputs, kernel
from mwe_helpers.stats import comparison, ranking

NO_VECTORS = pd.DataFrame()


def fitted(table, vectors=NO_VECTORS):
    points = kernel.points(table, inputs.measures(table), vectors)
    return kernel.fit(points, table["in_lexicon"].to_numpy(), folds.by_words(table, 0))


def test_a_fold_is_ridge_regression_on_the_others_calibrated_on_leave_one_out(generated):
    table = generated(90)
    fit, labels, rows = fitted(table), table["in_lexicon"].to_numpy(), np.arange(90)
    matrix = fit.points.kernel(rows, rows).astype(float)

    def slowly(train, test):
        model = KernelRidge(alpha=kernel.RIDGE, kernel="precomputed")
        model.fit(matrix[np.ix_(train, train)], labels[train].astype(float))
        return model.predict(matrix[np.ix_(test, train)])

    train, test = rows[fit.folds != 3], rows[fit.folds == 3]
    left_out = np.concatenate([slowly(train[train != row], [row]) for row in train])
    slope, intercept = kernel._platt(left_out, labels[train], fit.points.ceiling[train])
    expected = fit.points.ceiling[test] / (1 + np.exp(-slope * slowly(train, test) - intercept))
    assert fit.scores[test] == pytest.approx(expected, abs=1e-3)


def test_calibration_recovers_a_known_curve():
    random = np.random.default_rng(0)
    values, ceiling = random.uniform(-0.5, 1.5, 50_000), random.uniform(0.8, 1, 50_000)
    labels = random.random(50_000) < ceiling / (1 + np.exp(2 - 5 * values))
    assert kernel._platt(values, labels, ceiling) == pytest.approx([5, -2], abs=0.15)


def test_similar_words_share_their_labels(generated):
    table = generated().assign(dependent=[f"n{number}" for number in range(300)])
    table["in_lexicon"] = table.index % 3 == 0
    vectors = pd.DataFrame(np.eye(3)[table.index % 3], table["dependent"])
    table["head"] = "v"
    assert ranking.auc(table["in_lexicon"], pd.Series(fitted(table, vectors).scores)) > 0.95
    assert ranking.auc(table["in_lexicon"], pd.Series(fitted(table).scores)) < 0.6


def test_a_large_table_is_sampled_and_scores_stay_calibrated(generated, monkeypatch):
    monkeypatch.setattr(kernel, "MOST_SAMPLED", 200)
    table = generated(3000)
    table["in_lexicon"] &= table["salience"] > 1.5
    fit, labels = fitted(table), table["in_lexicon"]
    assert len(fit.sample) == 200 and labels[fit.sample].sum() == 100
    assert ranking.auc(labels, pd.Series(fit.scores)) > 0.95
    assert comparison.calibration(labels, pd.Series(fit.scores))["calibration error"] < 0.02


def test_contributions_add_up_to_the_models_value(generated):
    table = generated()
    fit, rows = fitted(table), np.arange(300)
    parts = pd.concat(kernel.contributions(fit, rows))
    values = (fit.points.kernel(rows, fit.sample) * fit.weights.T[fit.folds]).sum(axis=1)
    assert np.corrcoef(parts.sum(axis=1), values)[0, 1] > 0.97
    weights = parts.abs().T.groupby(level=1).sum().mean(axis=1)
    assert set(weights.nlargest(2).index) == {"salience", "modifiability"}

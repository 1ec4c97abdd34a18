import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from mwe_helpers.stats import comparison, ranking, resampling

ITEMS = st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=10, max_size=40)


def columns(items):
    table = pd.DataFrame([(True, 2), (True, 4), (False, 3), *items])
    return table[0], table[1]


@given(ITEMS)
def test_decisions_and_average_precision_agree_with_scikit_learn(items):
    labels, scores = columns(items)
    theirs = metrics.precision_recall_fscore_support(
        labels, scores > 3, labels=[True, False], average=None, zero_division=0
    )
    ours = comparison.classification(labels, scores > 3)
    assert ours[1:].to_numpy() == pytest.approx(np.array(theirs[:3]).T.ravel())
    found = comparison.average_precisions(labels, scores.to_frame("a"), "a").loc["a"]
    assert found["AP"] == pytest.approx(metrics.average_precision_score(labels, scores))
    assert found["p"] == 1


def test_intervals_are_those_of_a_plain_bootstrap(monkeypatch):
    monkeypatch.setattr(comparison, "DRAWS", 200)
    random = np.random.default_rng(0)
    labels = pd.Series(random.random(200) < 0.3)
    systems = pd.DataFrame({"good": 2.0 * labels, "poor": 0.0}) + random.normal(size=(200, 2))
    gaps = [
        np.subtract(
            *(metrics.average_precision_score(labels[rows], systems[n][rows]) for n in systems)
        )
        for rows in resampling.resamples(200, 0, 200)
    ]
    found = comparison.average_precisions(labels, systems, "poor").loc["good"]
    ends = found[["difference lower", "difference upper"]].tolist()
    assert ends == pytest.approx(np.percentile(gaps, [2.5, 97.5]), abs=1e-5)
    assert found["p"] == pytest.approx(2 / 201)


@given(ITEMS)
def test_resampled_aucs_are_mann_whitneys_of_the_same_resamples(items):
    labels, scores = columns(items)
    systems = pd.DataFrame({"a": scores, "b": scores % 3})
    found = comparison.resampled_aucs(labels, systems, np.random.default_rng(0))
    random, sides = np.random.default_rng(0), (systems[labels], systems[~labels])
    drawn = [random.choice(side, (comparison.DRAWS, len(side))) for side in sides]
    wins = mannwhitneyu(*drawn, axis=1, method="asymptotic").statistic
    assert found.to_numpy() == pytest.approx(wins / labels.sum() / (~labels).sum())


def test_curves_by_hand():
    labels = pd.Series([True, False, True, True, False, False, False, True, False, False] * 2)
    scores = pd.Series([*range(20, 8, -1), *[0] * 8])
    curves = comparison.curves(labels, scores).set_index(["curve", "x"])
    best = curves.loc["n-best", "precision"]
    expected = ranking.n_best_precision(labels, scores)[best.index.astype(int)]
    assert best.to_numpy() == pytest.approx(expected.to_numpy())
    assert curves.loc["recall", "precision"].iloc[[24, 49, 99]].tolist() == pytest.approx(
        [2 / 3, 4 / 8, 8 / 20]
    )
    assert (curves["lower"] <= curves["precision"]).all()
    assert (curves["precision"] <= curves["upper"]).all()


def test_mcnemar_agrees_with_statsmodels():
    labels = pd.Series([True] * 30)
    first, second = labels.index < 20, (labels.index >= 9) & (labels.index < 22)
    expected = mcnemar([[11, 9], [2, 8]]).pvalue
    assert comparison.mcnemar(labels, pd.Series(first), pd.Series(second)) == pytest.approx(
        expected
    )


def test_calibration_by_hand():
    labels, scores = pd.Series([True, False, True, True]), pd.Series([0.25, 0.25, 1.0, 0.9])
    assert comparison.calibration(labels, scores).tolist() == pytest.approx(
        [metrics.brier_score_loss(labels, scores), (0.25 + 0.05) / 2]
    )

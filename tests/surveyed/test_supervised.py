import numpy as np
import pandas as pd
import pytest

from mwe_helpers.stats.ranking import auc
from mwe_helpers.surveyed import supervised

METHODS = [supervised.venkatapathy_joshi, supervised.tan]
FOLDS = np.arange(300) % 3


def generated():
    random = np.random.default_rng(0)
    names = sorted({*supervised.SVM_FEATURES, *supervised.FOREST_FEATURES} - {"pmi"})
    table = pd.DataFrame(random.normal(size=(300, len(names))), columns=names)
    table = table.assign(pattern="V_NP", freq=5, phrase_freq=10, verb_freq=100, pattern_freq=1000)
    return table.assign(verb_form_similarity=np.nan, in_lexicon=random.random(300) < 0.4)


def test_the_ranking_svm_finds_the_widest_margin():
    # Every pair differs by d = (2, −1). The shortest w with w·d = 1 is d / |d|² = (0.4, −0.2).
    train, labels = np.array([[3.0, 1.0], [1.0, 2.0]]), np.array([True, False])
    scores = supervised.ranking_svm(train, labels, np.eye(2), 0)
    assert list(scores) == pytest.approx([0.4, -0.2], abs=1e-3)


def test_the_forest_gives_the_share_of_like_cases():
    train = np.repeat([[0.0], [1.0]], 100, axis=0)
    labels = np.arange(200) >= 125  # none of the first kind, and 75 of the second
    scores = supervised.forest(train, labels, np.array([[0.0], [1.0]]), 0)
    assert list(scores) == pytest.approx([0, 0.75], abs=0.02)


@pytest.mark.parametrize("method", METHODS)
def test_a_planted_signal_is_learned(method):
    table = generated()
    table["lsa_verb"] -= 3 * table["in_lexicon"]
    table["salience"] += 3 * table["in_lexicon"]
    assert auc(table["in_lexicon"], method(table, FOLDS)) > 0.9


@pytest.mark.parametrize("method", METHODS)
def test_no_score_depends_on_the_labels_of_its_fold(method):
    table, first = generated(), FOLDS == 0
    before = method(table, FOLDS)
    after = method(table.assign(in_lexicon=table["in_lexicon"] ^ first), FOLDS)
    assert after[first].equals(before[first])
    assert not after[~first].equals(before[~first])


@pytest.mark.parametrize("method", METHODS)
def test_a_fold_with_nothing_to_learn_from_has_no_scores(method):
    scores = method(generated().assign(in_lexicon=FOLDS == 0), FOLDS)
    assert list(scores.isna()) == list(FOLDS == 0)

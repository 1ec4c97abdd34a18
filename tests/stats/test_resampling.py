import numpy as np
import pandas as pd
import pytest

from mwe_helpers.stats.resampling import bootstrap


def test_the_interval_of_a_total_matches_its_standard_error():
    table = pd.DataFrame(np.random.default_rng(0).poisson([30, 300], (400, 2)))
    found = bootstrap(table, pd.DataFrame.sum, seed=0)
    half = list(1.96 * table.std() * np.sqrt(len(table)))
    assert list(found["estimate"]) == list(table.sum())
    assert list(found["estimate"] - found["lower"]) == pytest.approx(half, rel=0.1)
    assert list(found["upper"] - found["estimate"]) == pytest.approx(half, rel=0.1)


def test_a_row_is_drawn_whole():
    found = bootstrap(pd.DataFrame([[100, 0], [0, 1]]), pd.DataFrame.sum, seed=0)
    assert found.to_numpy().tolist() == [[100, 0, 200], [1, 0, 2]]


def test_a_group_that_a_resample_lacks_does_not_shift_the_others():
    table = pd.DataFrame({"group": ["a", "b", "b", "c"], "value": [1, 5, 5, 9]})
    found = bootstrap(table, lambda sample: sample.groupby("group")["value"].mean(), seed=0)
    assert found.T.to_dict("list") == {"a": [1, 1, 1], "b": [5, 5, 5], "c": [9, 9, 9]}

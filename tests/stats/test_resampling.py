import numpy as np
import pytest

from mwe_helpers.stats.resampling import interval, resampled_totals


def test_the_interval_of_a_total_matches_its_standard_error():
    tables = np.random.default_rng(0).poisson(30, (400, 2, 3))
    cell = tables[:, 1, 2]
    found = interval(cell.sum(), resampled_totals(tables, seed=0)[:, 1, 2])
    half = 1.96 * cell.std() * np.sqrt(len(cell))
    assert found["estimate"] - found["lower"] == pytest.approx(half, rel=0.1)
    assert found["upper"] - found["estimate"] == pytest.approx(half, rel=0.1)


def test_a_unit_is_drawn_whole():
    totals = resampled_totals(np.array([[100, 0], [0, 1]]), seed=0)
    assert set(map(tuple, totals)) == {(200, 0), (100, 1), (0, 2)}

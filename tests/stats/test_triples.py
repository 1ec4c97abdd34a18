from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

import mwe_helpers as mwe
from mwe_helpers.stats import penalised
from mwe_helpers.stats.three_way import renumber
from mwe_helpers.stats.triples import METHODS, blaheta_johnson

KEY = ["prep", "noun", "verb"]


def listed(dense):
    counts = pd.DataFrame(np.argwhere(dense), columns=KEY).astype(str)
    return counts.assign(freq=dense[dense > 0])


def generated(seed, shape):
    """A sparse table without empty levels."""
    random = np.random.default_rng(seed)
    dense = np.minimum(random.zipf(1.6, shape), 500) * (random.random(shape) < 0.3)
    dense[tuple(np.arange(max(shape)) % size for size in shape)] += 1
    return dense


dense_tables = st.builds(generated, st.integers(0, 10**6), st.tuples(*[st.integers(1, 5)] * 3))


@given(dense_tables, st.sampled_from([0.01, 0.5, 3]))
def test_saturated_against_the_dense_fit(dense, smoothing):
    mu = mwe.loglin(dense + smoothing, [[0, 1, 2]]).params["0:1:2"].to_numpy().reshape(dense.shape)
    np.testing.assert_allclose(
        mwe.mu123(listed(dense), smoothing=smoothing), mu[dense > 0], atol=1e-9
    )


@given(dense_tables)
def test_blaheta_johnson_against_a_table_per_triple(dense):
    cells, freq = np.argwhere(dense), dense[dense > 0]
    for cell, ours in zip(cells, blaheta_johnson(listed(dense)).to_numpy(), strict=True):
        n = {m: freq[((cells == cell) == m).all(1)].sum() + 0.5 for m in product([0, 1], repeat=3)}
        interaction = sum((-1) ** (3 - sum(m)) * np.log(count) for m, count in n.items())
        sigma = np.sqrt(sum(1 / count for count in n.values()))
        assert ours == pytest.approx([interaction, sigma, interaction - 3.29 * sigma], abs=1e-9)


def test_blaheta_johnson_reference_value():
    counts = listed(np.reshape([124848, 11, 150, 131, 114, 0, 0, 2], (2, 2, 2)))
    assert list(blaheta_johnson(counts).iloc[-1, :2]) == pytest.approx([-2.114393, 2.123664])
    assert mwe.mu123(counts).iloc[-1] == pytest.approx(-2.114393 / 8)


def dense_penalised(dense, variance):
    cells, seen = np.argwhere(np.ones(dense.shape)), np.argwhere(dense)
    terms = [list(t) for size in (1, 2, 3) for t in combinations(range(3), size)]
    blocks = [(cells[:, None, t] == np.unique(seen[:, t], axis=0)).all(-1) for t in terms]
    design = np.hstack(blocks).astype(float)
    prior = (np.arange(design.shape[1]) >= sum(dense.shape)) / variance
    y = dense.ravel()
    best = minimize(
        lambda b: np.exp(design @ b).sum() - y @ design @ b + prior @ b**2 / 2,
        np.zeros(len(prior)),
        jac=lambda b: design.T @ (np.exp(design @ b) - y) + prior * b,
        hess=lambda b: design.T * np.exp(design @ b) @ design + np.diag(prior + 1e-9),
        method="trust-exact",
        options={"gtol": 1e-8},
    )
    return best.x[-len(seen) :]


@given(dense_tables, st.sampled_from([0.1, 1, 10]))
def test_penalised_against_a_dense_poisson_regression(dense, variance):
    ours = mwe.mu123(listed(dense), "penalised", variance=variance)
    np.testing.assert_allclose(ours, dense_penalised(dense, variance), atol=1e-4)


def test_penalised_in_several_blocks(monkeypatch):
    monkeypatch.setattr(penalised, "SLICES_AT_ONCE", 2)
    monkeypatch.setattr(penalised, "PAIRS_AT_ONCE", 7)
    dense = generated(0, (6, 5, 7))
    ours = mwe.mu123(listed(dense), "penalised")
    np.testing.assert_allclose(ours, dense_penalised(dense, 1), atol=1e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [0.01, 1, 10**9])
def test_order_repeats_and_empty_rows_change_nothing(method, scale):
    dense = generated(1, (4, 6, 5)) * scale
    counts = listed(dense)
    halves = counts.assign(freq=counts.freq / 2)
    empty = listed(1 * (dense == 0)).assign(freq=0).rename(lambda row: -1 - row)
    messy = pd.concat([halves, halves, empty]).sample(frac=1, random_state=0)
    ours = mwe.mu123(messy.astype({"noun": "category"}), method).groupby(level=0).max()
    np.testing.assert_allclose(ours[counts.index], mwe.mu123(counts, method), atol=1e-4)
    assert mwe.mu123(counts[:0], method).empty


@pytest.mark.parametrize("method", METHODS)
def test_a_table_too_large_to_build(method):
    words = np.arange(30_000)
    counts = pd.DataFrame({"prep": words % 5, "noun": words, "verb": words, "freq": 1})
    counts.loc[17, "freq"] = 50
    assert mwe.mu123(counts, method).idxmax() == 17


@pytest.mark.parametrize("top", [50, 10**6, 2**62])
def test_renumber_against_numpy(top):
    keys = np.random.default_rng(0).integers(top, size=20_000)
    np.testing.assert_array_equal(renumber(keys), np.unique(keys, return_inverse=True)[1])


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({}, {"method": "tadm"}, "Unknown method"),
        ({}, {"smoothing": 0}, "empty cells, smoothing must be above 0"),
        ({}, {"method": "penalised", "variance": -1}, "variance"),
        ({}, {"factors": ["prep", "noun", "head"]}, "head"),
        ({"freq": -1}, {}, "must be a count"),
        ({"freq": "often"}, {}, "must be a count"),
        ({"freq": 0}, {}, "Every freq is 0"),
        ({"noun": None}, {}, "noun is missing"),
    ],
)
def test_errors_name_their_cause(change, options, cause):
    with pytest.raises(mwe.InputError, match=cause):
        mwe.mu123(listed(generated(0, (3, 3, 3))).assign(**change), **options)

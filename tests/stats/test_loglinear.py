import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import mwe_helpers as mwe
from mwe_helpers.stats.loglinear import FitWarning, backward, compare

R_FITS = json.loads(Path(__file__).with_name("reference.json").read_text())["loglin"]
NO_THREE_WAY = [[0, 1], [0, 2], [1, 2]]


def generated(*shape, mean=20):
    index = pd.MultiIndex.from_product(map(range, shape), names=list("abcd")[: len(shape)])
    random = np.random.default_rng(0)
    return pd.Series(random.poisson(mean * random.lognormal(0, 0.4, len(index))), index)


def poisson_glm(counts, terms):
    for name in counts.index.names:
        terms = terms.replace(name, f"C({name}, Sum)")
    return smf.glm(f"y ~ {terms}", counts.reset_index(name="y"), family=sm.families.Poisson()).fit()


@pytest.mark.parametrize("r", R_FITS.values(), ids=R_FITS)
def test_against_r(r):
    counts, zeros, fitted = (
        np.reshape(r[name], r["shape"], order="F")
        for name in ("counts", "structural_zeros", "fitted")
    )
    fit = mwe.loglin(counts, r["margins"], structural_zeros=zeros)
    assert (fit.g2, fit.pearson) == pytest.approx((r["g2"], r["pearson"]), abs=1e-6)
    np.testing.assert_allclose(fit.fitted, fitted, rtol=1e-7)
    assert fit.df == r["df"] - zeros.sum()  # R counts structural zeros as cells.
    for term, values in dict(r["params"]).items():
        axes = [] if term == "(Intercept)" else [int(axis) - 1 for axis in term.split(".")]
        theirs = np.reshape(values, [r["shape"][axis] for axis in axes], order="F").ravel()
        ours = fit.params[":".join(map(str, axes)) or "intercept"]
        np.testing.assert_allclose(ours, theirs, atol=1e-7)


@pytest.mark.parametrize(
    ("margins", "formula"),
    [
        (None, "a + b + c"),
        ([["a", "b"], "c"], "a * b + c"),
        ([["b", "a"], [0, "c"], [1, 2]], "(a + b + c) ** 2"),
        ([["a", "b", "c"]], "a * b * c"),
    ],
)
@pytest.mark.filterwarnings("ignore:Perfect separation", "ignore:divide by zero")
def test_against_a_poisson_glm(margins, formula):
    counts = generated(3, 2, 4)
    fit, glm = mwe.loglin(counts, margins), poisson_glm(counts, formula)
    assert (fit.g2, fit.df) == pytest.approx((glm.deviance, glm.df_resid), abs=1e-7)
    np.testing.assert_allclose(fit.residuals, glm.resid_pearson, atol=1e-6)
    np.testing.assert_allclose(fit.deviance_residuals, glm.resid_deviance, atol=1e-6)
    for name in glm.params.index:
        parts = [] if name == "Intercept" else name.split(":")
        key = ":".join(p[2] for p in parts) or "intercept", ":".join(p[-2] for p in parts)
        assert fit.params[key] == pytest.approx(glm.params[name], abs=1e-7)
        assert fit.standard_errors[key] == pytest.approx(glm.bse[name], rel=1e-4)


def test_quasi_independence_has_parameters():
    counts = generated(4, 4)
    diagonal = counts.index.get_level_values("a") == counts.index.get_level_values("b")
    fit = mwe.loglin(counts.where(~diagonal, 0), structural_zeros=diagonal)
    glm = poisson_glm(counts[~diagonal], "a + b")
    assert fit.df == glm.df_resid == 5
    np.testing.assert_allclose(fit.params["a"].iloc[:3], glm.params.iloc[1:4], atol=1e-7)
    np.testing.assert_allclose(fit.standard_errors["a"].iloc[:3], glm.bse.iloc[1:4], rtol=1e-4)


def test_separate_blocks_leave_parameters_undetermined():
    counts = np.kron(np.eye(2), [[3, 5], [7, 2]])
    fit = mwe.loglin(counts, structural_zeros=counts == 0)
    assert fit.df == 2 and fit.params.isna().all()
    assert "undetermined" in repr(fit)


@st.composite
def sparse_models(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    shape = random.integers(2, 5, 3) if draw(st.booleans()) else random.integers(1, 4, 4)
    choices = list(combinations(range(len(shape)), draw(st.sampled_from([1, 2, 2, 2, 3]))))
    margins = [m for m in choices if random.random() < 0.9]
    zeros = random.random(shape) < draw(st.sampled_from([0, 0.2]))
    counts = random.poisson(random.uniform(0.3, 1.2), shape) * ~zeros
    counts.flat[0], zeros.flat[0] = 1, False
    return counts, margins, zeros


@settings(max_examples=100)
@given(sparse_models())
@pytest.mark.filterwarnings("ignore::mwe_helpers.stats.loglinear.FitWarning")
def test_sparse_tables_against_a_linear_program_per_cell(case):
    counts, margins, zeros = case
    cells, observed = np.argwhere(~zeros), counts[~zeros]
    design = np.vstack([(cells[:, None, m] == cells[None, :, m]).all(-1) for m in [[], *margins]])
    design = np.unique(design, axis=0).astype(float)
    can_be_positive = [
        count > 0 or linprog(-unit, A_eq=design, b_eq=design @ observed).fun < -1e-7
        for count, unit in zip(observed, np.eye(len(cells)), strict=True)
    ]
    fit = mwe.loglin(counts, margins, structural_zeros=zeros)
    assert list(fit.fitted[~zeros] > 0) == can_be_positive
    assert fit.estimates_exist == all(can_be_positive)
    assert fit.df == sum(can_be_positive) - np.linalg.matrix_rank(design[:, can_be_positive])
    np.testing.assert_allclose(design @ fit.fitted[~zeros], design @ observed, atol=1e-6)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e9])
@pytest.mark.parametrize("tolerance", [0.1, 1e-8])
def test_habermans_table_has_no_estimate_though_no_margin_is_empty(scale, tolerance):
    counts = scale * np.array([[[0, 5], [6, 7]], [[8, 9], [4, 0]]])
    with pytest.warns(FitWarning, match="do not exist.*no margin is empty"):
        fit = mwe.loglin(counts, NO_THREE_WAY, tolerance=tolerance)
    assert fit.df == 0 and fit.converged and fit.params.isna().all()
    assert fit.standard_errors.isna().all()


def test_an_empty_row_costs_its_degrees_of_freedom():
    with pytest.warns(FitWarning, match="1 empty in the 0 margin"):
        fit = mwe.loglin([[3, 5, 2], [0, 0, 0], [7, 2, 9]])
    clean = mwe.loglin([[3, 5, 2], [7, 2, 9]])
    assert (fit.df, fit.pearson, fit.p) == pytest.approx((2, clean.pearson, clean.p))


def test_running_out_of_iterations_is_reported():
    with pytest.warns(FitWarning, match="Not converged"):
        assert not mwe.loglin(generated(3, 3, 3), NO_THREE_WAY, max_iterations=2).converged


def test_counts_in_the_billions_converge():
    counts = generated(3, 3, 3)
    fit = mwe.loglin(counts * 10**10, NO_THREE_WAY)
    assert fit.converged
    assert fit.g2 == pytest.approx(1e10 * mwe.loglin(counts, NO_THREE_WAY).g2)


def test_every_labelled_form_gives_the_same_fit_in_its_own_layout():
    counts = generated(3, 2, 4)
    counts.iloc[5] = 0
    margins = [["a", "b"], ["b", "c"]]
    expected = mwe.loglin(counts, margins).fitted
    wide = counts.unstack("b").iloc[::-1]
    pd.testing.assert_frame_equal(
        mwe.loglin(wide, margins).fitted, expected.unstack("b").iloc[::-1]
    )
    halves = (counts[counts > 0] / 2).reset_index(name="freq")
    long = pd.concat([halves, halves]).sample(frac=1, random_state=0)
    pd.testing.assert_series_equal(mwe.loglin(long, margins).fitted.sort_index(), expected)


def test_structural_zeros_are_matched_by_label():
    counts = pd.DataFrame([[0, 4, 6], [3, 8, 2], [5, 1, 7]], list("xyz"), list("pqr"))
    fit = mwe.loglin(counts, structural_zeros=(counts == 0).iloc[::-1])
    assert fit.fitted.loc["x", "p"] == 0 and fit.df == 3


def test_labels_are_displayed_as_text():
    counts = pd.DataFrame([[3, 4], [5, 9]], pd.Index(["<i>", "b"], name="<script>"))
    html = mwe.loglin(counts)._repr_html_()
    assert "<script>" not in html and "<i>" not in html and "&lt;i&gt;" in html


def test_nested_test_against_glm_deviances():
    counts = generated(3, 2, 4)
    small, large = poisson_glm(counts, "a + b + c"), poisson_glm(counts, "a * b + c")
    tests = compare(mwe.loglin(counts, [[0, 1], [2]]), mwe.loglin(counts))
    assert tests.g2_change.iloc[1] == pytest.approx(small.deviance - large.deviance)
    assert tests.df_change.iloc[1] == 2
    assert tests.p_change.iloc[1] == pytest.approx(np.exp(-tests.g2_change.iloc[1] / 2))
    with pytest.raises(mwe.InputError, match="not nested"):
        compare(mwe.loglin(counts, [[0, 1], [2]]), mwe.loglin(counts, [[0], [1, 2]]))
    with pytest.raises(mwe.InputError, match="different tables"):
        compare(mwe.loglin(counts), mwe.loglin(counts + 1, NO_THREE_WAY))


def test_backward_elimination_finds_a_planted_model():
    counts = np.einsum("ab,bc,d->abcd", [[9, 2], [3, 8]], [[7, 1, 3], [2, 6, 3]], [2, 5])
    fit, steps = backward(counts)
    assert sorted(fit.margins) == [(0, 1), (1, 2), (3,)]
    assert steps.dropped.sum() == 9


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        ([[1, -2], [3, 4]], {}, "negative"),
        ([[1, np.nan], [3, 4]], {}, "missing"),
        ([[0, 0], [0, 0]], {}, "empty"),
        ([[1, 2], [3, 4]], {"margins": [[1], [2]]}, "no factor 2.*from 0 to 1"),
        (generated(2, 2), {"margins": ["verb"]}, "no factor 'verb'.*a, b"),
        ([[1, 2], [3, 4]], {"structural_zeros": np.eye(2)}, "has a count"),
        ([[1, 2], [3, 4]], {"structural_zeros": [True]}, "shape"),
        (pd.Series(["zijn", "hebben"]), {}, "only counts"),
        (pd.DataFrame(dict.fromkeys(["a", "b", "c", "freq"], range(400))), {}, "mu123"),
    ],
)
def test_errors_name_their_cause(table, options, cause):
    with pytest.raises(mwe.InputError, match=cause):
        mwe.loglin(table, **options)

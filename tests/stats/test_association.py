import json
import math
import subprocess
import sys
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2

import mwe_helpers as mwe
from mwe_helpers.stats.association import log_likelihood, salience


def tables(low, high):
    return st.tuples(*[st.integers(low, high)] * 4)


def score(a, b, c, d, **options):
    return mwe.association(a, a + b, a + c, a + b + c + d, **options).iloc[0]


def test_the_reports_table_2():
    scores = score(2142, 12794, 1076, 397575)
    assert scores.log_odds_ratio == pytest.approx(4.124897, abs=1e-6)
    assert scores.pmi * math.log(2) == pytest.approx(2.914, abs=1e-3)


@given(tables(1, 300))
def test_against_scipy_statsmodels_and_the_definitions(cells):
    a, b, c, d = cells
    table = np.array([[a, b], [c, d]])
    expected = (a + b) * (a + c) / table.sum()
    sign = np.sign(a * d - b * c)
    lower, upper = Table2x2(table).log_oddsratio_confint()
    assert score(*cells).drop("conservative_log_ratio").to_dict() == pytest.approx(
        {
            "salience": math.log2(a / expected) * math.log(a + 1),
            "log_likelihood": sign * stats.chi2_contingency(table, False, "log-likelihood")[0],
            "log_dice": 14 + math.log2(2 * a / (2 * a + b + c)),
            "pmi": math.log2(a / expected),
            "dice": 2 * a / (2 * a + b + c),
            "t_score": (a - expected) / math.sqrt(a),
            "chi_squared": sign * stats.chi2_contingency(table, False)[0],
            "log_odds_ratio": Table2x2(table).log_oddsratio,
            "log_odds_lower": lower,
            "log_odds_upper": upper,
            "delta_p_2_given_1": a / (a + b) - c / (c + d),
            "delta_p_1_given_2": a / (a + c) - b / (b + d),
            "fisher": -math.log(stats.fisher_exact(table, "greater")[1]),
        },
        abs=1e-9,
    )


@given(tables(0, 12).filter(any))
def test_fisher_with_empty_cells(cells):
    p = stats.fisher_exact(np.reshape(cells, (2, 2)), "greater")[1]
    assert score(*cells).fisher == pytest.approx(-math.log(p), abs=1e-10)


def test_fisher_against_r_up_to_billions():
    pairs = pd.DataFrame(
        json.loads(Path(__file__).with_name("reference.json").read_text())["pairs"]
    )
    ours = mwe.association(pairs.f, pairs.f1, pairs.f2, pairs.n, "fisher")
    np.testing.assert_allclose(ours.fisher, pairs.fisher, rtol=1e-8)


@given(tables(1, 400), st.sampled_from([0.3, 0.001, 1e-9]))
def test_conservative_log_ratio_is_the_end_of_an_exact_interval(cells, alpha):
    a, b, c, d = cells
    shares = np.array(stats.binomtest(a, a + c).proportion_ci(1 - alpha))
    low, high = np.log2(shares / (1 - shares) * (c + d) / (a + b))
    ours = score(*cells, alpha=alpha).conservative_log_ratio
    assert ours == pytest.approx(np.clip(0, low, high), rel=1e-4)


@given(st.one_of(tables(0, 10**11), tables(10**10, 10**10 + 10**6)).filter(any))
def test_g2_keeps_its_digits_in_the_billions(cells):
    a, b, c, d = cells
    with localcontext(prec=60):
        xlogx = [Decimal(x) * Decimal(x or 1).ln() for x in (*cells, sum(cells))]
        margins = [Decimal(x) * Decimal(x or 1).ln() for x in (a + b, c + d, a + c, b + d)]
        exact = float(2 * (sum(xlogx) - sum(margins)))
    assert abs(score(*cells).log_likelihood) == pytest.approx(exact, rel=1e-9, abs=1e-8)


def test_narrow_integers_do_not_overflow():
    counts = [np.array([x], dtype=np.uint32) for x in (10**9, 2 * 10**9, 10**9, 4 * 10**9)]
    assert salience(*counts) == pytest.approx(math.log(10**9 + 1))
    assert log_likelihood(*counts) == pytest.approx(1e9 * log_likelihood(1, 2, 1, 4))


def test_a_pair_that_never_occurs_is_repelled():
    scores = score(0, 400, 400, 1200)
    assert scores.notna().all()
    assert (scores[["pmi", "log_dice", "t_score"]] == -np.inf).all()
    assert (scores[["salience", "dice", "fisher"]] == 0).all()
    assert (scores[["log_likelihood", "chi_squared", "conservative_log_ratio"]] < 0).all()
    assert scores.log_odds_ratio == pytest.approx(math.log(0.5 * 1200.5 / 400.5**2))


def test_smoothing_does_not_attract_rare_words_that_never_meet():
    scores = score(0, 50, 20, 60_000)
    assert scores.log_odds_lower <= scores.log_odds_ratio <= 0 < scores.log_odds_upper
    assert score(50, 0, 60_000, 20).log_odds_ratio >= 0


def test_an_empty_margin_is_no_evidence():
    scores = score(0, 0, 5, 9)
    assert (scores[["log_likelihood", "chi_squared", "conservative_log_ratio"]] == 0).all()
    assert scores[["pmi", "log_odds_ratio", "delta_p_2_given_1"]].isna().all()


def test_rounding_in_fractional_counts_is_not_an_error():
    scores = mwe.association(0.1 + 0.2, 0.3, 0.3, 2.5).iloc[0]
    assert scores.dice == 1
    assert list(scores.index[scores.isna()]) == ["fisher"]


def test_long_columns_keep_their_index_and_their_input():
    f = pd.Series(np.arange(20_000.0) % 50, index=np.arange(20_000) * 2)
    scores = mwe.association(f, 60, 70, 1000, ["fisher", "pmi"])
    assert scores.index.equals(f.index)
    np.testing.assert_allclose(scores.iloc[-50:], scores.iloc[:50])
    assert mwe.association([], [], [], 10).shape == (0, 14)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, 2, 2, 9, ["pmi", "mi3"]), "Unknown measure 'mi3'.*salience"),
        (([1, 3], 2, 5, 9), "row 1.*f > f1"),
        ((3, 5, 2, 9), "f > f2"),
        ((1, 6, 6, 9), "total allows"),
        ((-1, 2, 2, 9), "negative"),
        ((np.nan, 2, 2, 9), "missing"),
        ((1, 2, 2, np.inf), "infinite"),
        ((0, 0, 0, 0), "n is 0"),
        (([1, 1], [2, 2, 2], 2, 9), "one length"),
        (("many", 2, 2, 9), "numbers"),
        ((pd.Series([1], [0]), pd.Series([2], [1]), 2, 9), "different indexes"),
    ],
)
def test_errors_name_their_cause(arguments, cause):
    with pytest.raises(mwe.InputError, match=cause):
        mwe.association(*arguments)


def test_the_formulas_load_neither_pandas_nor_scipy():
    program = "import sys, mwe_helpers.stats.three_way; print({'pandas', 'scipy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"

"""Every form of one generated table gives the fit that SciPy or statsmodels gives the clean one."""

import gzip
from datetime import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import chi2_contingency

import mwe_helpers as mwe

COUNTS = np.array([[121, 30, 17], [45, 72, 23], [8, 61, 94]])
CROSS = pd.DataFrame(
    COUNTS, pd.Index(["low", "mid", "high"], name="entropy"), ["ipr", "opos", "other"]
)
LONG = CROSS.rename_axis(columns="position").stack().reset_index(name="freq")
CASES = LONG.loc[LONG.index.repeat(LONG["freq"]), ["entropy", "position"]]
CODED = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "Freq": [120, 30, 45, 70]})
CODED_CASES = CODED.loc[CODED.index.repeat(CODED["Freq"]), ["a", "b"]]
LABELS = ["Total", "Row total", "Gesamt", "N", "Count", "Yhteensä", "", "the lot"]


def assert_fits(table, counts=COUNTS):
    fit = mwe.loglin(table)
    theirs = chi2_contingency(counts, correction=False, lambda_="log-likelihood")
    assert (fit.g2, fit.df, fit.p) == pytest.approx(
        (theirs.statistic, theirs.dof, theirs.pvalue), abs=0, rel=1e-6
    )


@pytest.fixture(params=["DataFrame", "csv", "xlsx"])
def given(request, tmp_path):
    def as_given(frame, **options):
        path, index = tmp_path / f"table.{request.param}", any(frame.index.names)
        if request.param == "DataFrame":
            return mwe.read_table(frame, **options) if options else frame
        (frame.to_csv if request.param == "csv" else frame.to_excel)(path, index=index)
        return mwe.read_table(path, **options)

    return as_given


def with_column(table, label):
    return table.assign(**{label: table.sum(axis=1)})


def with_row(table, label):
    return pd.concat([table, table.sum().to_frame(label).T]).rename_axis(table.index.name)


@pytest.mark.parametrize("label", LABELS)
def test_totals_of_a_cross_table(given, label):
    both = with_row(with_column(CROSS, label), label)
    for table in (with_column(CROSS, label), with_row(CROSS, label), both):
        assert_fits(given(table))
    if label:
        assert_fits(given(both.iloc[::-1, ::-1]))


@pytest.mark.parametrize("label", ["Sum", "Yhteensä"])
def test_totals_of_a_long_table(given, label):
    both = with_row(with_column(CROSS, label), label).rename_axis(columns="position")
    long = both.stack().reset_index(name="freq")
    assert_fits(given(long))
    assert_fits(given(long.sample(frac=1, random_state=0)))
    rows = []
    for level, part in LONG.groupby("entropy", sort=False):
        rows += [*part.to_numpy().tolist(), [f"{level} {label}", None, part["freq"].sum()]]
    assert_fits(given(pd.DataFrame([*rows, [label, None, COUNTS.sum()]], columns=LONG.columns)))


@pytest.mark.parametrize("labels", [("Subtotal", "Subtotal", "Total"), ("first", "rest", "Total")])
def test_subtotals_of_a_cross_table(given, labels):
    counts = np.vstack([COUNTS, [33, 19, 58]])
    rows = [*counts[:2], counts[:2].sum(0), *counts[2:], counts[2:].sum(0), counts.sum(0)]
    index = pd.Index(["a", "b", labels[0], "c", "d", *labels[1:]], name="group")
    assert_fits(given(pd.DataFrame(rows, index, CROSS.columns)), counts)


def test_the_margins_of_crosstab_against_a_poisson_regression():
    cases = pd.DataFrame(np.random.default_rng(0).integers(3, size=(400, 3)), columns=list("abc"))
    glm = smf.glm(
        "count ~ C(a) * C(b) + C(c)",
        cases.value_counts().reset_index(),
        family=sm.families.Poisson(),
    ).fit()
    a, b, c = (cases[name] for name in "abc")
    for table in (
        cases,
        pl.from_pandas(cases),
        cases.value_counts().reset_index(),
        pd.crosstab([a, b], c, margins=True),
        pd.crosstab(a, [b, c], margins=True, margins_name="Kaikki"),
    ):
        fit = mwe.loglin(table, [["a", "b"], ["c"]])
        assert (fit.g2, fit.df) == pytest.approx((glm.deviance, glm.df_resid))


SMALL = pd.DataFrame([[12, 7], [15, 21], [27, 28]], CROSS.index, ["ipr", "opos"])


def test_a_level_that_may_be_a_total_is_never_dropped_unasked(given):
    with pytest.raises(mwe.InputError, match=r"coincidence.*levels=\['high'\]"):
        mwe.loglin(given(SMALL))
    assert_fits(given(SMALL, levels=["high"]), SMALL)
    assert_fits(given(with_row(SMALL, "Total")), SMALL)  # the total adds it in
    assert_fits(given(SMALL.iloc[[0, 2, 1]]), SMALL)
    assert_fits(given(SMALL.rename({"high": "Gesamt"})), SMALL[:2])


def test_levels_that_are_only_called_like_totals(given):
    words = CROSS.set_axis(["all", "total", "sum"]).set_axis(["V", "A", "N"], axis=1)
    assert_fits(given(words.rename_axis("word")))


@pytest.mark.parametrize("prep", ["tot", ""])
def test_a_preposition_does_not_make_a_total(prep):
    words = {
        "prep": ["in", "op", prep, prep, "in"],
        "noun": list("abcab"),
        "freq": [5, 6, 11, 2, 7],
    }
    assert mwe.read_table(pd.DataFrame(words)).to_list() == words["freq"]


def test_random_tables_lose_no_level():
    random, refused = np.random.default_rng(0), 0
    for _ in range(150):
        counts = 1 + random.poisson(random.choice([1, 4, 20]), random.integers(2, 5, 2))
        table = pd.DataFrame(counts).rename(index="r{}".format, columns="c{}".format)
        try:
            assert mwe.read_table(table).shape == counts.shape
        except mwe.InputError:
            refused += 1
    assert refused < 8


@pytest.mark.parametrize(
    ("heading", "shares"),
    [
        ("{} %", (100 * CROSS.div(CROSS.sum(axis=1), axis=0)).round()),
        ("{}_row", (100 * CROSS.div(CROSS.sum(axis=1), axis=0)).round()),
        ("{}_col", (CROSS / CROSS.sum()).round(3)),
        ("{}_all", (CROSS / COUNTS.sum()).map("{:.1%}".format)),
    ],
)
def test_percentages_beside_counts(given, heading, shares):
    both = pd.concat([CROSS, shares.rename(columns=heading.format)], axis=1)
    assert_fits(given(both.iloc[:, [0, 3, 1, 4, 2, 5]]))


def test_percentages_in_a_long_table_and_within_cells(given, tmp_path):
    assert_fits(given(LONG.assign(Percent=100 * LONG["freq"] / COUNTS.sum())))
    CROSS.map("{} (12.5%)".format).to_csv(tmp_path / "a.csv")
    assert_fits(mwe.read_table(tmp_path / "a.csv"))


@pytest.mark.parametrize("heading", ["Freq", "COUNT", "n", "N", "Häufigkeit"])
def test_a_long_table_with_numbers_for_factors(given, heading):
    assert_fits(given(CODED.rename(columns={"Freq": heading})), [[120, 30], [45, 70]])


def test_rows_of_observations(given):
    assert_fits(given(CASES))
    assert_fits(given(CODED_CASES), [[120, 30], [45, 70]])
    assert_fits(given(CODED_CASES.astype(bool)), [[120, 30], [45, 70]])
    assert_fits(given(CASES.replace({"low": 1990, "mid": 2000, "high": 2010})))
    numbered = CASES.assign(id=range(len(CASES)), text=[f"s{n}" for n in range(len(CASES))])
    assert_fits(given(numbered, factors=["entropy", "position"]))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (CODED.rename(columns={"Freq": "weight"}), "labels or counts"),
        (LONG.assign(count=LONG["freq"] + 1), "more than one column of frequencies"),
        (LONG.assign(expected=LONG["freq"] + 0.25), "'expected' may hold counts too"),
        (CASES.assign(text=[f"s{n}" for n in range(len(CASES))]), "'text' has too many values"),
        (with_column(CROSS, "Total") + 1, "column 'Total': this total is not the sum"),
    ],
)
def test_what_is_ambiguous_is_refused(given, table, cause):
    with pytest.raises(mwe.InputError, match=cause):
        mwe.loglin(given(table))


@pytest.mark.parametrize("cell", [12.125, True, datetime(2020, 1, 5)])
def test_typed_cells_are_not_taken_for_counts(tmp_path, cell):
    table = CROSS.astype(object)
    table.iloc[1, 1] = cell
    table.to_excel(tmp_path / "a.xlsx")
    with pytest.raises(mwe.InputError, match=r"row 3: '(12\.125|True|2020-01-05)' is not a count"):
        mwe.read_table(tmp_path / "a.xlsx")


def test_a_gzipped_table(tmp_path):
    (path := tmp_path / "a.TSV.gz").write_bytes(gzip.compress(CROSS.to_csv(sep="\t").encode()))
    assert_fits(mwe.read_table(path))
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(mwe.InputError, match="not a whole gzip file"):
        mwe.read_table(path)

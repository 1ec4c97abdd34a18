from math import log, log2

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from mwe_helpers.features.affinity import margins
from mwe_helpers.patterns.keys import KEY, REST
from mwe_helpers.surveyed import statistical

COLUMNS = ["candidate", "pattern", "determiner", "modifiers", "number", "passive"]
# Made-up occurrences. Of the 8 objects, 3 are indefinite, 4 definite and 1 passive.
ROWS = [
    *[(0, "V_NP", "een", "", "singular", False)] * 2,
    (0, "V_NP", "een", "grote", "singular", False),
    (0, "V_NP", "", "", "plural", True),
    *[(1, "V_NP", "de", "", "singular", False)] * 2,
    *[(1, "V_NP", "het", "", "singular", False)] * 2,
    *[(2, "V_PP", "", "", "singular", False)] * 5,
]
OCCURRENCES = pl.LazyFrame(ROWS, COLUMNS, orient="row").with_columns(pronoun=False)
SHAPED = statistical.shapes(OCCURRENCES, "nl")
COUNTS = {"freq": [8], "phrase_freq": [10], "verb_freq": [100], "pattern_freq": [1000]}


def values(table):
    return table.sort("candidate").collect().to_series(1).to_list()


def test_supplements():
    shares = statistical.supplements(OCCURRENCES).sort("candidate").collect()
    assert shares.rows() == [(0, 0.5, 0.75, 0.25), (1, 0.5, 1, 0), (2, 1, 0, 0)]


def test_wermter_hahn():
    table = pd.DataFrame(COUNTS).assign(supplement_share=0.75)
    assert statistical.wermter_hahn(table).item() == pytest.approx(6000)


def test_shapes():
    rows = [(0, "V_NP", word, "", "plural", False) for word in ("", "hun", "deze", "veel")]
    plural = pl.LazyFrame(rows, COLUMNS, orient="row").with_columns(pronoun=False)
    dutch, unknown = (statistical.shapes(plural, code).collect()["shape"] for code in ("nl", "xx"))
    assert list(dutch) == [f"{k} plural" for k in ("bare", "possessive", "demonstrative", "other")]
    assert list(unknown) == ["bare plural", *["other plural"] * 3]


def test_a_pronoun_has_no_shape():
    assert statistical.shapes(OCCURRENCES.with_columns(pronoun=True), "nl").collect().is_empty()


def test_syntactic_fixedness():
    # The first: ¾ ln(¾ / ⅜) + ¼ ln(¼ / ⅛). The second: de and het are one shape, ln(1 / ½).
    found = statistical.syntactic_fixedness(statistical.shape_counts(SHAPED, SHAPED))
    assert values(found) == pytest.approx([log(2), log(2), 0])


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from("abcd")), min_size=1))
def test_syntactic_fixedness_agrees_with_scipy(rows):
    table = pd.DataFrame(rows, columns=["candidate", "shape"])
    shaped = pl.from_pandas(table.assign(pattern="V_NP")).lazy()
    counts = pd.crosstab(table["candidate"], table["shape"])
    found = statistical.syntactic_fixedness(statistical.shape_counts(shaped, shaped))
    assert values(found) == pytest.approx([entropy(row, counts.sum()) for row in counts.to_numpy()])


def test_overall_fixedness_is_a_weighted_sum():
    table = pd.DataFrame(
        {
            "syntactic_fixedness": [2, 1, 9, np.nan],
            "lexical_fixedness": [1, 5, np.nan, 3],
        }
    )
    expected = [1.8, 1.8, 7.2, np.nan]
    assert list(statistical.overall_fixedness(table)) == pytest.approx(expected, nan_ok=True)


def test_light_shapes_are_compared_with_the_phrase_and_with_the_pattern():
    counts = {  # indefinite and definite uses
        ("take", "walk"): (30, 5),
        ("enjoy", "walk"): (10, 40),
        ("take", "book"): (20, 20),
        ("read", "book"): (70, 5),
    }
    rows = [
        (number, "V_NP", "", noun, shape)
        for number, ((_, noun), uses) in enumerate(counts.items())
        for shape in ["indefinite"] * uses[0] + ["definite"] * uses[1]
    ]
    shaped = pl.LazyFrame(rows, ["candidate", *REST, "shape"], orient="row")
    found = statistical.light_shapes(shaped.filter(candidate=0), shaped).collect().row(0)

    def pmi(joint, first, second):
        return log2((joint + 0.5) * 200 / (first * (second + 0.5)))

    stevenson = pmi(30, 75, 40) - pmi(5, 75, 45)  # take; a walk, and take; the walk
    fazly = pmi(30, 35, 130) - pmi(5, 35, 70)  # take walk; indefinite, and take walk; definite
    assert found == pytest.approx((0, stevenson, fazly))
    table = pd.DataFrame(COUNTS).assign(light_shape_association=1.5)
    assert statistical.light_verb_association(table).item() == pytest.approx(log2(8) + 1.5)


def test_skew_divergence():
    rows = [
        ("aan", "kaak", "stellen", 4),
        ("aan", "tafel", "zitten", 3),
        ("aan", "tafel", "eten", 1),
        ("aan", "bar", "zitten", 4),
        ("op", "bar", "stellen", 9),  # no other phrase has this preposition
    ]
    types = pl.DataFrame([("V_PP", *row) for row in rows], [*KEY, "freq"], orient="row")
    counts = margins(types).lazy()
    found = statistical.skew_divergence(counts, counts).collect()
    assert dict(found.select("dependent", "skew_divergence").rows()) == pytest.approx(
        {
            "kaak": log(100),
            "tafel": 0.75 * log(0.75 / (0.99 * 4 / 8 + 0.0075)) + 0.25 * log(100),
            "bar": log(1 / (0.99 * 3 / 8 + 0.01)),
        }
    )
    assert len(found) == 3


def test_distributed_frequency():
    assert statistical.distributed_frequency(pd.DataFrame(COUNTS).assign(head_count=4))[0] == 2.5


def test_baldwin_is_the_mean_rank():
    # The first leads on five measures of association, and the second on the other two.
    table = pd.DataFrame(
        {
            "pattern": "V_PP",
            "freq": [8, 4],
            "phrase_freq": 10,
            "verb_freq": 100,
            "pattern_freq": 1000,
            "log_likelihood": [28, 6],
            "p_ipr": [0.5, 1],
            "skew_divergence": [1, 2],
        }
    )
    first = (5 * 0.75 + 2 * 0.25) / 7
    assert list(statistical.baldwin(table)) == pytest.approx([first, 1 - first])
    assert statistical.baldwin(table.drop(columns="p_ipr"))[0] == pytest.approx(4 / 6)

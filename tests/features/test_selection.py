import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from made_up import study
from made_up_topics import sentence, topical
from scipy import stats

from mwe_helpers.features.selection import preferences, uniqueness


def types(table, pattern="V_PP"):
    """Verbs are the table's rows and nouns its columns."""
    rows = [(pattern, "in", str(n), str(v), int(f)) for (v, n), f in np.ndenumerate(table) if f]
    return pl.DataFrame(rows, ["pattern", "marker", "dependent", "head", "freq"], orient="row")


def resnik(table, row, column):
    given, prior = table[row] / table[row].sum(), table.sum(axis=0) / table.sum()
    strength = stats.entropy(given, prior)
    gain = given[column] * math.log(given[column] / prior[column])
    return gain / strength if strength > 1e-12 else math.nan


@given(arrays(int, (3, 4), elements=st.integers(0, 20)).filter(np.any))
def test_association_is_resniks_in_both_directions(table):
    other_pattern = types(np.array([[9, 1], [1, 9]]), "V_NP")
    found = preferences(pl.concat([types(table), other_pattern])).query("pattern == 'V_PP'")
    assert len(found) == np.count_nonzero(table)
    for row in found.itertuples():
        verb, noun = int(row.head), int(row.dependent)
        assert row.slot_for_noun == pytest.approx(resnik(table, verb, noun), nan_ok=True)
        assert row.noun_for_slot == pytest.approx(resnik(table.T, noun, verb), nan_ok=True)


def test_uniqueness_is_the_nouns_share_of_its_cluster():
    nouns = ["a", "b", "avoided", "rare", "alone", "unknown"]
    liked = [0.3, 0.1, -0.1, 0.4, 0.2, 0.1]
    preferred = pd.DataFrame({"slot": 0, "dependent": nouns, "slot_for_noun": liked})
    cluster = pd.Series([0, 0, 0, 0, 1], nouns[:5])
    found = uniqueness(preferred, cluster, cluster.index.drop("rare"))
    assert found.tolist() == pytest.approx([0.75, 0.25, 0, 0.5, math.nan, math.nan], nan_ok=True)


def test_a_noun_without_its_kin_is_unique_and_a_pronoun_has_no_score(tmp_path):
    pronoun = sentence("verb1", "wat", "n1x1", "n1x2")
    mistagged = [pronoun] * 3 + [pronoun.replace("wat//NOUN", "wat//PRON")] * 20
    made = study(tmp_path, *topical(), *mistagged, min_freq=4)
    keys = [made.candidates["dependent"], made.candidates["head"]]
    scores = made.meaning.set_index(keys)["semantic_uniqueness"]
    assert scores.idxmax() == ("n2x0", "verb0")
    assert scores.max() > 0.5 > 0.1 > scores.median()
    assert math.isnan(scores["wat", "verb1"])

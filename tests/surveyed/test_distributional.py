import numpy as np
import pandas as pd
import polars as pl
import pytest

from mwe_helpers.patterns import KEY
from mwe_helpers.surveyed import distributional


def test_similarity_to_the_sum_of_the_words():
    x, y, z = np.eye(3)
    wholes = np.array([(x + y) / 2**0.5, x, z, x])
    nouns = np.array([y, y, y, y * np.nan])
    found = distributional.sum_similarity(wholes, np.array([x] * 4), nouns)
    assert list(found) == pytest.approx([1, 0.5**0.5, 0, np.nan], nan_ok=True)


def test_similarity_to_the_nouns_verb():
    pairs = [("beslissing", "nemen"), ("trein", "nemen"), ("spel", "spelen"), ("spel", "winnen")]
    candidates = pd.DataFrame([("V_NP", "", *pair) for pair in pairs], [7, 5, 3, 1], KEY)
    expressions = pd.DataFrame([[0.6, 0.8]] * 3, pd.MultiIndex.from_frame(candidates[:3]))
    verbs = pd.DataFrame(np.eye(2), ["beslissen", "spelen"])
    found = distributional.verb_form_similarity(expressions, verbs, candidates, "nl")
    assert found.index.equals(candidates.index)
    assert found.dropna().to_dict() == {7: 0.6}


def test_mccarthy():
    parts = pl.DataFrame(
        [
            (f"{verb} {particle}", particle, verb)
            for verb in ("eat", "drink", "give")
            for particle in ("up", "in")
        ],
        ["lemma", "particle", "simple_verb"],
        orient="row",
    )
    lists = {"eat up": ["eat", "drink up", "give up", "eat in"], "give up": ["eat", "give in"]}
    pairs = [(verb, neighbour) for verb, near in lists.items() for neighbour in near]
    found = distributional.mccarthy(pd.DataFrame(pairs, columns=["query", "neighbour"]), parts)
    assert found["sameparticle"].to_dict() == {"eat up": 2, "give up": 0}
    assert found["simplexasneighbor"].to_dict() == {"eat up": True, "give up": False}

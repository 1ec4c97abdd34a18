import numpy as np
import pandas as pd
import polars as pl
import pytest

from mwe_helpers.patterns import KEY
from mwe_helpers.surveyed import fields

# A made-up wordnet and space: 100 nouns of the body and 100 of speech, and as many verbs.
BODY, SPEECH = [1.0, 0.0], [0.0, 1.0]
TERMS = [
    (f"{field}{n}", kind, field, vector)
    for kind in ("NOUN", "VERB")
    for field, vector in (("body", BODY), ("speech", SPEECH))
    for n in range(100)
]
TABLE = pd.DataFrame(TERMS, columns=["lemma", "word_class", "field", "vector"])
WORDS = pd.DataFrame(list(TABLE["vector"]), pd.MultiIndex.from_frame(TABLE.iloc[:, :2]))
AMBIGUOUS = [("jaw", "NOUN", field) for field in ("body", "body", "body", "speech")]
SENSES = pl.DataFrame([row[:3] for row in TERMS] + AMBIGUOUS, list(TABLE)[:3], orient="row")


def distance(noun, verb, vector, words=WORDS):
    candidates = pd.DataFrame([("V_NP", "", noun, verb)], [9], KEY)
    expressions = pd.DataFrame([vector], pd.MultiIndex.from_frame(candidates))
    return fields.piao(expressions, words, SENSES, candidates)[9]


def test_a_profile_is_the_share_of_senses():
    assert fields.profiles(SENSES, "NOUN").loc["jaw"].to_dict() == {"body": 0.75, "speech": 0.25}


@pytest.mark.parametrize(
    ("noun", "verb", "vector", "expected"),
    [
        ("body1", "body1", BODY, 0),
        ("body1", "body1", SPEECH, 1),
        ("jaw", "speech1", SPEECH, (0.75 + 0) / 2),
        ("jaw", "unknown", SPEECH, 0.75),
        ("unknown", "unknown", SPEECH, np.nan),
    ],
)
def test_piao(noun, verb, vector, expected):
    assert distance(noun, verb, vector) == pytest.approx(expected, nan_ok=True)


def test_a_word_does_not_lend_its_field_to_its_own_expression():
    words = WORDS.copy()
    words.loc[("body1", "NOUN")] = between = [0.6, 0.8]
    assert distance("body1", "unknown", between, words) == 1


def test_too_few_words_give_no_distance():
    assert np.isnan(distance("body1", "body1", BODY, WORDS.head(50)))

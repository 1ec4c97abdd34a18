import pandas as pd
import pytest

from mwe_helpers.corpus import default
from mwe_helpers.surveyed import wordnet

# Made-up entries, in the formats of Princeton WordNet and the Open Multilingual Wordnet.
FILES = {
    "wordnet/lexnames": "08\tnoun.body\t1\n38\tverb.motion\t2\n",
    "wordnet/data.noun": "  1 A licence\n00000001 08 n 02 jaw 0 jaw_bone 0 000 | a bone\n",
    "wordnet/data.verb": (
        "00000001 38 v 01 go 0 001 ~ 00000002 v 0000 01 + 01 00 | move @ any speed\n"
        "00000002 38 v 01 leave 0 001 @ 00000001 v 0000 01 + 01 00 | go away\n"
    ),
    "omw-1.4/nld/wn-data-nld.tab": (
        "# Title\tnld\taddress\tlicence\n"
        "00000001-n\tnld:lemma\tkaak\n00000001-n\tnld:lemma\tkaakbeen\n"
        "00000001-v\tnld:lemma\tgaan\n00000001-v\tnld:lemma\tvoortgaan\n"
        "00000002-v\tnld:lemma\tweggaan\n00000002-v\tnld:def\t0\tvertrekken\n"
        "00000001-a\tnld:lemma\tgoed\n"
    ),
}


@pytest.fixture(autouse=True)
def made_up_wordnets(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(default, "installed", lambda name: tmp_path / name)


def test_senses_take_princetons_fields():
    assert wordnet.senses("nl").select("lemma", "word_class", "field").rows() == [
        ("gaan", "VERB", "verb.motion"),
        ("kaak", "NOUN", "noun.body"),
        ("kaakbeen", "NOUN", "noun.body"),
        ("voortgaan", "VERB", "verb.motion"),
        ("weggaan", "VERB", "verb.motion"),
    ]


def test_synonyms():
    pairs = wordnet.synonyms(wordnet.senses("en"), "NOUN")
    assert pairs.rows() == [("jaw", "jaw bone"), ("jaw bone", "jaw")]


def test_kinds():
    verbs = pd.Series(["voortgaan", "weggaan", "gaan", "opgaan"])
    others = pd.Series(["gaan", "gaan", "weggaan", "gaan"])
    kinds = wordnet.is_kind_of(wordnet.senses("nl"), verbs, others)
    assert kinds.dropna().to_dict() == {0: True, 1: True, 2: False}


def test_no_wordnet(monkeypatch):
    assert wordnet.senses("xx") is None
    monkeypatch.setattr(default, "installed", lambda name: None)
    monkeypatch.setattr("nltk.download", lambda name, **_: False)
    assert wordnet.senses("nl") is None

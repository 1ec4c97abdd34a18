import polars as pl
from made_up import KRANT, ROL, study

from mwe_helpers.features import declarations, usage
from mwe_helpers.features.declarations import FEATURES
from mwe_helpers.surveyed import wordnet


def test_every_numeric_column_is_declared_and_the_reverse(tmp_path, monkeypatch):
    senses = {"lemma": "rol", "word_class": "NOUN", "synset": "1", "field": "noun.act"}
    monkeypatch.setattr(wordnet, "senses", lambda language: pl.DataFrame([senses]))
    (tmp_path / "made-up.en").write_text("it stands in the paper .\nshe plays a part\n" * 3)
    (tmp_path / "links.txt").write_text("0-0 1-1 2-2 3-3\n" * 6)
    files = {"translations": tmp_path / "made-up.en", "alignments": tmp_path / "links.txt"}
    table = study(tmp_path, *[KRANT, ROL] * 3, **files).features
    numeric = set(table.select_dtypes(["number", "bool"]))
    assert numeric - {"in_lexicon"} == set(FEATURES) - {"dep_rel"}


def test_a_feature_has_what_its_uses_need():
    for name in set(declarations.for_models(FEATURES)) - {"dep_rel"}:
        assert FEATURES[name].low and FEATURES[name].high, name
    assert set(declarations.ranked(FEATURES).values()) == {1, -1}
    assert set(usage.RELATION_TRAITS) < set(declarations.directions("relation"))

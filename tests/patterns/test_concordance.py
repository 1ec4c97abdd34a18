import polars as pl
from made_up import KRANT, ROL, study

from mwe_helpers.corpus import files
from mwe_helpers.patterns import KEY, concordance


def indexed(own):
    return concordance.index(own.text, own.occurrences, own.corpus_features)


def test_the_index_finds_what_a_scan_finds_and_a_line_reads_one_shard(tmp_path, monkeypatch):
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 1000)
    monkeypatch.setattr(files, "SNIFFED_BYTES", 100)
    monkeypatch.setattr(concordance, "ROW_GROUP", 4)
    own = study(tmp_path, *[KRANT, ROL, ROL.replace("rol", "spel"), ROL] * 8)
    index = indexed(own)
    assert len(own.text.stored) > 3 and len(own.corpus_features) == 3
    for number, key in enumerate(own.corpus_features.select(KEY).to_dicts()):
        scanned = own.occurrences.filter(**key).select(concordance.PLACE).collect()
        assert index.of(number).select(concordance.PLACE).equals(scanned)

    every = index.of(0)
    expected = concordance.sentences(own.text, every).select("file", "line")
    assert concordance.lines(own.text, every).drop("words").equals(expected)
    for stored in own.text.stored[1:]:
        stored.path.unlink()
    assert len(concordance.lines(own.text, every.head(1))) == 1
    assert concordance.lines(own.text, every.clear()).is_empty()


def test_a_line_marks_the_parts_and_trims_its_context(tmp_path):
    long = ROL + " ,//PUNCT/2/punct" + " heel//ADV/2/advmod" * 30
    own = study(tmp_path, KRANT, KRANT, long)
    index = indexed(own)
    lines = concordance.lines(own.text, pl.concat([index.of(1), index.of(0)]))
    assert lines["line"].to_list() == [18, 2, 10]
    assert [tuple(word.values()) for word in lines["words"][1]][1:] == [
        ("staat", "head", True),
        ("in", "marker", True),
        ("de", "determiner", True),
        ("krant", "dependent", True),
        (".", None, False),
    ]
    forms = [word["form"] for word in lines["words"][0]]
    assert forms == ["Zij", "speelt", "een", "rol", ",", *["heel"] * 13, "…"]

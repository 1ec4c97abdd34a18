"""`scoring.score` reads made-up files as PARSEME's evaluate.py does."""

import pytest

import mwe_helpers as mwe
from mwe_helpers.annotation import scoring
from mwe_helpers.corpus import files

FULL = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE"


def cupt(path, *sentences, columns=FULL, lemmas=True):
    """A word is form=code, or id=form=code. Its lemma is its form in lower case; it has no head."""
    lines = [f"# global.columns = {columns}"]
    for sentence in sentences:
        lines.append("# text = made\tup")
        for number, word in enumerate(sentence.split(), 1):
            number, form, code = [str(number), *word.split("=")][-3:]
            lemma = form.lower() if lemmas else "_"
            cells = {"ID": number, "FORM": form, "LEMMA": lemma, "PARSEME:MWE": code}
            lines.append("\t".join(cells.get(name, "_") for name in columns.split()))
        lines.append("")
    path.write_text("\n".join(lines), "utf-8")
    return path


def counts(folder, gold, predicted, **layout):
    """Gold, predicted and right expressions, and then the same for their words."""
    table = scoring.score(
        cupt(folder / "gold.cupt", *gold), cupt(folder / "system.cupt", *predicted, **layout)
    )
    return table[["gold", "predicted", "right"]].to_numpy().ravel().tolist()


GOLD = ["a=1:VID b=1 c=*", "d=1:NID e=1"]


@pytest.mark.parametrize(
    "columns", [FULL, "ID FORM PARSEME:MWE", "ID PARSEME:MWE", "FORM PARSEME:MWE ID", "PARSEME:MWE"]
)
def test_no_syntax_is_needed(tmp_path, columns):
    predicted = ["a=1:VID b=1 c=1", "d=1:VID e=1"]
    assert counts(tmp_path, GOLD, predicted, columns=columns, lemmas=False) == [2, 2, 1, 4, 5, 4]


@pytest.mark.parametrize(
    "predicted",
    [
        "a=7 b=7 c=*",
        "a=1:VID;1 b=01 c=*",
        "a=1:VID;2:IRV b=1;2 c=*",
        "a=1:NotMWE b=1 c=*",
        "A=1:VID B=1 C=_",
        "1-2=ab=1:VID 1=a=* 2=b=* 3=c=*",
        "1-2=ab=1 1=a=1:VID 2=b=* 3=c=*",
        "a=1:VID b=1",
    ],
)
def test_marks_that_are_the_same(tmp_path, predicted):
    assert counts(tmp_path, GOLD, [predicted, GOLD[1]]) == [2, 2, 2, 4, 4, 4]


def test_an_empty_node_can_be_marked(tmp_path):
    assert counts(tmp_path, ["1=a=1:VID 1.1=b=1"], ["1=a=1:VID 1.1=b=*"]) == [1, 1, 0, 2, 1, 1]


def test_unannotated_sentences(tmp_path):
    assert counts(tmp_path, [GOLD[0], "d=_ e=_"], GOLD) == [1, 1, 1, 2, 2, 2]
    assert counts(tmp_path, GOLD, ["a=_ b=_ c=_", "d=_ e=_"]) == [2, 0, 0, 4, 0, 0]
    assert counts(tmp_path, ["a=* b=* c=*", "d=* e=*"], GOLD) == [0, 2, 0, 0, 4, 0]


def test_a_sentence_is_whole_across_shards(tmp_path, monkeypatch):
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 20_000)
    predicted = ["1-2=ab=1:VID 1=a=* 2=b=*"] * 2000
    assert counts(tmp_path, ["a=1:VID b=1"] * 2000, predicted) == [2000] * 3 + [4000] * 3


@pytest.mark.parametrize(
    ("training", "in_training", "in_test", "seen"),
    [
        ("B=1:IRV A=1", True, True, 1),
        ("b=1:IRV a=1", False, True, 1),
        ("b=1:IRV a=1", False, False, 0),
        ("b=* a=*", True, True, 0),
    ],
)
def test_what_is_seen_without_lemmas(tmp_path, training, in_training, in_test, seen):
    gold = cupt(tmp_path / "gold.cupt", *GOLD, lemmas=in_test)
    table = scoring.score(gold, gold, cupt(tmp_path / "train.cupt", training, lemmas=in_training))
    assert table.xs("MWE", level="based on")["right"].tolist() == [2, seen, 2 - seen]


@pytest.mark.parametrize(
    ("gold", "predicted", "columns", "message"),
    [
        (GOLD, GOLD[:1], FULL, "2 are gold, and 1 predicted"),
        (GOLD, GOLD[::-1], FULL, "2 of 2 differ in length"),
        (GOLD, [], FULL, "2 are gold, and 0 predicted"),
        (["a=_"], ["a=*"], FULL, "is blind"),
        (["a=*"], ["a=VID"], FULL, "line 3: 'VID' is no MWE code"),
        (["a=*"], ["a="], FULL, "line 3: 11 columns are expected"),
        (GOLD, GOLD, "ID FORM", "no PARSEME:MWE column"),
    ],
)
def test_what_cannot_be_scored(tmp_path, gold, predicted, columns, message):
    with pytest.raises(mwe.InputError, match=message):
        counts(tmp_path, gold, predicted, columns=columns)

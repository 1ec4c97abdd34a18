"""Which rows of a lexicon's file count, and the keys that they resolve to."""

import pandas as pd
import polars as pl
import pytest

from mwe_helpers import reference
from mwe_helpers.runtime.errors import InputError
from mwe_helpers.tables import export

NOUNS = ["yes", "no", "unsure", "blank"]


def keys(folder, text, language="nl"):
    (folder / "list.csv").write_text(text, "utf-8")
    return reference.load(folder / "list.csv", language)["key"].tolist()


@pytest.mark.parametrize("suffix", export.WRITERS)
@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"note": "a note"}, ["yes"]),  # a file of judgements
        ({"score": 0.1, "in_lexicon": False}, ["yes", "blank"]),
        ({"score": 0.1, "in_lexicon": True}, ["yes", "unsure", "blank"]),  # the reviewed lexicon
    ],
)
def test_rejected_rows_are_no_expressions(tmp_path, suffix, columns, expected):
    verdicts = ["yes", "No", "unsure", ""]
    table = pl.DataFrame(
        {"prep": "", "noun": NOUNS, "verb": "doen", "judgement": verdicts} | columns
    )
    export.WRITERS[suffix](table, file := tmp_path / f"list{suffix}")
    assert reference.load(file)["noun"].tolist() == expected


def test_judgements_count_under_other_headings_and_beside_citation_forms(tmp_path):
    text = "Uitdrukking;Oordeel\neen rol spelen;ja\nthee zetten;nee"
    assert keys(tmp_path, text) == ["V_NP||rol|spelen"]


def test_a_file_with_no_yes_labels_nothing_and_says_so(tmp_path, caplog):
    assert keys(tmp_path, "prep,noun,verb,judgement\n,thee,zetten,no") == []
    assert "none of its rows is judged yes" in caplog.text


@pytest.mark.parametrize("header", ["prepositie,noun,verb", "Präposition,Nomen,Verb", "vz,znw,ww"])
def test_known_headings_of_prepositions(tmp_path, header):
    assert keys(tmp_path, f"{header}\nin,acht,nemen") == ["V_PP|in|acht|nemen"]


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("woordje,noun,verb\n,rol,spelen\nin,acht,nemen", "nl", r"column 1 \('woordje'\) seems"),
        ("noun,verb,\nrol,spelen,-\nsprake,komen,ter", "nl", "column 3 .* such as 'ter'"),
        ("przyimek,noun,verb\npod,uwaga,brać", "pl", "hold prepositions"),
        ("noun,verb,judgement\nrol,spelen,maybe", "nl", "row 2: the judgement must be"),
        ("key\nV_XX||rol|spelen", "nl", "row 2: .* no key of a known pattern"),
        ("take into account", "nl", "can be read in the language 'nl'; its first entry is 'take"),
        ("idioom;betekenis\nbot vangen;niets krijgen", "nl", "needs a header row"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, text, language, cause):
    with pytest.raises(InputError, match=cause):
        keys(tmp_path, text, language)


def test_other_columns_are_not_taken_for_prepositions_or_keys(tmp_path):
    text = "key,noun,verb,bron\n1,rol,spelen,Van Dale\n2,thee,zetten,in een krant\n3,les,geven,ok"
    assert keys(tmp_path, text) == ["V_NP||rol|spelen", "V_NP||thee|zetten", "V_NP||les|geven"]


def test_edited_cells_go_before_the_key(tmp_path):
    rows = {
        "V_NP,,rol,spelen,V_NP||rol|spelen": "V_NP||rol|spelen",
        "V_NP,,vraag,stellen,V_NP||vragen|stellen": "V_NP||vraag|stellen",
        "V_NP,in,acht,nemen,V_NP||acht|nemen": "V_PP|in|acht|nemen",
        ",,thee,zetten,": "V_NP||thee|zetten",
        ",,,,V_PP|aan|bod|komen": "V_PP|aan|bod|komen",
        "V_NP,,'-tje,zeggen,V_NP||-tje|zeggen": "V_NP||-tje|zeggen",
    }
    assert keys(tmp_path, "\n".join(["pattern,prep,noun,verb,key", *rows])) == [*rows.values()]


def test_a_particle_joins_a_verb_that_is_cited_first(tmp_path):
    (tmp_path / "list.txt").write_text("give up hope\nturn on the light")
    listed = ["V_NP||hope|give up", "V_NP||light|turn on", "V_PP|on|light|turn"]
    candidates = pd.DataFrame({"key": [*listed, "V_NP||hope|give"]})
    labels = reference.label(candidates, reference.load(tmp_path / "list.txt", "en"))
    assert labels["in_lexicon"].tolist() == [True, True, True, False]

import gzip

import made_up
import pytest

import mwe_helpers as mwe
from mwe_helpers.corpus import files

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
MARKED = """\
# note = "quoted", with\ta tab
# source_sent_id = . . 7
# text = Speelt rol
1-2\tSpeeltrol\t_\t_\t_\t_\t_\t_\t_\t_\t*
1\tSpeelt\tspelen\tVERB\t_\t_\t0\troot\t0:root\tSpaceAfter=No\t1:VID
2\trol\trol\tNOUN\t_\t_\t1\tobj\t_\tGloss=e\u0301\t1
2.1\t"\t_\t_\t_\t_\t_\t_\t1:dep\t_\t*

"""


def with_column(code):
    lines = MARKED.split("\n")
    return "\n".join(x.rpartition("\t")[0] + code if x[:1].isdigit() else x for x in lines)


def annotated(folder, out="out.cupt", **inputs):
    (folder / "list.txt").write_text("een rol spelen")
    paths = [folder / name.replace("_", ".") for name in inputs]
    for path, text in zip(paths, inputs.values(), strict=True):
        path.write_bytes(text.encode())
    mwe.annotate(paths, lexicon=folder / "list.txt", out=folder / out)
    return (folder / out).read_bytes()


@pytest.mark.parametrize(
    "inputs",
    [
        {"in_conllu": with_column("") * 2},
        {"in_cupt": HEADER + with_column("\t_") * 2},
        {"in_cupt": HEADER + with_column("\t1:IRV") + with_column("\t*")},
        {"in_conllu": "\ufeff" + (with_column("") * 2).replace("\n", "\r\n")},
        {"a_conllu": with_column("").rstrip(), "b_conllu": with_column("") + "\n\n"},
        {"a_cupt": HEADER + MARKED, "b_conllu": with_column("")},
    ],
)
def test_everything_but_the_marks_is_kept(tmp_path, inputs):
    assert annotated(tmp_path, **inputs).decode() == HEADER + MARKED * 2


def test_shards_join_up(tmp_path, monkeypatch):
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 20_000)
    assert annotated(tmp_path, in_conllu=with_column("") * 600).decode() == HEADER + MARKED * 600


def test_the_required_comments_are_added(tmp_path):
    words = with_column("").partition("rol\n")[2]
    text = annotated(tmp_path, "out.cupt.gz", in_conllu=f"# sent_id = a b\n{words}{words}")
    comments = [x for x in gzip.decompress(text).decode().splitlines() if x.startswith("#")]
    assert comments[1:] == [
        "# sent_id = a b",
        "# source_sent_id = . . a_b",
        "# text = Speelt rol",
        "# source_sent_id = . . s1-2",
        "# text = Speelt rol",
    ]


def test_other_columns_are_declared(tmp_path):
    text = (
        "# global.columns = ID PARSEME:MWE FORM LEMMA UPOS HEAD DEPREL\n1\t_\tJa\tja\tX\t0\troot\n"
    )
    lines = annotated(tmp_path, in_cupt=text).decode().splitlines()
    assert lines[0].endswith("= ID FORM LEMMA UPOS HEAD DEPREL PARSEME:MWE")
    assert lines[3] == "1\tJa\tja\tX\t0\troot\t*"
    with pytest.raises(mwe.InputError, match="columns are not those"):
        annotated(tmp_path, a_cupt=text, b_cupt=HEADER + MARKED)
    assert (tmp_path / "out.cupt").read_text().splitlines() == lines


@pytest.mark.parametrize(("out", "message"), [("in.cupt", "inputs"), ("out.csv", "end in .cupt")])
def test_a_bad_name_for_the_output_is_refused(tmp_path, out, message):
    with pytest.raises(mwe.InputError, match=message):
        annotated(tmp_path, out, in_cupt=HEADER + MARKED)


@pytest.mark.slow
def test_plain_text_is_written_as_it_was_parsed(tmp_path):
    text = annotated(tmp_path, in_txt="Zij speelt een grote rol. Het regent.").decode()
    rows = [line.split("\t") for line in text.splitlines() if "\t" in line]
    assert {len(row) for row in rows} == {11}
    assert [(row[1], row[10]) for row in rows if row[10] != "*"] == [
        ("speelt", "1:VID"),
        ("rol", "1"),
    ]
    assert text.count("# source_sent_id") == text.count("\n\n") == 2


def test_a_corpus_without_matches_is_written_too(tmp_path):
    assert annotated(tmp_path, in_conllu=made_up.conllu(made_up.KRANT)).count(b"\t*\n") == 6

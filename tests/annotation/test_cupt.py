import gzip
import re

import made_up
import pytest

import mwe_helpers as mwe
from mwe_helpers.corpus import files

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
MARKED = """\
# note = "quoted", with\ta tab
# source_sent_id = . . 7
# text = Speeltrol
1-2\tSpeeltrol\t_\t_\t_\t_\t_\t_\t_\t_\t*
1\tSpeelt\tspelen\tVERB\t_\t_\t0\troot\t0:root\tSpaceAfter=No\t1:VID
2\trol\trol\tNOUN\t_\t_\t1\tobj\t_\tGloss=e\u0301\t1
2.1\t"\t_\t_\t_\t_\t_\t_\t1:dep\t_\t*

"""


def marked(count):
    return "".join(MARKED.replace(". . 7", f". . {7 + n}") for n in range(count))


def with_column(code, count=1, skip=0):
    lines = marked(skip + count).removeprefix(marked(skip)).split("\n")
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
        {"in_conllu": with_column("", 2)},
        {"in_cupt": HEADER + with_column("\t_", 2)},
        {"in_cupt": HEADER + with_column("\t1:IRV") + with_column("\t*", skip=1)},
        {"in_conllu": "\ufeff" + with_column("", 2).replace("\n", "\r\n")},
        {"a_conllu": with_column("").rstrip(), "b_conllu": with_column("", skip=1) + "\n\n"},
        {"a_cupt": HEADER + MARKED, "b_conllu": with_column("", skip=1)},
        {"a_conllu": with_column("", 2), "b_conllu": "# no sentence\n"},
    ],
)
def test_everything_but_the_marks_is_kept(tmp_path, inputs):
    assert annotated(tmp_path, **inputs).decode() == HEADER + marked(2)


def test_shards_join_up(tmp_path, monkeypatch):
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 20_000)
    assert annotated(tmp_path, in_conllu=with_column("", 600)).decode() == HEADER + marked(600)


def assert_valid(text):
    """What PARSEME's validator asks of the comments and the MWE column."""
    assert text.startswith(HEADER)
    assert text.endswith("\n\n")
    ids = []
    for sentence in text.removeprefix(HEADER).removesuffix("\n\n").split("\n\n"):
        [source] = re.findall(r"(?m)^# ?(?:source_)?sent_id.*", sentence)
        assert re.fullmatch(r"# source_sent_id = \S+ \S+ \S+", source)
        ids.append(re.sub("[ /]", "", source))
        [written] = re.findall(r"(?m)^# text = (.*)", sentence)
        rows = [line.split("\t") for line in sentence.split("\n") if line[0] != "#"]
        assert {len(row) for row in rows} == {11}
        spelt, covered, opened = "", 0, []
        for number, form, *_, misc, codes in rows:
            if "." not in number and int(number.split("-")[0]) > covered:
                spelt += form + " " * ("SpaceAfter=No" not in misc)
                covered = int(number.split("-")[-1])
            for code in codes.split(";") if codes != "*" else ():
                assert number.isdigit()
                assert (":" in code) != (code.split(":")[0] in opened)
                opened += code.split(":")[:-1]
        assert written == spelt.strip()
        assert sorted(map(int, opened)) == list(range(1, len(opened) + 1))
    assert len(set(ids)) == len(ids)


WORDS = with_column("").partition("Speeltrol\n")[2]


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("", ["# source_sent_id = . . s1-1"]),
        ("# sent_id = a b\n", ["# source_sent_id = . . a_b"]),
        ("# newdoc\n\n#sent_id=a \n", ["# newdoc", "# source_sent_id = . . a"]),
        ("# source_sent_id = a\n", ["# source_sent_id = . . a"]),
        ("# sent_id =\n", ["# original_sent_id =", "# source_sent_id = . . s1-1"]),
        (
            "# sent_id = a\n# source_sent_id = u/v p b\n# metadata = {}\n",
            ["# original_sent_id = a", "# source_sent_id = u/v p b", "# original_metadata = {}"],
        ),
    ],
)
def test_a_sentence_has_one_id_and_its_text(tmp_path, given, written):
    text = gzip.decompress(annotated(tmp_path, "out.cupt.gz", in_conllu=given + WORDS)).decode()
    assert re.findall("(?m)^#.*", text)[1:] == [*written, "# text = Speeltrol"]
    assert_valid(text)


def test_an_added_text_has_the_spaces_of_the_original(tmp_path):
    words = re.sub("#.*\n", "", made_up.conllu(made_up.KRANT))
    words = words.replace("obl\t_\t_", "obl\t_\tGloss=paper|SpaceAfter=No")
    text = annotated(tmp_path, in_conllu=WORDS + words).decode()
    assert re.findall("# text = (.*)", text) == ["Speeltrol", "Het staat in de krant."]


def test_ids_are_unique_across_files_and_shards(tmp_path, monkeypatch):
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 20_000)
    numbered = "".join(f"# sent_id = {n}\n{WORDS}" for n in range(600))
    others = "".join(f"# sent_id = {name}\n{WORDS}" for name in ("a/b", "ab", "s1-601"))
    text = annotated(tmp_path, a_conllu=numbered, b_conllu=numbered + others + WORDS).decode()
    assert_valid(text)
    ids = re.findall(r"# source_sent_id = \. \. (.*)", text)
    assert ids[:600] == [name.partition("-")[0] for name in ids[600:1200]]
    assert ids[:600] == [str(n) for n in range(600)]


def test_the_output_is_written_again_as_it_is(tmp_path):
    text = annotated(tmp_path, in_conllu=f"# sent_id = a\n{WORDS}" * 2)
    assert annotated(tmp_path, "again.cupt", in_cupt=text.decode()) == text


def particle(codes):
    return made_up_cupt("bel/bellen/VERB/0/root op//ADP/1/compound:prt", codes)


def noun(codes):
    return made_up_cupt("rode/rood/ADJ/2/amod draad//NOUN/0/root", codes)


def made_up_cupt(words, codes):
    comment, *lines = made_up.conllu(words).strip().split("\n")
    rows = [f"{line}\t{code}\n" for line, code in zip(lines, codes.split(), strict=True)]
    return "".join([comment, "\n", *rows, "\n"])


OLD, NEW = particle("1:VPC.semi 1"), particle("1:IVPC.semi 1")
BLIND = particle("_ _") + noun("_ _")


@pytest.mark.parametrize(
    ("corpus", "training", "expected"),
    [
        (BLIND, None, ["IVPC.full"]),
        (OLD, None, ["VPC.full"]),
        (NEW, None, ["IVPC.full"]),
        (particle("1:VID 1"), None, ["VPC.full"]),
        (particle("1:VID 1") + noun("1:NV.VID 1"), None, ["IVPC.full"]),
        (BLIND, OLD, ["VPC.semi"]),
        (BLIND, NEW + noun("1:NID 1"), ["IVPC.semi", "NID"]),
        (BLIND, noun("1:AV.LVC.full 1"), ["IVPC.full", "AV.LVC.full"]),
        (NEW, OLD, ["IVPC.semi"]),
        (OLD + noun("* *"), NEW + noun("1:NID 1"), ["VPC.semi"]),
    ],
)
def test_the_categories_are_those_of_the_edition(tmp_path, corpus, training, expected):
    texts = {"in.cupt": corpus, "train.cupt": training or "", "list.txt": "op bellen"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    source, train, lexicon = (tmp_path / name for name in texts)
    mwe.annotate(source, lexicon=lexicon, train=training and train, out=tmp_path / "out.cupt")
    assert re.findall(r"(?m)\t1:(.*)$", (tmp_path / "out.cupt").read_text()) == expected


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
    assert text.count("\n\n") == 2
    assert_valid(text)


def test_a_corpus_without_matches_is_written_too(tmp_path):
    assert annotated(tmp_path, in_conllu=made_up.conllu(made_up.KRANT)).count(b"\t*\n") == 6

import gzip
import shutil
import zipfile

import pytest
from made_up import KRANT, ROL, conllu, write

from mwe_helpers import InputError, corpus

TEXTS = {KRANT: "Het staat in\nde krant.\n", ROL: "Zij speelt een rol\n"}
OTHER = "De buren hebben gisteren afscheid genomen.\n"


def chosen(folder, **settings):
    return [file.relative_to(folder).as_posix() for file in corpus.load(folder, **settings).files]


def marked(*sentences):
    """What annotating plain text writes."""
    lines = conllu(*sentences).replace("\t_\n", "\t_\t*\n")
    return "# source_sent_id = . . s1-1\n" + lines


def test_copies_count_once(tmp_path, caplog):
    first, second = write(tmp_path, KRANT, name="a.conllu"), write(tmp_path, ROL, name="b.conllu")
    shutil.copy(first, tmp_path / "a copy.conllu")
    (tmp_path / "a.conllu.gz").write_bytes(gzip.compress(first.read_bytes()))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(second, "y.conllu")
        archive.write(first, "x.conllu")
    (tmp_path / "0.cupt").write_text(marked(KRANT, ROL))
    assert chosen(tmp_path) == ["a.conllu", "b.conllu"]
    assert all(name in caplog.text for name in ("a copy", "a.conllu.gz", "all.zip", "0.cupt"))


def test_files_that_only_start_alike_both_count(tmp_path):
    write(tmp_path, *[KRANT] * 1000, name="a.conllu")
    write(tmp_path, *[KRANT] * 1000, ROL, name="b.conllu")
    assert chosen(tmp_path) == ["a.conllu", "b.conllu"]


def test_annotated_text_counts_once(tmp_path):
    for name, text in zip("abc", [*TEXTS.values(), OTHER], strict=True):
        (tmp_path / f"{name}.txt").write_text(text)
    (tmp_path / "first.cupt").write_text(marked(KRANT, ROL))
    (tmp_path / "second.cupt").write_text(marked(ROL, KRANT))
    assert chosen(tmp_path) == ["a.txt", "b.txt", "c.txt"]
    (tmp_path / "a.txt").unlink()
    assert chosen(tmp_path) == ["c.txt", "first.cupt"]


def test_trees_displace_only_their_own_text(tmp_path):
    write(tmp_path, KRANT, ROL, name="a.conllu")
    (tmp_path / "a.txt").write_text("".join(TEXTS.values()))
    (tmp_path / "stats.xml").write_text("<treebank/>")
    assert chosen(tmp_path) == ["a.conllu"]
    (tmp_path / "a.txt").write_text("".join(TEXTS.values()) + OTHER)
    assert chosen(tmp_path) == ["a.txt"]
    (tmp_path / "a.txt").write_text(OTHER)
    assert chosen(tmp_path) == ["a.conllu", "a.txt"]


def test_what_is_not_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MWE_CACHE", "store")
    texts = ["changes_in_law.txt", "leesmijlen.txt"]
    others = "README.txt 00readme.nl.txt LICENSE-CC.txt Leesmij.TXT CHANGES.txt list.txt en/a.txt"
    for name in [*texts, *others.split(), "out/a.txt", "out/index.html", "store/a.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "out/run.json").write_text("{}")
    assert chosen(tmp_path, language="nl", besides=["list.txt", "en", "."]) == texts
    assert len(corpus.load("README.txt", "nl").files) == 1


def test_a_folder_without_a_corpus(tmp_path):
    (tmp_path / "README.txt").write_text(OTHER)
    with pytest.raises(InputError, match="holds no"):
        corpus.load(tmp_path)

from pathlib import Path

import pytest

from mwe_helpers import corpus
from mwe_helpers.parallel import files
from mwe_helpers.runtime.errors import InputError


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def find(sources, translations, others="", alignments=None):
        for name in f"{sources} {translations} {others}".split():
            Path(name).parent.mkdir(exist_ok=True)
            if "." in name.strip("."):
                Path(name).touch()
            else:
                Path(name).mkdir(exist_ok=True)
        found = files.find(corpus.load(sources.split()), translations.split(), alignments)
        return [f"{each.language} {each.source} {each.target}" for each in found]

    return find


@pytest.mark.parametrize(
    ("source", "target", "language"),
    [
        ("Europarl.en-nl.nl", "Europarl.en-nl.en", "en"),
        ("news.conllu", "other.DE.txt.gz", "de"),
        ("book_nl.txt", "book_es.txt", "es"),
        ("subs.nl", "subs.pt_br", "pt_br"),
        ("dutch.txt", "english.txt", "english"),
        ("nl/book.txt", "fr/book.txt", "fr"),
    ],
)
def test_the_language_is_read_from_the_name(find, source, target, language):
    assert find(source, target) == [f"{language} {source} {target}"]


def test_several_files_pair_by_name_in_any_order(find):
    assert find("a.nl b.nl c.nl", "b.en a.en a.de") == [
        "en b.nl b.en",
        "en a.nl a.en",
        "de a.nl a.de",
    ]


def test_a_folder_gives_the_files_named_like_the_corpus(find):
    others = "a.en-nl.en a.en-nl.ids a.en-nl.conllu a.en-nl.en.align notes.txt"
    assert find("a.en-nl.nl", ".", others) == ["en a.en-nl.nl a.en-nl.en"]
    assert find("nl/x.txt nl/y.txt", "en", "en/y.txt") == ["en nl/y.txt en/y.txt"]


@pytest.mark.parametrize(
    ("sources", "translations", "message"),
    [
        ("a.nl", "a.nl", "the corpus itself"),
        ("a.nl b.nl", "c.en", "none of the corpus's 2 files"),
        ("a.nl", "a.en b.en", "both translate"),
        ("a.nl", "a.en.conllu", "plain text"),
        ("a.nl", "empty", "holds no file"),
    ],
)
def test_unclear_pairs_are_refused(find, sources, translations, message):
    with pytest.raises(InputError, match=message):
        find(sources, translations)


def test_alignments_must_match_the_translations(find):
    with pytest.raises(InputError, match="2 translation files and 1 alignments"):
        find("a.nl", "a.en a.de", "a.align", "a.align")
    with pytest.raises(InputError, match=r"b\.align: no such file"):
        find("a.nl", "a.en", "", "b.align")


def test_only_a_line_feed_ends_a_line(tmp_path):
    file = tmp_path / "a.en"
    file.write_bytes("\ufeffcafe\u0301\r\none\u2028two\x85three\n\nlast".encode())
    assert list(files.read_lines(file, "utf-8")) == ["café", "one\u2028two\x85three", "", "last"]
    file.write_bytes("café".encode("latin-1"))
    with pytest.raises(InputError, match=r"a\.en: this is not utf-8"):
        list(files.read_lines(file, "utf-8"))


def test_a_translation_is_cleaned_and_keeps_its_tokens(tmp_path):
    (tmp_path / "a.en").write_text("\ufeffit’s \u200e ﬁ\u00adnal\n\u200b\n", "utf-8")
    assert list(files.read_lines(tmp_path / "a.en", "utf-8")) == ["it's \u200b final", ""]

import textwrap

import polars as pl
import pytest

from mwe_helpers import InputError, corpus, languages
from mwe_helpers.corpus import default, lemmas, passages, tokens
from mwe_helpers.corpus.files import Origin, Shard
from mwe_helpers.patterns import occurrences

SENTENCES = [
    "De minister stelde de zaak gisteren in Den Haag opnieuw aan de orde.",
    "Wij moeten rekening houden met de wensen van alle bewoners van de wijk.",
    "Het akkoord is na lange gesprekken eindelijk tot stand gekomen.",
]


def cut(text):
    text += "\n"
    shard = Shard("text", (), text.encode(), (Origin("a.txt", 1, text.count("\n")),))
    return [passage for passage, _ in passages.passages(shard)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(SENTENCES),
        "\ufeff" + "\r\n\r\n".join(SENTENCES).replace(" ", " \u00a0"),
        "\n".join(f"{number}\t{sentence}" for number, sentence in enumerate(SENTENCES, 1)),
        "\n\n".join(textwrap.fill(sentence, 40) for sentence in SENTENCES),
    ],
    ids=["a sentence a line", "Windows", "Leipzig", "wrapped"],
)
def test_layouts_give_the_same_passages(text):
    assert cut(text) == SENTENCES


def test_lines_without_punctuation_are_not_joined():
    lines = [sentence.lower().rstrip(".") for sentence in SENTENCES]
    assert cut("\n".join(lines)) == lines


def test_a_long_line_is_cut_between_sentences():
    line = " ".join(SENTENCES * 200)
    parts = cut(line)
    assert " ".join(parts) == line
    assert all(len(part) <= passages.MAX_PASSAGE and part.endswith(".") for part in parts)


def repaired(*words):
    names = ["form", "lemma", "upos", "head", "deprel"]
    table = pl.DataFrame(list(words), names, orient="row").with_row_index("id", 1)
    return lemmas.repair(tokens.conform(table.with_columns(row=0)), languages.load("nl"))


@pytest.mark.parametrize(
    ("form", "guess", "upos", "lemma"),
    [
        ("goedgekeurd", "goedgekerun", "VERB", "goedkeuren"),
        ("stelde", "teleurstellen", "VERB", "stellen"),
        ("wijst", "wijst", "VERB", "wijzen"),
        ("staat", "staat", "VERB", "staan"),
        ("gevolgd", "volgen", "VERB", "volgen"),
        ("Kastelen", "Kastelen", "NOUN", "kasteel"),
    ],
)
def test_lemmas_are_mended(form, guess, upos, lemma):
    assert repaired((form, guess, upos, 0, "root"))["lemma"][0] == lemma


def test_a_false_particle_goes_back_to_its_pronoun():
    words = repaired(
        ("er", "er", "ADV", 3, "advmod"),
        ("van", "van", "ADP", 3, "compound:prt"),
        ("droomt", "dromen", "VERB", 0, "root"),
    )
    assert words.select("head", "deprel").rows() == [(3, "obl"), (1, "case"), (0, "root")]


@pytest.mark.slow
def test_text_is_parsed_once(tmp_path, monkeypatch):
    monkeypatch.setenv("MWE_CACHE", str(tmp_path / "cache"))
    (file := tmp_path / "a.txt").write_text(textwrap.fill("  ".join(SENTENCES), 40))
    found = occurrences(corpus.load(file)).collect().select("prep", "noun", "verb").rows()
    expected = {("aan", "orde", "stellen"), ("", "rekening", "houden"), ("tot", "stand", "komen")}
    assert expected <= set(found)

    monkeypatch.setattr("mwe_helpers.runtime.workers._processes", None)
    monkeypatch.setattr("mwe_helpers.corpus.text.read", None)
    words = corpus.load(file).shard(0)
    lines = file.read_text().split("\n")
    assert all(form.strip() and form in lines[at - 1] for form, at in words["form", "line"].rows())


@pytest.mark.slow
def test_a_last_word_loses_its_full_stop(tmp_path):
    (tmp_path / "a.txt").write_text("Hij nam de pen in de hand.")
    assert "hand" in occurrences(corpus.load(tmp_path)).collect()["noun"]


@pytest.mark.slow
def test_undecodable_text_names_its_line(tmp_path):
    (tmp_path / "a.txt").write_bytes("Goed.\nEén café.".encode("latin-1"))
    with pytest.raises(InputError, match=r"a\.txt, line 2: these bytes are not UTF-8"):
        corpus.load(tmp_path).compute()


@pytest.mark.slow
def test_the_default_corpus_is_a_million_well_decoded_words():
    texts = [file.read_text("utf-8") for file in default.files()]
    assert sum(len(text.split()) for text in texts) > 1_000_000
    assert not any("Ã" in text for text in texts)
    assert all("ë" in text for text in texts[:-1])  # the last, Alpino's, was typed without accents

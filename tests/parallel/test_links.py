import gzip
import random
from pathlib import Path

import pytest

from mwe_helpers import corpus, parallel
from mwe_helpers.corpus import files as corpus_files
from mwe_helpers.parallel import segments, words
from mwe_helpers.runtime.errors import InputError


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return name


def treebank(name, *sentences):
    def rows(sentence):
        for at, word in enumerate(sentence.split(), 1):
            yield f"{at}\t{word}\t{word.removesuffix('en')}\tNOUN\t_\t_\t{at - 1}\tdep\t_\t_\n"

    return write(name, *("".join(rows(sentence)) for sentence in sentences))


def linked(text, *settings):
    return text.links(*settings).select("word", "translation").collect().rows()


def generated(count):
    draw = random.Random(0)
    lines = [draw.sample(range(30), draw.randint(3, 8)) for _ in range(count)]
    source = treebank("a.conllu", *(" ".join(f"s{n}" for n in line) + " ." for line in lines))
    target = write("a.xx", *(", ".join(f"T{n}" for n in line) + "." for line in lines))
    return corpus.load(source), target


def test_a_corpus_of_ones_own_has_no_translations_by_default():
    text = parallel.load(corpus.load(treebank("a.conllu", "ja")))
    assert not text
    assert parallel.link_lexicon(text).empty


def test_ready_links_give_forms_and_lemmas():
    source = corpus.load(treebank("a.conllu", "Eisen , zeker", "weg", "de eisen"))
    target = write("a.en", "(Requirements), very surely!", "", "the requirement")
    text = parallel.load(source, target, write("a.align", "0-0 2-2 2-1", "", "1-1"))
    assert linked(text, "src2trg", "form") == [
        ("eisen", "requirements"),
        ("zeker", "very surely"),
        ("de", None),
        ("eisen", "requirement"),
    ]
    assert linked(text, "refined") == linked(text, "src2trg")
    lexicon = parallel.link_lexicon(text)
    assert lexicon.iloc[0].tolist() == ["en", "eis", "requirement", 2, 2, 1]


def test_a_bad_link_is_placed():
    source = corpus.load(treebank("a.conllu", "een", "twee"))
    with pytest.raises(InputError, match=r"a\.align, line 2: link 1-0 points outside"):
        parallel.load(source, write("a.en", "one", "two"), write("a.align", "0-0", "1-0"))


def test_each_file_counts_its_own_sentences():
    names = [treebank(f"{name}.conllu", f"{name}1", f"{name}2") for name in "abc"]
    Path("c.en.gz").write_bytes(gzip.compress(b"third\r\nfourth\r\n\r\n\r\n"))
    align = write("links", "0-0", "0-0")
    text = parallel.load(corpus.load(names), ["c.en.gz", write("a.en", "x", "y")], [align, align])
    assert linked(text, "src2trg", "form") == [
        ("a1", "x"),
        ("a2", "y"),
        ("c1", "third"),
        ("c2", "fourth"),
    ]


@pytest.mark.parametrize("lines", [["one"], ["one", "two", "three"]])
def test_unequal_lengths_name_both_files_and_counts(lines):
    message = rf"a\.conllu has 2 sentences, but a\.en has {len(lines)} lines"
    with pytest.raises(InputError, match=message):
        parallel.load(corpus.load(treebank("a.conllu", "een", "twee")), write("a.en", *lines))


def test_unequal_plain_text_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.delattr(corpus.Corpus, "compute")
    with pytest.raises(InputError, match=r"a\.nl has 3 lines, but a\.en has 2 lines"):
        parallel.load(corpus.load(write("a.nl", "een", "", "twee")), write("a.en", "one", "two"))


def test_shuffled_lines_are_noticed():
    source, target = generated(200)
    write(target, *Path(target).read_text().splitlines()[::-1])
    with pytest.warns(UserWarning, match="line by line"):
        parallel.load(source, target)


def test_paragraphs_are_left_out_with_a_warning():
    source = corpus.load(treebank("a.conllu", "kort", "lang " * 300))
    with pytest.warns(UserWarning, match="more than 250 words"):
        text = parallel.load(source, write("a.xx", "short", "long " * 300))
    assert [word for word, _ in linked(text)] == ["kort"]


@pytest.mark.parametrize("direction", parallel.DIRECTIONS)
def test_learned_links_survive_shards_and_blocks(direction, monkeypatch):
    monkeypatch.setitem(corpus_files.SHARD_BYTES, "conllu", 10_000)
    monkeypatch.setattr(segments, "BLOCK_WORDS", 1000)
    text = parallel.load(*generated(900))
    assert len(text.blocks) > 1
    pairs = linked(text, direction)
    assert sum(found == f"t{word[1:]}" for word, found in pairs) > 0.98 * len(pairs)


def test_links_are_cached_until_the_translation_changes(monkeypatch):
    source, target = generated(50)
    first = linked(parallel.load(source, target))
    monkeypatch.setattr(
        words, "source_to_target", lambda source, _: [[[]] * len(s) for s in source]
    )
    assert linked(parallel.load(source, target)) == first
    write(target, Path(target).read_text().replace("T1", "U1"))
    assert linked(parallel.load(source, target)) == [(word, None) for word, _ in first]


@pytest.mark.slow
def test_links_count_tokens_between_spaces_not_the_parsers():
    source = write("a.nl", '"Ja", zei hij. Het regent.', "", "Dank u!")
    target = write("a.en", '"Yes," he said. It rains.', "", "Thank you!")
    align = write("a.align", "0-0 1-2 2-1 3-3 4-4", "", "0-0 1-1")
    assert linked(parallel.load(corpus.load(source), target, align), "src2trg", "form") == [
        ("ja", "yes"),
        ("zei", "said"),
        ("hij", "he"),
        ("het", "it"),
        ("regent", "rains"),
        ("dank", "thank"),
        ("u", "you"),
    ]


@pytest.mark.slow
def test_the_default_corpus_learns_everyday_translations():
    lexicon = parallel.link_lexicon(parallel.load(corpus.load()))
    best = lexicon[(lexicon.word == "verslag") & (lexicon["rank"] == 1)]
    assert dict(best[["language", "translation"]].to_numpy()) == {
        "de": "bericht",
        "en": "report",
        "es": "informe",
    }
    assert not parallel.load(corpus.load(), [])

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import study
from made_up_topics import sentence, topical

from mwe_helpers import semantics
from mwe_helpers.corpus import files
from mwe_helpers.runtime.errors import InputError

NOUN = st.sampled_from(["huis", "boom", "kat", "vis"])
SENTENCE = st.tuples(st.sampled_from(["lopen", "zien"]), NOUN, st.lists(NOUN, max_size=4))


def counted(made, **sizes):
    return semantics.count(made.text, made.occurrences, made.counts, made.corpus_features, **sizes)


def bags(counts, matrix):
    lemmas = counts.contexts["lemma"].to_list()
    return [+Counter(dict(zip(lemmas, row, strict=True))) for row in matrix.toarray()]


def around(lemma, sentences):
    """Slowly: for each token of the lemma, every other word of its sentence."""
    return Counter(
        other
        for words in sentences
        for place, word in enumerate(words)
        for other in (words[:place] + words[place + 1 :] if word == lemma else [])
    )


@given(st.lists(SENTENCE, min_size=12, max_size=30))
def test_counts_agree_with_plain_counting(tmp_path_factory, drawn):
    plain = [[verb, noun, *context] for verb, noun, context in drawn]
    counts = counted(study(tmp_path_factory.mktemp("text"), *(sentence(*s) for s in plain)))
    assert bags(counts, counts.of_words) == [around(w, plain) for w in counts.words["lemma"]]

    pairs = counts.expressions.select("head", "dependent").rows()
    frequent = {pair for pair, n in Counter(tuple(s[:2]) for s in plain).items() if n >= 3}
    assert set(pairs) == frequent
    verbs = bags(counts, counts.outside("head", np.arange(len(pairs))))
    for pair, whole, verb in zip(pairs, bags(counts, counts.of_expressions), verbs, strict=True):
        assert whole == Counter(word for s in plain if tuple(s[:2]) == pair for word in s[2:])
        elsewhere = [s for s in plain if s[0] == pair[0] and s[1] != pair[1]]
        assert verb == (around(pair[0], elsewhere) if len(elsewhere) >= 3 else Counter())


def test_a_noun_keeps_only_its_uses_outside_the_expression(tmp_path):
    inside, outside = sentence("lopen", "gat", "kat"), sentence("zien", "boom", "gat")
    counts = counted(study(tmp_path, *[inside] * 4, *[outside] * 3))
    assert counts.expressions["dependent"][0] == "gat"
    assert bags(counts, counts.outside("dependent", np.array([0]))) == [{"zien": 3, "boom": 3}]


def test_word_classes_stay_apart_and_only_content_words_are_contexts(tmp_path):
    text = "vis//NOUN/2/nsubj vis//VERB/0/root niet//ADV/2/advmod de//DET/1/det 1//NOUN/2/dep"
    counts = counted(study(tmp_path, *[text] * 3))
    content = [("vis", "NOUN"), ("vis", "VERB")]
    assert counts.words.select("lemma", "word_class").rows() == [("niet", "ADV"), *content]
    assert counts.contexts.select("lemma", "word_class").rows() == content


def test_shards_do_not_change_the_counts(tmp_path, monkeypatch):
    whole = counted(study(tmp_path, *topical()))
    monkeypatch.setitem(files.SHARD_BYTES, "conllu", 30_000)
    cut = study(tmp_path, *topical())
    assert len(cut.text.stored) > 5
    assert (counted(cut).matrix() != whole.matrix()).nnz == 0


def test_rows_and_columns_are_the_commonest(tmp_path):
    made = study(tmp_path, *topical())
    counts = counted(made, rows=50, columns=6)
    assert counts.matrix().shape == (50, 6)
    assert set(counts.contexts["lemma"]) == {f"verb{topic}" for topic in range(6)}
    assert len(counts.expressions) == (made.candidates["freq"] >= 3).sum()
    with pytest.raises(InputError, match="columns"):
        counted(made, columns=0)


@pytest.mark.parametrize(("language", "lemma"), [("nl", "opgeven"), ("en", "geven op")])
def test_a_particle_is_part_of_its_verb(tmp_path, language, lemma):
    made = study(tmp_path, *[sentence("geven", "tijd", particle="op")] * 3, language=language)
    assert semantics.particle_verbs(made.text).rows() == [(lemma, "op", "geven")]
    assert set(counted(made).words["lemma"]) == {lemma, "tijd"}

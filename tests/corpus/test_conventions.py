"""Treebanks' own ways of writing lemmas and labels, on made-up sentences."""

import polars as pl
import pytest
from made_up import KRANT, conllu

from mwe_helpers import InputError, corpus


def read(folder, content, language="nl"):
    (folder / "corpus.conllu").write_bytes(content.encode())
    return pl.concat(corpus.load(folder / "corpus.conllu", language).shards())


def tree(tokens):
    return " ".join(f"{head}:{label}" for head, label in tokens.select("head", "deprel").rows())


LEMMAS = [
    ("xx", "NOUN", "plannen", " plan\u00a0", "plan"),
    ("xx", "NOUN", "plannen", " ", "plannen"),
    ("xx", "NOUN", "plannen", "<unknown>", "plannen"),
    ("xx", "NOUN", "voorstel", "voor\u00adstel", "voorstel"),
    ("de", "NOUN", "Fällen", "Fall|Fällen", "Fall"),
    ("sv", "NOUN", "rollen", "|roll|rolle|", "roll"),
    ("de", "ADP", "zur", "zu+der", "zu+der"),
    ("xx", "NOUN", "työpaikan", "työ#paikka", "työpaikka"),
    ("fi", "NOUN", "työpaikan", "työ|paikka", "työpaikka"),
    ("fi", "NOUN", "linja-auton", "linja#auto", "linja-auto"),
    ("et", "NOUN", "aastaajal", "aasta_aeg", "aastaaeg"),
    ("et", "NOUN", "lugemist", "luge=mine", "lugemine"),
    ("hu", "VERB", "kimondta", "ki+mond", "kimond"),
    ("bg", "VERB", "даде", "дам-(се)", "дам"),
    ("fa", "VERB", "برداشتند", "بر#داشت#دار", "برداشت"),
    ("xx", "PROPN", "C#", "C#", "C#"),
    ("xx", "NOUN", "a+b's", "a+b", "a+b"),
    ("xx", "SYM", "|", "|", "|"),
    ("vi", "VERB", "làm việc", "làm việc", "làm việc"),
    ("es", "VERB", "dárselo", "dar él él", "dar"),
    ("es", "VERB", "dárselo", "dárselo", "dar"),
    ("es", "VERB", "decírselo", "decírselo", "decir"),
    ("es", "VERB", "reírse", "reírse", "reír"),
    ("es", "VERB", "ponernos", "ponernos", "poner"),
    ("es", "NOUN", "perlas", "perla", "perla"),
    ("it", "VERB", "prendersela", "prendersela", "prendere"),
    ("it", "VERB", "porsi", "porsi", "porre"),
    ("it", "VERB", "trarne", "trarne", "trarre"),
    ("it", "VERB", "mostrarlo", "mostrarlo", "mostrare"),
    ("it", "VERB", "dargli", "dare gli", "dare"),
    ("pt", "VERB", "levá-lo", "levá-lo", "levar"),
    ("pt", "VERB", "pô-la", "pô-la", "pôr"),
    ("pt", "VERB", "dar-se-lhe", "dar-se-lhe", "dar"),
    ("ca", "VERB", "posar-s'hi", "posar-s'hi", "posar"),
    ("ca", "VERB", "prendre'l", "prendre'l", "prendre"),
]


@pytest.mark.parametrize(("language", "upos", "form", "lemma", "plain"), LEMMAS)
def test_lemmas_lose_their_notation(tmp_path, language, upos, form, lemma, plain):
    content = (
        f"1\t{form}\t{lemma}\t{upos}\t_\t_\t0\troot\t_\t_\n2\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\t_\n"
    )
    assert read(tmp_path, content, language)["lemma"].to_list() == [plain, "."]


def test_korean_lemmas_lose_their_endings(tmp_path):
    sentence = (
        "결정을/결정+을/NOUN/2/obj//NNG+JKO 발표했다/발표+하+았+다/VERB/0/root//ncpa+xsv+ep+ef"
    )
    assert read(tmp_path, conllu(sentence), "ko")["lemma"].to_list() == ["결정", "발표하"]


def test_padded_columns_and_capitals(tmp_path):
    clean = conllu(KRANT)
    saved = clean.replace("NOUN", "noun ").replace("2\tobl", " 2\tOBL ").replace("root", "ROOT")
    assert read(tmp_path, saved).equals(read(tmp_path, clean))


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        (
            "en",
            "ran//VERB/0/ROOT out//ADP/1/prep of//ADP/2/prep our//PRON/5/poss luck//NOUN/3/pobj",
            "0:root 5:case 5:case 5:nmod:poss 1:obl",
        ),
        (
            "en",
            "gave//VERB/0/root up//ADP/1/prt tax//NOUN/4/nn plans//NOUN/1/dobj now//ADV/1/advmod",
            "0:root 1:compound:prt 4:compound 1:obj 1:advmod",
        ),
        (
            "de",
            "er//PRON/2/SB kam//VERB/0/ROOT zu//ADP/2/MO dem//DET/3/NK Schluss//NOUN/3/NK",
            "2:nsubj 0:root 5:case 5:det 2:obl",
        ),
        # One stray label does not make a UD tree the parser's.
        (
            "de",
            "Rat//NOUN/4/obj und//CCONJ/3/cc Tat//NOUN/1/conj bieten//VERB/0/root an//ADP/4/svp",
            "4:obj 3:cc 1:conj 0:root 4:svp",
        ),
    ],
)
def test_a_parsers_own_labels_become_ud(tmp_path, language, sentence, expected):
    assert tree(read(tmp_path, conllu(sentence), language)) == expected


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("wij//PRON/2/subj zien//VERB/0/root land//NOUN/2/comp:obj@x", "SUD"),
        ("wij//PRON/2/su zien//VERB/0/ROOT land//NOUN/2/obj1", r"labels are not UD's \(obj1, su\)"),
        ("go//VERB/0/ROOT to//ADP/1/prep bed//NOUN/2/pobj", "labels .* --language en"),
        ("wij//PRON/2/_ zien//VERB/0/_", "no relation labels"),
        ("wij//PPER/2/nsubj zien//VVFIN/0/root", r"UPOS .* \(PPER, VVFIN\)"),
    ],
)
def test_other_schemes_are_refused_by_name(tmp_path, sentence, message):
    with pytest.raises(InputError, match=f"corpus.conllu, line [23]: .*{message}"):
        read(tmp_path, conllu(sentence))

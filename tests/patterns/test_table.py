import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import KRANT, study

HIJ = "Hij//PRON/2/nsubj"
SHAPES = [
    (KRANT, ["in krant staan"]),
    (KRANT.replace("obl", "obl:arg"), ["in krant staan"]),
    (KRANT.replace("obl", "nmod"), ["in krant staan"]),
    (
        f"{HIJ} komt/komen/VERB/0/root tot//ADP/2/compound:prt stand//NOUN/3/fixed",
        ["tot stand komen"],
    ),
    (
        "Stel/stellen/VERB/0/root aan//ADP/1/compound:prt de//DET/2/fixed orde//NOUN/2/fixed",
        ["aan orde stellen"],
    ),
    (
        "Stel/stellen/VERB/0/root aan//ADP/4/case de//DET/4/det orde//NOUN/1/xcomp",
        ["aan orde stellen"],
    ),
    (
        "Stel/stellen/VERB/0/root ter/te/ADP/1/xcomp beschikking//NOUN/2/fixed",
        ["te beschikking stellen"],
    ),
    ("Kom/komen/VERB/0/root in//ADP/3/case handen/hand/NOUN/1/xcomp", ["in hand komen"]),
    ("ter//ADP/2/case dood//NOUN/3/compound:prt veroordelen//VERB/0/root", ["te dood veroordelen"]),
    ("Is/zijn/AUX/3/cop van//ADP/3/case belang//NOUN/0/root", ["van belang zijn"]),
    ("Is/zijn/AUX/2/cop in//ADP/0/root staat//NOUN/2/fixed", ["in staat zijn"]),
    ("Ga/gaan/VERB/0/root op//ADP/1/compound:prt zoek//ADJ/2/fixed", ["op zoek gaan"]),
    (
        "Win/winnen/VERB/0/root met//ADP/5/case behulp//NOUN/2/fixed van//ADP/2/fixed geld//NOUN/1/obl",
        ["met behulp van geld winnen"],
    ),
    ("Win/winnen/VERB/0/root voor//ADP/1/obl het//DET/2/fixed eerst//ADJ/2/fixed", []),
    ("Geef/geven/VERB/0/root de//DET/1/compound:prt brui//NOUN/2/fixed", ["brui geven"]),
    ("Houd/houden/VERB/0/root rekening//NOUN/1/compound:prt", ["rekening houden"]),
    (
        "Rekening//NOUN/3/nsubj:pass wordt/worden/AUX/3/aux:pass gehouden/houden/VERB/0/root",
        ["rekening houden"],
    ),
    (
        "Rekening//NOUN/3/nsubjpass wordt/worden/AUX/3/auxpass gehouden/houden/VERB/0/root",
        ["rekening houden"],
    ),
    ("Kom/komen/VERB/0/root tot//ADP/1/compound:prt stand//NOUN/2/mwe", ["tot stand komen"]),
    (
        "Reken/rekenen/VERB/0/root er//ADV/1/obl:arg niet//ADV/1/advmod op//ADP/2/case",
        ["op er rekenen"],
    ),
    ("Stop/stoppen/VERB/0/root daar//ADV/1/obl mee//ADP/2/case", ["met daar stoppen"]),
    ("Daarmee//ADV/2/advmod stoppen//VERB/0/root", ["met daar stoppen"]),
    (
        "Zorg/zorgen/VERB/0/root ervoor//ADV/4/case dat//SCONJ/4/mark lukt/lukken/VERB/1/ccomp",
        ["voor er zorgen"],
    ),
    (
        "rol//NOUN/0/root die//PRON/4/obj hij//PRON/4/nsubj speelt/spelen/VERB/1/acl:relcl",
        ["rol spelen"],
    ),
    (
        "Woon/wonen/VERB/0/root in//ADP/3/case Gent/Gent/PROPN/1/obl of//CCONJ/5/cc Ede/Ede/PROPN/3/conj",
        ["in Gent wonen", "in Ede wonen"],
    ),
    (
        "Lees/lezen/VERB/0/root boeken/boek/NOUN/1/obj van//ADP/4/case hem//PRON/2/nmod",
        ["boek lezen"],
    ),
    ("het//DET/2/det maken//VERB/0/root van//ADP/4/case kaas//NOUN/2/nmod", []),
    ("Steun/steunen/VERB/0/root land-//X/1/obj tuinbouw//NOUN/2/conj", ["tuinbouw steunen"]),
    ("Deel/delen/VERB/0/root snoep//NOUN/1/obj uit//ADP/1/obl", ["snoep uitdelen"]),
    ("Was/wassen/VERB/0/root zich//PRON/1/obj", []),
    ("Is/zijn/AUX/2/cop trots//ADJ/0/root op//ADP/4/case hem//PRON/2/obl", []),
    ("Is/zijn/AUX/4/cop er//ADV/4/advmod mee//ADP/4/case eens//ADV/0/root", []),
    (
        "Kies/kiezen/VERB/0/root regeringsleiders/regering_leider/NOUN/1/obj",
        ["regeringsleider kiezen"],
    ),
]


def triples(folder, sentence, **settings):
    found = study(folder, sentence, **settings).occurrences.collect()
    return [" ".join(row).strip() for row in found.select("prep", "noun", "verb").rows()]


@pytest.mark.parametrize(("sentence", "expected"), SHAPES)
def test_tree_shapes(tmp_path, sentence, expected):
    assert triples(tmp_path, sentence) == expected


@pytest.mark.parametrize("lemma", ["op_stellen", "opstellen", "stellen", "instellen", "in_stellen"])
def test_separable_verbs_are_rejoined(tmp_path, lemma):
    sentence = f"Stelt/{lemma}/VERB/0/root regels/regel/NOUN/1/obj op//ADP/1/compound:prt"
    assert triples(tmp_path, sentence) == ["regel opstellen"]


@pytest.mark.parametrize(
    ("lemma", "relation"),
    [("deel_nemen", "compound:prt"), ("nemen", "compound:prt"), ("nemen", "obj")],
)
def test_a_noun_can_be_the_particle(tmp_path, lemma, relation):
    sentence = f"Neem/{lemma}/VERB/0/root deel//NOUN/1/{relation} aan//ADP/4/case iets//PRON/1/obl"
    assert triples(tmp_path, sentence) == ["aan iets deelnemen"]


def test_other_languages_get_neutral_rules(tmp_path):
    sentence = "Tok/ta/VERB/0/root opp//ADP/1/compound:prt saken/sak/NOUN/1/obj"
    assert triples(tmp_path, sentence, language="no") == ["sak ta opp"]


POSITIONS = [
    (KRANT, None),
    (
        "dat//SCONJ/5/mark het//PRON/5/nsubj op//ADP/4/case tafel//NOUN/5/obl ligt//VERB/0/root/fin",
        "ipr",
    ),
    (
        "dat//SCONJ/5/mark op//ADP/3/case tafel//NOUN/5/obl iets//PRON/5/nsubj ligt//VERB/0/root/fin",
        "pr",
    ),
    (
        "dat//SCONJ/3/mark het//PRON/3/nsubj ligt//VERB/0/root/fin op//ADP/5/case tafel//NOUN/3/obl",
        "fol",
    ),
    # The cluster holds auxiliaries, verbs that take an infinitive, te, and particles.
    (
        "dat//SCONJ/5/mark op//ADP/3/case tafel//NOUN/6/obl wil//AUX/5/aux/fin gaan//VERB/0/root/inf liggen//VERB/5/xcomp/inf",
        "ipr",
    ),
    (
        "om//ADP/6/mark op//ADP/3/case tafel//NOUN/6/obl neer//ADV/6/compound:prt te//ADP/6/mark leggen//VERB/0/root/inf",
        "ipr",
    ),
    (
        "dat//SCONJ/6/mark op//ADP/3/case tafels//NOUN/6/obl van//ADP/5/case hout//NOUN/3/nmod ligt//VERB/0/root/fin",
        "ipr",
    ),
    ("dat//SCONJ/3/mark van//ADP/3/case belang//NOUN/0/root is/zijn/AUX/3/cop/fin", "ipr"),
    # An auxiliary in second position is no part of it.
    ("Op//ADP/2/case tafel//NOUN/4/obl wordt//AUX/4/aux:pass/fin gedanst//VERB/0/root/part", "pr"),
    (
        "Er//ADV/5/advmod wordt//AUX/5/aux:pass/fin op//ADP/4/case tafel//NOUN/5/obl gedanst//VERB/0/root/part",
        "ipr",
    ),
    ("Op//ADP/2/case tafel//NOUN/3/obl ligt//VERB/0/root/fin iets//PRON/3/nsubj", None),
]


@pytest.mark.parametrize(("sentence", "position"), POSITIONS)
def test_positions(tmp_path, sentence, position):
    assert study(tmp_path, sentence).occurrences.collect()["position"].to_list() == [position]


def test_a_fixed_phrase_shows_its_determiner_and_modifiers(tmp_path):
    sentence = (
        "Het//PRON/7/nsubj:pass is//AUX/7/aux:pass op//ADP/7/compound:prt de//DET/3/fixed "
        "lange//ADJ/3/fixed baantjes/baan/NOUN/3/fixed/pl/N|dim geschoven/schuiven/VERB/0/root/part"
    )
    row = study(tmp_path, sentence).occurrences.collect().row(1, named=True)
    expected = {"determiner": "de", "modifiers": "lange", "number": "plural", "diminutive": True}
    expected |= {"frame": "V NP PP", "passive": True, "relation": "compound:prt", "dependent_id": 6}
    assert {name: row[name] for name in expected} == expected


RELATIONS = ["obl", "obj", "case", "fixed", "cop", "conj", "xcomp", "compound:prt", "aux", "det"]


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(1, 9)) + 1)))
    heads = {word: draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    classes = st.sampled_from(["VERB", "VERB", "NOUN", "ADP", "DET", "AUX"])
    return " ".join(
        f"w{word}//{draw(classes)}/{heads[word]}/{draw(st.sampled_from(RELATIONS))}"
        for word in sorted(heads)
    )


@given(st.lists(trees(), min_size=2, max_size=4))
def test_a_sentence_does_not_depend_on_its_neighbours(tmp_path_factory, sentences):
    def rows(*some):
        found = study(tmp_path_factory.mktemp("trees"), *some).occurrences.collect()
        return found.drop("sentence").rows()

    assert rows(*sentences) == [row for sentence in sentences for row in rows(sentence)]

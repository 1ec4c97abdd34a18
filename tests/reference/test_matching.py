import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_helpers import reference


def candidates(*keys, **columns):
    rows = [["", *key.split()][-3:] for key in keys]
    return pd.DataFrame(rows, columns=["prep", "noun", "verb"]).assign(**columns)


@pytest.fixture
def label(tmp_path):
    def label(lines, *keys, language="nl", **columns):
        path = tmp_path / "list.txt"
        filler = {"nl": "thee zetten"}.get(language, "")
        path.write_text(f"{lines}\n{filler}\n", encoding="utf-8")
        return reference.label(candidates(*keys, **columns), reference.load(path, language))

    return label


@pytest.mark.parametrize(
    ("entry", "listed", "unlisted"),
    [
        ("in gebruik nemen", "in gebruik nemen", "gebruik nemen"),
        ("Rekening houden met", "rekening houden", "met rekening houden"),
        ("orde op zaken stellen", "op zaak stellen", "aan orde stellen, orde stellen"),
        ("de vinger aan de pols houden", "aan pols houden", "vinger houden"),
        ("iemand zal 0een L:beroep OIA:op iets DO:doen", "beroep doen", "op daar doen"),
        ("iemand zal met iets | iemand kennis maken", "kennis maken", "met daar maken"),
        ("iets zal in iemands handen komen", "in hand komen", "in iemand komen"),
        ("ten goede komen", "te goed komen", "goed komen"),
        ("iets ter sprake brengen", "te sprake brengen", "sprake brengen"),
        ("iets kracht bij zetten", "kracht bijzetten", "kracht zetten"),
        ("de fout in gaan", "fout ingaan, in fout gaan", "fout gaan"),
        ("ergens de brui aan geven", "brui geven", "aan brui geven"),
        ("de lijnen open houden", "lijn openhouden", "lijn houden"),
        ("het hoofd koel houden", "", "hoofd houden"),
        ("de vrije hand hebben", "hand hebben", "vrij hebben"),
        ("het zal erom spannen", "om er spannen", "om daar spannen"),
        ("er warm in zitten", "", "in er zitten"),
        ("iets op zich nemen", "op zich nemen, op ons nemen", "op hem nemen"),
        ("zich zorgen maken", "zorg maken", "zich maken"),
        ("iets te boven komen", "te boven komen", "boven komen"),
        ("geen kant op kunnen", "kant opkunnen", "kant kunnen"),
        ("door de beugel kunnen", "door beugel kunnen", ""),
        ("een bittere pil moeten slikken", "pil slikken", "pil moeten"),
        ("uit de lucht komen vallen", "uit lucht vallen", "uit lucht komen"),
        ("uit de lucht gegrepen zijn", "uit lucht grijpen", "uit lucht zijn"),
        ("van belang zijn", "van belang zijn", "van belang blijven"),
        ("op slag dood zijn", "", "op slag zijn"),
        ("een doorn in het oog zijn", "", "in oog zijn"),
        ("het voordeel van de twijfel geven", "voordeel geven", "van twijfel geven"),
        ("onder stoelen of banken steken", "onder stoel steken, onder bank steken", "bank steken"),
        ("de handen in elkaar steken", "", "hand steken, in elkaar steken"),
        ("zijn stem laten gelden", "", "stem laten, stem gelden"),
        ("iemand zal het <slecht> maken", "", "het maken"),
        ("van kracht", "", "van kracht zijn"),
        ("het doel zal de middelen heiligen", "", "doel heiligen, middel heiligen"),
        ("0er zal iemand een licht opgaan", "", "licht opgaan"),
        ("wie goed werk doet zal op rozen zitten", "", "werk doen, op roos zitten"),
        ("weten hoe de vork in de steel zit", "", "in steel zitten"),
        ("een besluit/beslissing nemen", "besluit nemen, beslissing nemen", ""),
        ("(een) rol spelen (bij)", "rol spelen", ""),
        ("iemand zalL:[uit zijn dak] BC:gaan", "uit dak gaan", ""),
        ("iemand zal 0een L:lezing DOhouden", "lezing houden", ""),
    ],
)
def test_dutch_structure(label, entry, listed, unlisted):
    expected = {
        key: keys is listed for keys in (listed, unlisted) for key in keys.split(", ") if key
    }
    assert dict(zip(expected, label(entry, *expected).in_lexicon, strict=True)) == expected


@pytest.mark.parametrize(
    ("language", "entry", "listed", "unlisted"),
    [
        ("en", "to take something into account", "into account take", "account take"),
        ("en", "take good care of", "care take", "of care take"),
        ("en", "keep a finger on the pulse", "on pulse keep", "finger keep"),
        ("de", "etwas zur Verfügung stellen", "zu Verfügung stellen", "Verfügung stellen"),
        ("fr", "mettre à l'épreuve", "à épreuve mettre", "épreuve mettre"),
        ("es", "tener en cuenta", "en cuenta tener", "cuenta tener"),
    ],
)
def test_other_languages(label, language, entry, listed, unlisted):
    assert list(label(entry, listed, unlisted, language=language).in_lexicon) == [True, False]


def test_an_inflected_noun_must_be_attested(label):
    forms = ["oog|ogen", "oog|oogje"]
    labels = label("een oogje wagen", "oog wagen", "oog wagen", noun_forms=forms)
    assert list(labels.in_lexicon) == [False, True]


@pytest.mark.parametrize(
    ("entry", "key", "forms"),
    [
        ("het vuile werk doen", "werk doen", ["al het vuile werk doen", "het werk doen"]),
        ("over één kam scheren", "over kam scheren", ["over een kam scheren", "over kam scheren"]),
        ("^geen kind aan iemand hebben", "kind hebben", ["geen kind hebben", "een kind hebben"]),
    ],
)
def test_fixed_modifiers_must_be_in_the_usual_wording(label, entry, key, forms):
    assert list(label(entry, key, key, form=forms).in_lexicon) == [True, False]


def test_the_closest_entry_is_given_with_its_class(label):
    lines = "het heft in handen nemen\niemand zal iets L:[in handen] CBC:nemen"
    labels = label(lines, "in hand nemen", "in huis nemen")
    assert labels.iloc[0].tolist() == [True, "light verb", "iets in handen nemen"]
    assert labels.iloc[1, 1:].isna().all()


@given(st.permutations(range(4)), st.integers(0, 4))
def test_a_label_does_not_depend_on_other_rows(tmp_path_factory, order, size):
    path = tmp_path_factory.mktemp("list") / "list.txt"
    path.write_text("rol spelen\nin acht nemen")
    entries = reference.load(path)
    table = candidates("rol spelen", "acht nemen", "in acht nemen", "in rol spelen")
    rows = order[:size]
    labels = reference.label(table.iloc[rows], entries)
    assert list(labels.index) == rows
    assert labels.in_lexicon.dtype == bool
    assert list(labels.in_lexicon) == [row in (0, 2) for row in rows]

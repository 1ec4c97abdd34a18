import pytest

from mwe_helpers.tables.headings import ALIASES, is_blank, lookup, plain


@pytest.mark.parametrize(
    "header",
    [
        "Prepositie,Zelfstandig naamwoord,Werkwoord,Aantal",
        "PRÄPOSITION,Substantiv,Verb,Häufigkeit",
        "Préposition,Nom,Verbe,Frequence",
        "preposicion,sustantivo,verbo,frecuencia",
    ],
)
def test_headings_in_other_languages(header):
    names = lookup(ALIASES)
    assert [names[plain(cell)] for cell in header.split(",")] == ["prep", "noun", "verb", "freq"]


def test_no_heading_names_two_columns():
    headings = [plain(h) for name, others in ALIASES.items() for h in (name, *others)]
    assert len(headings) == len(set(headings))


def test_na_is_blank_unless_it_is_the_preposition():
    assert all(is_blank(cell, "spelen") for cell in ["", "NA", " - ", "#N/A", "NaN"])
    assert not (is_blank("na", "komen") or is_blank("Na", "Komen") or is_blank("NA", "KOMEN"))

import pytest

from mwe_helpers.surveyed import words

VERBS = ["vragen", "stappen", "bewijzen", "beslissen", "informeren", "lezen", "zakken", "twijfelen"]


@pytest.mark.parametrize(
    ("noun", "verb"),
    [
        ("vraag", "vragen"),
        ("stap", "stappen"),
        ("bewijs", "bewijzen"),
        ("beslissing", "beslissen"),
        ("informatie", "informeren"),
        ("lezing", "lezen"),
        ("twijfel", "twijfelen"),
        ("les", None),
        ("zaak", None),
    ],
)
def test_dutch_verb_forms(noun, verb):
    assert words.verb_forms([noun], VERBS, "nl").get(noun) == verb


def test_verb_forms_in_other_languages():
    nouns, verbs = ["walk", "statement", "table"], ["walk", "state"]
    assert words.verb_forms(nouns, verbs, "en") == {"walk": "walk", "statement": "state"}
    assert words.verb_forms(["Entscheidung"], ["entscheiden"], "de") == {
        "Entscheidung": "entscheiden"
    }
    assert words.verb_forms(nouns, verbs, "xx") == {}

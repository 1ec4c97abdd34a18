import pytest

from mwe_helpers.parallel import pharaoh
from mwe_helpers.runtime.errors import InputError


def test_links_are_grouped_by_source_token():
    assert pharaoh.links("2-1 0-2  0-0\t0-0 2?3", 3, 4) == [[0, 2], [], [1, 3]]
    assert pharaoh.links("", 2, 2) == [[], []]


@pytest.mark.parametrize(
    ("line", "message"),
    [("0-0 2-0", "2-0 points outside"), ("0-3", "0-3 points outside"), ("the end", "not a link")],
)
def test_bad_links_are_named(line, message):
    with pytest.raises(InputError, match=message):
        pharaoh.links(line, 2, 3)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [('"Ja,  zei hij.', [0, 0, 0, 1, 2, 2]), ('17\t"Ja, zei hij .', [1, 1, 1, 2, 3, 4])],
)
def test_the_parsers_words_find_their_tokens(line, numbers):
    assert pharaoh.token_numbers(['"', "Ja", ",", "zei", "hij", "."], line) == numbers


@pytest.mark.parametrize(
    ("forms", "line", "numbers"),
    [
        ("de film is fijn .", "de ﬁlm \u200b i\u00ads fĳn.", [0, 1, 3, 4, 4]),
        ("ja , een besluit", "ja, een be-", [0, 0, 1, 2]),
        ("uit , zei de wethouder", "sluit uit, zei de wet\u00ad", [1, 1, 2, 3, 4]),
        ("wethouder", "sluit wet-", [1]),
    ],
)
def test_cleaned_and_mended_words_find_their_tokens(forms, line, numbers):
    assert pharaoh.token_numbers(forms.split(), line) == numbers

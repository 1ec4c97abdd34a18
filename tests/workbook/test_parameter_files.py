from pathlib import Path

import pytest
import yaml

from mwe_helpers import InputError
from mwe_helpers.study import Study
from mwe_helpers.workbook import notebooks, parameters

KNOWN = parameters.known(notebooks())


def test_a_file_of_the_first_release_opens_whole():
    file = Path(__file__).parents[1] / "fixtures" / "parameters-9576506.yml"
    given = parameters.read(file, KNOWN)
    assert given == yaml.safe_load(file.read_text("utf-8"))  # as that release read it
    parameters.check(given, KNOWN)
    assert Study(**{name: given[name] for name in given if name in parameters.STUDY}).seed == 7


@pytest.mark.parametrize("text", ["no", "ON", "010", "1.10", "12:30", "2024-13-01", "1_000"])
def test_text_stays_as_it_is_written(tmp_path, text):
    names = ["language", "corpus", "out", "search", "annotated"]
    lines = [f"{name}: {text}" for name in names] + [f"verbs: ['a', {text}, null]", "seed: 3"]
    (file := tmp_path / "study.yml").write_text("\n".join(lines))
    expected = dict.fromkeys(names, text) | {"verbs": ["a", text, "null"], "seed": 3}
    assert parameters.read(file, KNOWN) == expected
    assert {parameters.parse(name, text, KNOWN) for name in names} == {text}
    assert parameters.parse("pictured", f"[{text}]", KNOWN) == [text]


def test_what_papermill_took_for_another_type_is_restored_or_refused():
    assert parameters.restore("language", False, KNOWN) == "no"
    assert parameters.restore("corpus", [2024], KNOWN) == ["2024"]
    assert parameters.restore("seed", 3, KNOWN) == 3
    with pytest.raises(InputError, match="quotation marks"):
        parameters.restore("verbs", ["take", True], KNOWN)

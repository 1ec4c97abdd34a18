import re

import pandas as pd
import pytest

from mwe_helpers.workbook import pages, parameters, saving


@pytest.mark.parametrize(("limit", "shown"), [(2, 2), (3, 3), (4, 3)])
def test_the_index_shows_the_first_entries_and_counts_all(tmp_path, monkeypatch, limit, shown):
    monkeypatch.setattr(pages, "MAX_ENTRIES", limit)
    entries = pd.DataFrame({"pattern": "V_NP", "form": ["form0", "form1", "form2"]})
    entries = entries.assign(**dict.fromkeys(pages.SHOWN[1:], '},{"pattern":{'))
    saving.write_data(entries, tmp_path / "mwes.json")
    run = {"parameters": parameters.SHARED, "study": "", "files": ["mwes.json"]}
    page = pages.index(tmp_path, run | {"notebooks": {"00": run}, "kept": []})
    assert re.findall(r"form\d", page) == entries["form"][:shown].tolist()
    assert "3 candidates" in page

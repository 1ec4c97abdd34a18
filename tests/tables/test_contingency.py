import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import mwe_helpers as mwe
from mwe_helpers import InputError

COUNTS = [[1200, 30], [40, 50], [6, 70]]
CROSS = "entropy,ipr,opos\nlow,1200,30\nmid,40,50\nhigh,6,70\n"
LONG = "entropy,position,freq\n" + "".join(
    f"{level},{position},{count}\n"
    for level, row in zip(("low", "mid", "high"), COUNTS, strict=True)
    for position, count in zip(("ipr", "opos"), row, strict=True)
)
AS_SAVED = {
    "cross-table": CROSS,
    "empty corner": CROSS.removeprefix("entropy"),
    "semicolons": CROSS.replace(",", ";").replace("1200", "1.200"),
    "title and note": f"Table 7, made up\n\n{CROSS}\nSource: none\n",
    "empty margins": "".join(f",{line},\n" for line in CROSS.split()),
    "totals": "x,ipr,opos,Total\nlow,1200,30,1230\nmid,40,50,90\nhigh,6,70,76\nTotal,1246,150,1396",
    "long": LONG,
    "long with a total": LONG.replace("freq", "Count") + "Total,,1396\n",
    "merged cells": LONG.replace("low,opos", ",opos").replace("mid,opos", "Mid,opos"),
    "numbered rows": "".join(f"{n or ''},{line}\n" for n, line in enumerate(LONG.split())),
}


def read(folder, content, **options):
    (folder / "table.csv").write_text(content)
    return mwe.read_table(folder / "table.csv", **options)


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_files_as_saved_give_the_same_fit(tmp_path, content):
    table = read(tmp_path, content)
    assert table.to_numpy().reshape(3, 2).tolist() == COUNTS
    expected = chi2_contingency(COUNTS).expected_freq
    assert np.allclose(np.reshape(mwe.loglin(table).fitted.to_numpy(), (3, 2)), expected)


def test_a_three_way_workbook_with_merged_cells(tmp_path):
    rows = pd.MultiIndex.from_product(
        [["mwe", "other"], ["low", "high"]], names=["status", "entropy"]
    )
    table = pd.DataFrame(np.arange(8).reshape(4, 2), rows, ["ipr", "opos"])
    table.to_excel(tmp_path / "a.xlsx", startrow=2, startcol=1)
    assert mwe.read_table(tmp_path / "a.xlsx").to_dict() == table.to_dict()


def test_factors_choose_columns(tmp_path):
    assert read(tmp_path, "year,1,2\n2005,3,4\n2006,5,6", factors=["Year"]).loc["2006", "2"] == 6
    assert read(tmp_path, LONG, factors="position").groupby("position").sum()["opos"] == 150


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CROSS.replace("40", "4.5"), "row 3: '4.5' is not a count"),
        (CROSS.replace("40", ""), "row 3: a count is missing"),
        (CROSS + "Total,1,2", "row 5: this total is not the sum"),
        (CROSS.partition("\n")[2], "Add a header row"),
        (CROSS + "low,1,2", "row 5: an earlier row has the same labels"),
        (
            "".join(f"{n or 'id'},{line}\n" for n, line in enumerate(LONG.split())),
            "'id' may hold counts too",
        ),
        (LONG.replace("\n", ",seen\n"), "not all of entropy, position, seen"),
        ("ipr,opos\n1,2\n3,4", "the first column has numbers"),
        ("", "is empty"),
    ],
)
def test_errors_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)

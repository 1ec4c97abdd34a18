import pandas as pd
import pytest
from lxml import etree

from mwe_helpers.notebook import cite
from mwe_helpers.workbook import plots
from mwe_helpers.workbook.saving import Saver, latex

AWKWARD = pd.DataFrame({"form": ["<b>", "=SUM(1)", r"$\x$", "50%_&", "[a]"], "n": range(5)})


def draw(folder):
    plots.use_style()
    figure, axes = plots.figure()
    axes.barh(AWKWARD["form"], AWKWARD["n"])
    Saver(folder).figure(figure, "bars", AWKWARD)
    return {file.suffix: file.read_bytes() for file in (folder / "figures").glob("bars.*")}


def test_a_figure_has_three_formats_and_its_data(tmp_path):
    files = draw(tmp_path / "first")
    assert set(files) == {".pdf", ".svg", ".png", ".csv"}
    assert b"/FontFile2" in files[".pdf"]  # an embedded TrueType font
    assert b'width="237.6pt"' in files[".svg"]  # 3.3 inches
    assert files[".csv"].startswith(b"form,n\n<b>,0\n'=SUM(1),1\n")
    assert draw(tmp_path / "second") == files


def test_latex_is_booktabs_with_text_as_text():
    assert latex(AWKWARD.set_index("form") / 2, 1).splitlines() == [
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"form & n \\",
        r"\midrule",
        r"\textless{}b\textgreater{} & 0.0 \\",
        r"=SUM(1) & 0.5 \\",
        r"\$\textbackslash{}x\$ & 1.0 \\",
        r"50\%\_\& & 1.5 \\",
        r"{[}a{]} & 2.0 \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_cited_text_holds_no_markup():
    assert ">&lt;b&gt;&#42;&#36;x&#36;</i>" in cite("<b>*$x$")


@pytest.mark.filterwarnings("ignore:Glyph")
def test_characters_that_xml_forbids_break_no_file(tmp_path):
    text = "a\x01\x0b\ufffe\uffffz"
    table = pd.DataFrame({text: [text]})
    figure, axes = plots.figure()
    axes.set_title(text)
    Saver(tmp_path).figure(figure, "odd", table)
    Saver(tmp_path).lexicon(table)
    etree.parse(tmp_path / "figures/odd.svg")
    mended = "a" + "\ufffd" * 4 + "z"
    assert pd.read_excel(tmp_path / "mwes.xlsx").to_dict("list") == {mended: [mended]}

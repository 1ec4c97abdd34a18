import pytest
from made_up import ROL, study
from matplotlib.figure import Figure

from mwe_helpers.workbook import alignment_picture


@pytest.fixture
def grid(tmp_path):
    """One made-up sentence with two translations, of which the second is the shorter."""
    target, links = tmp_path / "made-up.en", tmp_path / "made-up.align"
    target.write_text("she does play a part here\nshe plays a role\n")
    links.write_text("0-0 1-2 2-3 3-4\n0-0 1-1 3-3\n")
    made = study(tmp_path, ROL, ROL, translations=target, alignments=links)
    return alignment_picture.example(made.parallel, made.occurrences, made.candidates.iloc[0], "en")


def test_the_example_is_the_shortest_pair_with_its_links(grid):
    linked = grid.loc[grid.src2trg, ["source", "target"]]
    assert linked.to_numpy().tolist() == [["Zij", "she"], ["speelt", "plays"], ["rol", "role"]]
    assert set(grid.source[grid.own]) == {"speelt", "rol"}


def test_the_picture_marks_each_link_and_shades_the_candidate(grid):
    axes = Figure().subplots()
    alignment_picture.draw(axes, grid)
    for marks in axes.collections:
        assert marks.get_offsets().tolist() == [[0, 0], [1, 1], [3, 3]]
    assert [marks.get_label() for marks in axes.collections] == ["src2trg", "trg2src"]
    assert [band.get_y() for band in axes.patches] == [0.5, 2.5]

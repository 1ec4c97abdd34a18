import shutil

import pytest
from click.testing import CliRunner

import mwe_helpers as mwe
from mwe_helpers import cli
from mwe_helpers.study.project import locate
from mwe_helpers.workbook import notebooks


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.csv").touch()
    return tmp_path / "mine.csv"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("MWE_JUDGEMENTS")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("below", [".", "notebooks", "results", "results/notebooks", "copies"])
def test_the_default_file_is_the_projects(project, below, monkeypatch):
    (project / "results/notebooks").mkdir(parents=True)
    for name in ("run.json", "index.html"):
        (project / "results" / name).touch()
    CliRunner().invoke(cli.main, ["notebooks", "copies" if below == "copies" else "notebooks"])
    monkeypatch.chdir(project / below)
    assert locate(None) == project / "judgements.csv"


def test_a_named_file_must_exist_and_be_no_result(file):
    with pytest.raises(mwe.InputError, match=r"Did you mean mine\.csv"):
        locate(file.with_name("mien.csv"))
    with pytest.raises(mwe.InputError, match="A run replaces"):
        locate(file.rename(file.with_name("mwes.csv")))


def copy_by_hand(folder, *rows):
    folder.mkdir(parents=True)
    shutil.copy(notebooks()[-1], folder / "review.ipynb")
    if rows:
        (folder / "judgements.csv").write_text("\n".join(["prep,noun,verb,judgement", *rows]))
    return folder


@pytest.mark.parametrize("inside", [True, False])
def test_copies_find_the_project_from_anywhere(project, inside, tmp_path_factory, monkeypatch):
    folder = (project if inside else tmp_path_factory.mktemp("elsewhere")) / "studies/mine"
    CliRunner().invoke(cli.main, ["notebooks", str(folder)])
    monkeypatch.chdir(folder)
    assert locate(None) == project / "judgements.csv"


@pytest.mark.parametrize("below", ["studies/mine", "studies/notebooks", "results/report/notebooks"])
def test_copies_made_by_hand_find_it_too(project, below, monkeypatch):
    (project / "results/report").mkdir(parents=True)
    for name in ("run.json", "index.html"):
        (project / "results/report" / name).touch()
    monkeypatch.chdir(copy_by_hand(project / below))
    assert locate(None) == project / "judgements.csv"


def test_judgements_above_executed_notebooks_stay_in_use(project, monkeypatch):
    executed = copy_by_hand(project / "results/report/notebooks")
    for name in ("run.json", "index.html"):
        (executed.parent / name).touch()
    stray = project / "results/judgements.csv"
    stray.write_text("prep,noun,verb,judgement\n,rol,spelen,no\n")
    for folder in (project, executed):
        monkeypatch.chdir(folder)
        assert locate(None) == stray


def test_judgements_beside_copies_stay_in_use(project, monkeypatch):
    stray = copy_by_hand(project / "studies/mine", ",rol,spelen,no") / "judgements.csv"
    assert locate(None) == stray
    (project / "judgements.csv").write_text("prep,noun,verb,judgement\nin,krant,staan,no\n")
    for folder in (project, stray.parent):
        monkeypatch.chdir(folder)
        with pytest.raises(mwe.InputError, match=r"Move the rows of .*mine"):
            locate(None)

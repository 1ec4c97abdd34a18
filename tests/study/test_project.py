import pytest
from click.testing import CliRunner

import mwe_helpers as mwe
from mwe_helpers import cli
from mwe_helpers.study.project import locate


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

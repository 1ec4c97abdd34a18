import zipfile

import nltk
import pytest

from mwe_helpers import InputError
from mwe_helpers.corpus import default


def zipped(home):
    (home / "corpora").mkdir(parents=True)
    with zipfile.ZipFile(home / "corpora" / "made-up.zip", "w") as archive:
        archive.writestr("made-up/words", "kaak")


def test_a_zipped_corpus_is_found_in_the_home_folder(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    zipped(tmp_path / "nltk_data")
    monkeypatch.setattr(nltk, "download", None)
    assert (default.nltk_folder("made-up") / "words").read_text() == "kaak"


def test_a_missing_corpus_is_downloaded(monkeypatch):
    monkeypatch.setattr(nltk, "download", lambda name, download_dir, quiet: zipped(download_dir))
    assert (default.nltk_folder("made-up") / "words").read_text() == "kaak"


def test_a_failed_download_says_where_the_corpus_goes(monkeypatch):
    monkeypatch.setattr(nltk, "download", lambda name, download_dir, quiet: False)
    with pytest.raises(InputError, match="~/nltk_data"):
        default.nltk_folder("made-up")

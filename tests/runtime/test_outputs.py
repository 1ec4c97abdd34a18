import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from mwe_helpers.runtime import outputs
from mwe_helpers.runtime.errors import InputError


def write(file, text, **settings):
    with outputs.writing(file, **settings) as draft:
        draft.write_text(text)
    return file


def test_our_own_file_is_replaced_even_in_a_moved_folder(tmp_path):
    write(tmp_path / "a" / "out.csv", "first")
    file = shutil.move(tmp_path / "a", tmp_path / "b") / "out.csv"
    outputs.check(file)
    assert write(file, "second").read_text() == "second"


def test_a_file_edited_during_the_work_is_kept_and_so_is_the_work(tmp_path):
    file = write(tmp_path / "out.cupt.gz", "first")
    with pytest.raises(InputError, match=r"out-2\.cupt\.gz"), outputs.writing(file) as draft:
        draft.write_text("second")
        file.write_text("edited")
    assert file.read_text() == "edited"
    assert (tmp_path / "out-2.cupt.gz").read_text() == "second"


def test_an_input_is_kept_under_any_name(tmp_path):
    file = write(tmp_path / "out.csv", "first")
    (link := tmp_path / "link.csv").symlink_to(file)
    with pytest.raises(InputError, match="one of the inputs"):
        outputs.check(file, [link])
    outputs.remove(file, [link])
    assert file.read_text() == "first"


def test_only_an_untouched_file_is_removed(tmp_path):
    ours, edited = write(tmp_path / "a.csv", "a"), write(tmp_path / "b.csv", "b")
    edited.write_text("a")
    outputs.remove(ours)
    outputs.remove(edited)
    assert list(tmp_path.glob("*.csv")) == [edited]


def test_writers_at_once_do_not_take_each_other_for_the_user(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: write(tmp_path / "out.csv", str(number)), range(24)))
    outputs.check(tmp_path / "out.csv")
    assert len(list(tmp_path.glob("*.csv"))) == 1

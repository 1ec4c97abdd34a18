import nbformat
import papermill
import pytest
from made_up import KRANT, write

pytestmark = pytest.mark.slow
START = """from mwe_helpers.notebook import needs, start
corpus, out = "made-up.conllu", "results"
study, save = start(globals())"""


def run(folder, *cells):
    write(folder, KRANT)
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [START, *cells])))
    done = papermill.execute_notebook(
        book, folder / "out.ipynb", cwd=folder, kernel_name="python3", language="python"
    )
    return [
        "".join(output.get("text") or output["data"]["text/markdown"] for output in cell.outputs)
        for cell in done.cells[1:]
    ]


def test_what_depends_on_a_skipped_cell_is_skipped_too(tmp_path):
    shown = run(
        tmp_path,
        "table, item = 'stale', 'mine'",
        "kept = 1\nneeds(False, 'No labels.')\ntable = [item for item in 'ab']",
        "print('before')\nsize = len(table)\nprint('after')",
        "print(size)",
        "needs(True, 'Unseen.')\nprint(kept, item)",
    )
    assert shown == ["", "*Skipped.* No labels.", "before\n", "", "1 mine\n"]


def test_a_misspelt_name_is_still_an_error(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="tabel"):
        run(tmp_path, "needs(False)\ntable = 1", "print(tabel)")

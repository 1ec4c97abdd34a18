"""Notebook 11 in JupyterLab, in a real Chromium. Screenshots are left in pytest's tmp_path."""

import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pandas as pd
import pytest
from made_up import KRANT, ROL, write

from mwe_helpers.reference import judgements
from mwe_helpers.workbook import notebooks

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]
MARKUP = "<img>&amp;$x$"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture
def page():
    names = [os.environ.get("MWE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on the PATH. Install it, or name it in MWE_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1500, "height": 1100})
        page.set_default_timeout(90_000)
        yield page
        browser.close()


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The address of a JupyterLab started as `make lab` does, with tmp_path as the project."""
    monkeypatch.delenv("MWE_JUDGEMENTS")
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))
    (tmp_path / "notebooks").mkdir()
    own = tmp_path / "jupyter/lab/user-settings/@jupyterlab/apputils-extension"
    own.mkdir(parents=True)
    (own / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    command = [sys.executable, "-m", "jupyterlab", "notebooks", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser", "--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command += ["--LabApp.extension_manager=readonly"]
    log = tmp_path / "server.log"
    with log.open("w") as stream:
        server = subprocess.Popen(command, cwd=tmp_path, stdout=stream, stderr=stream)
    try:
        deadline = time.monotonic() + 90
        while "is running at" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        found = json.loads(next((tmp_path / "jupyter").glob("jpserver-*.json")).read_text())
        yield f"http://127.0.0.1:{found['port']}/lab/tree/11.ipynb?token={found['token']}"
    finally:
        server.terminate()
        server.wait(60)


def run_all(page, lab, folder, parameters):
    book = nbformat.read(next(book for book in notebooks() if book.name.startswith("11")), 4)
    cell = next(cell for cell in book.cells if "parameters" in cell.metadata.get("tags", []))
    cell.source += "".join(f"\n{name} = {value!r}" for name, value in parameters.items())
    nbformat.write(book, folder / "notebooks" / "11.ipynb")
    page.goto(lab)
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")


def test_a_linguist_explores_and_reviews(page, lab, tmp_path):
    from playwright.sync_api import expect

    sentences = [KRANT] * 10 + [KRANT.replace("de//", "die//"), ROL, ROL]
    corpus = write(tmp_path, *sentences, KRANT.replace("krant", MARKUP))
    (tmp_path / "list.txt").write_text("een rol spelen\n")
    settings = {"corpus": str(corpus), "lexicon": str(tmp_path / "list.txt"), "min_freq": 1}
    run_all(page, lab, tmp_path, settings)
    expect(page.locator(".jp-OutputArea-child").last).to_contain_text("lexicon holds 1 of")
    expect(page.locator(".mwe-explorer")).to_have_count(3)
    explorer, _, review = page.locator(".mwe-explorer").all()

    search = explorer.get_by_placeholder("Search")
    search.press_sequentially("sta kr")
    expect(explorer.locator(".mwe-list button")).to_have_text(["in de krant staan"])
    lines = explorer.locator(".mwe-lines tr")
    expect(lines).to_have_count(8)
    expect(lines.first.locator("mark")).to_have_text(["staat", "in", "de", "krant"])
    explorer.screenshot(path=tmp_path / "entry.png")
    explorer.get_by_role("button", name="next").click()
    expect(lines).to_have_count(3)
    explorer.get_by_role("button", name="die", exact=True).click()
    expect(lines).to_contain_text(["Het staat in die krant."])
    expect(lines).to_have_count(1)

    explorer.get_by_role("button", name="verb staan").click()
    expect(explorer.locator(".mwe-sketch")).to_contain_text("krant")
    explorer.screenshot(path=tmp_path / "sketch.png")
    explorer.locator(".mwe-sketch").get_by_role("button", name="<img>").click()
    expect(lines).to_contain_text([MARKUP])
    expect(page.locator(".mwe img, .mwe mjx-container")).to_have_count(0)

    file, title = tmp_path / "judgements.csv", review.locator(".mwe-title")
    review.get_by_label("Show").select_option("to review, listed")
    expect(review.locator(".mwe-list button")).to_have_text(["een rol spelen"])
    review.get_by_label("Note").press_sequentially("add a doubt")  # not Lab's a and dd shortcuts
    review.get_by_role("button", name="no", exact=True).click()
    expect(review.get_by_role("status")).to_contain_text("Saved")
    assert judgements.read(file) == {"v_np||rol|spelen": ("no", "add a doubt")}

    review.get_by_label("Show").select_option("to review")
    expect(review.locator(".mwe-list button")).to_have_count(2)
    first, second = review.locator(".mwe-list button").all_inner_texts()
    expect(title).to_have_text(first)
    review.screenshot(path=tmp_path / "review.png")
    review.get_by_role("button", name="yes", exact=True).dblclick(delay=150)
    expect(title).to_have_text(second)
    assert len(judgements.read(file)) == 2

    (tmp_path / "~$judgements.csv").touch()
    review.get_by_label("Note").fill("kept")
    review.get_by_role("button", name="unsure").click()
    expect(review.get_by_role("status")).to_contain_text("Not saved")
    expect(review.get_by_label("Note")).to_have_value("kept")

    # The next command, from the project's folder, finds what was judged in notebooks/.
    command = [sys.executable, "-m", "mwe_helpers", "identify", corpus, "--min-freq=1"]
    subprocess.run([*command, "--lexicon=list.txt", "--out=out.csv"], cwd=tmp_path, check=True)
    labels = pd.read_csv(tmp_path / "out.csv", index_col="form")["in_lexicon"]
    assert labels.to_dict() == {"een rol spelen": False, first: True, second: False}


def test_a_note_is_saved_however_the_user_moves_on(page, lab, tmp_path):
    from playwright.sync_api import expect

    corpus = write(tmp_path, *[KRANT] * 10, ROL)
    run_all(page, lab, tmp_path, {"corpus": str(corpus), "lexicon": "none", "min_freq": 1})
    expect(page.locator(".jp-OutputArea-child").last).to_contain_text("reviewed lexicon holds")
    explorer = page.locator(".mwe-explorer").first
    note, title = explorer.get_by_label("Note"), explorer.locator(".mwe-title")
    entries = explorer.locator(".mwe-list")

    def wait_until_stored(*expected):
        deadline = time.monotonic() + 30
        while expected not in judgements.read(tmp_path / "judgements.csv").values():
            assert time.monotonic() < deadline, expected
            page.wait_for_timeout(100)

    explorer.get_by_placeholder("Search").fill("krant")
    expect(entries.get_by_role("button")).to_have_count(1)
    expect(title).to_have_text("in de krant staan")
    note.fill("before paging")
    explorer.get_by_role("button", name="next").click(delay=300)
    expect(explorer.locator(".mwe-lines tr")).to_have_count(2)
    wait_until_stored("", "before paging")

    note.fill("before a search")
    explorer.get_by_placeholder("Search").fill("")
    expect(entries.get_by_role("button")).to_have_count(2)
    wait_until_stored("", "before a search")

    entries.get_by_role("button", name="een rol spelen").click()
    expect(title).to_have_text("een rol spelen")
    note.fill("before another entry")
    entries.get_by_role("button", name="in de krant staan").click(delay=300)
    expect(note).to_have_value("before a search")
    wait_until_stored("", "before another entry")

    note.fill("before a verdict")
    explorer.get_by_role("button", name="no", exact=True).click(delay=300)
    expect(explorer.get_by_role("button", name="withdraw")).to_be_visible()
    wait_until_stored("no", "before a verdict")
    note.fill("during a pause")
    wait_until_stored("no", "during a pause")
    note.fill("on Enter")
    note.press("Enter")
    expect(explorer.get_by_role("status")).to_contain_text("Saved the note")
    wait_until_stored("no", "on Enter")

"""The HTML pages of a results folder. They load nothing from the network."""

import json
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import jinja2
import nbformat

SHOWN = ["form", "frame", "freq", "score", "in_lexicon", "determiners", "examples"]
MAX_ENTRIES = 20_000  # beyond this a browser struggles; the files hold them all


def write_notebook(book: nbformat.NotebookNode, file: Path) -> None:
    from nbconvert import HTMLExporter

    # Formulas are written in Unicode, so the page can do without MathJax and the other scripts.
    template = """{% extends "lab/index.html.j2" %}
        {% block html_head_js %}{% endblock %}{% block jupyter_widgets %}{% endblock %}
        {% block html_head_js_mathjax %}{% endblock %}
        {% block html_head_js_mermaidjs %}{% endblock %}"""
    exporter = HTMLExporter(
        raw_template=template, exclude_input_prompt=True, exclude_output_prompt=True
    )
    exporter.log.setLevel("ERROR")
    page, _ = exporter.from_notebook_node(book, {"metadata": {"name": title(book)}})
    file.write_text(re.sub(r'(<a href="\d\d_\w+)\.ipynb"', r'\1.html"', page), "utf-8")


def title(book: nbformat.NotebookNode) -> str:
    texts = (cell.source for cell in book.cells if cell.cell_type == "markdown")
    return next(texts, "").partition("\n")[0].lstrip("# ")


def _first_entries(lexicon: Path) -> tuple[list[dict[str, Any]], int]:
    """Those that are shown, and how many there are. Decoding all would take gigabytes."""
    data = lexicon.read_bytes()
    # Within a text the quotation marks would be escaped.
    starts = [found.start() for found in re.finditer(rb'\{\s*"pattern":', data)]
    if len(starts) > MAX_ENTRIES:
        data = data[: data.rindex(b",", 0, starts[MAX_ENTRIES])] + b"]"
    return json.loads(data), len(starts)


def index(out: Path, record: dict[str, Any]) -> str:
    """The front page. Results from other inputs or settings are set apart, under their own."""
    runs = [
        run | {"name": name, "same": run["study"] == record["study"]}
        for name, run in record["notebooks"].items()
    ]
    current = [run for run in runs if run["same"]]
    files = [path for run in current for path in run["files"]]
    entries, total = _first_entries(out / "mwes.json") if "mwes.json" in files else ([], 0)
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    templates.tests["like"] = fnmatchcase
    return templates.get_template("index.html.j2").render(
        parameters=record["parameters"],
        notebooks=current,
        others=[run for run in runs if not run["same"]] + record["kept"],
        files=files,
        total=total,
        rows=[[entry[name] for name in SHOWN] for entry in entries],
    )

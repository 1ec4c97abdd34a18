"""The HTML pages of a results folder. They load nothing from the network."""

import json
import re
from pathlib import Path
from typing import Any

import jinja2
import nbformat

from ..runtime import cache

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
    page, _ = exporter.from_notebook_node(book, {"metadata": {"name": _title(book)}})
    file.write_text(re.sub(r'(<a href="\d\d_\w+)\.ipynb"', r'\1.html"', page), "utf-8")


def _title(book: nbformat.NotebookNode) -> str:
    return book.cells[0].source.partition("\n")[0].lstrip("# ")


def _first_entries(lexicon: Path) -> tuple[list[dict[str, Any]], int]:
    """Those that are shown, and how many there are. Decoding all would take gigabytes."""
    data = lexicon.read_bytes() if lexicon.exists() else b"[]"
    # Within a text the quotation marks would be escaped.
    starts = [found.start() for found in re.finditer(rb'\{\s*"pattern":', data)]
    if len(starts) > MAX_ENTRIES:
        data = data[: data.rindex(b",", 0, starts[MAX_ENTRIES])] + b"]"
    return json.loads(data), len(starts)


def write_index(out: Path, record: dict[str, Any]) -> Path:
    entries, total = _first_entries(out / "mwes.json")
    notebooks = [
        {
            "name": name,
            "title": _title(nbformat.read(file, 4)),
            "outdated": run["parameters"] != record["parameters"],
            "figures": [
                path.removesuffix(".png") for path in run["files"] if path.endswith(".png")
            ],
            "tables": [path.removesuffix(".tex") for path in run["files"] if path.endswith(".tex")],
        }
        for name, run in record["notebooks"].items()
        if (file := out / "notebooks" / f"{name}.ipynb").exists()
    ]
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    page = templates.get_template("index.html.j2").render(
        parameters=record["parameters"],
        notebooks=notebooks,
        reviewed=(out / "reviewed.csv").exists(),
        total=total,
        rows=[[entry[name] for name in SHOWN] for entry in entries],
    )
    with cache.atomic(out / "index.html") as draft:
        draft.write_text(page, "utf-8")
    return out / "index.html"

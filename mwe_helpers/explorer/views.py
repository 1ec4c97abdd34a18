"""The explorer's pages as HTML: `live` with buttons, or else for reading without a kernel."""

from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import jinja2
import polars as pl

from ..patterns import concordance
from .catalogue import Catalogue, profile, readable_first

LISTED, LINES = 20, 8  # on a page
STYLE = f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "templates"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"count": "{:,}".format, "file_name": lambda file: PurePath(file).name}


@dataclass(frozen=True)
class Entry:
    """An expression's page. Its concordance may have `only` the lines with a (trait, value)."""

    candidate: int
    only: tuple[str, ...] = ()
    in_corpus_order: bool = False
    start: int = 0


@dataclass(frozen=True)
class Sketch:
    """A verb's or noun's page; with a `prep`, just that table, in full."""

    role: str
    lemma: str
    prep: str | None = None


def render(template: str, **values: Any) -> str:
    html = _templates.get_template(f"{template}.html.j2").render(**values)
    return f'<div class="mwe mathjax_ignore tex2jax_ignore">{html}</div>'


def listing(
    catalogue: Catalogue, found: pl.DataFrame, search: str, start: int, chosen: int, live: bool
) -> str:
    rows = found.slice(start, LISTED).to_dicts()
    paging = {"start": start, "size": LISTED, "total": len(found)}
    words = catalogue.words(search)
    return render("listing", rows=rows, words=words, chosen=chosen, live=live, **paging)


def heading(catalogue: Catalogue, candidate: int, live: bool) -> str:
    entry, judgement = catalogue.entry(candidate), catalogue.judgement(candidate)
    return render("heading", candidate=candidate, entry=entry, judgement=judgement, live=live)


def entry(catalogue: Catalogue, page: Entry, live: bool) -> str:
    occurrences = catalogue.index.of(page.candidate)
    profiles = {trait: profile(occurrences, trait).to_dicts() for trait in concordance.TRAITS}
    if page.only:
        occurrences = occurrences.filter(pl.col(page.only[0]) == page.only[1])
    if not page.in_corpus_order:
        occurrences = readable_first(occurrences)
    lines = concordance.lines(catalogue.study.text, occurrences.slice(page.start, LINES))
    return render(
        "entry",
        page=page,
        entry=catalogue.entry(page.candidate),
        profiles=profiles,
        lines=lines.to_dicts(),
        size=LINES,
        total=len(occurrences),
        translations=catalogue.translations(page.candidate).to_dicts(),
        evidence=catalogue.evidence(page.candidate),
        live=live,
    )


def sketch(catalogue: Catalogue, page: Sketch, live: bool) -> str:
    tables = catalogue.sketch(page.role, page.lemma)
    most = 8 if page.prep is None else 500
    groups = [
        {"prep": table["prep"][0], "total": len(table), "rows": table.head(most).to_dicts()}
        for table in tables
        if page.prep in (None, table["prep"][0])
    ]
    return render("sketch", page=page, groups=groups, total=sum(map(len, tables)), live=live)

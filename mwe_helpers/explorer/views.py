"""The explorer's pages as HTML: `live` with buttons, or else for reading without a kernel."""

from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import jinja2
import pandas as pd
import polars as pl

from ..features.entries import EXAMPLE_LENGTH
from ..patterns import PATTERNS, concordance
from .catalogue import Catalogue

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
    """A word's page; with `only` a (pattern, marker), just that table, in full."""

    role: str
    lemma: str
    only: tuple[str, ...] = ()


def render(template: str, **values: Any) -> str:
    html = _templates.get_template(f"{template}.html.j2").render(**values)
    return f'<div class="mwe mathjax_ignore tex2jax_ignore">{html}</div>'


def listing(
    catalogue: Catalogue, found: pd.Index, search: str, start: int, chosen: int, live: bool
) -> str:
    rows = catalogue.table.take(found[start : start + LISTED]).to_dict("records")
    paging = {"start": start, "size": LISTED, "total": len(found)}
    words = catalogue.words(search)
    return render("listing", rows=rows, words=words, chosen=chosen, live=live, **paging)


def heading(catalogue: Catalogue, candidate: int, live: bool) -> str:
    entry, judgement = catalogue.entry(candidate), catalogue.judgement(candidate)
    values = {"entry": entry, "judgement": judgement, "roles": catalogue.roles(candidate)}
    return render("heading", candidate=candidate, live=live, **values)


def profile(occurrences: pl.DataFrame, trait: str) -> list[dict[str, Any]]:
    """Each `value` of a trait with its `count` and `share`, commonest first."""
    counts = occurrences.group_by(value=trait).agg(count=pl.len().cast(pl.Int64))
    shares = counts.with_columns(share=pl.col("count") / pl.sum("count"))
    return shares.sort(-pl.col("count"), "value").to_dicts()


def _traits(entry: dict[str, Any]) -> list[str]:
    """Those that the candidate can have: no number without a noun, no voice without a verb."""
    needs = {"object": entry["verb"], "voice": entry["verb"]}
    return [trait for trait in concordance.TRAITS if needs.get(trait, entry["noun"])]


def entry(catalogue: Catalogue, page: Entry, live: bool) -> str:
    entry, occurrences = catalogue.entry(page.candidate), catalogue.index.of(page.candidate)
    profiles = {trait: profile(occurrences, trait) for trait in _traits(entry)}
    if page.only:
        occurrences = occurrences.filter(pl.col(page.only[0]) == page.only[1])
    if not page.in_corpus_order:
        misfit = (pl.col("sentence_length") - EXAMPLE_LENGTH).abs()
        occurrences = occurrences.sort(misfit, maintain_order=True)
    lines = concordance.lines(catalogue.study.text, occurrences.slice(page.start, LINES))
    return render(
        "entry",
        page=page,
        entry=entry,
        roles=catalogue.roles(page.candidate),
        profiles=profiles,
        lines=lines.to_dicts(),
        size=LINES,
        total=len(occurrences),
        translations=catalogue.translations(page.candidate).fillna("").to_dict("records"),
        evidence=catalogue.evidence(page.candidate),
        live=live,
    )


def sketch(catalogue: Catalogue, page: Sketch, live: bool) -> str:
    tables = catalogue.sketch(page.role, page.lemma)
    groups = []
    for table in tables:
        pattern, marker = table["pattern"].iloc[0], table["marker"].iloc[0]
        if page.only in ((), (pattern, marker)):
            rows = table.head(500 if page.only else 8).to_dict("records")
            groups.append((PATTERNS[pattern], marker, rows, len(table)))
    return render("sketch", page=page, groups=groups, total=sum(map(len, tables)), live=live)

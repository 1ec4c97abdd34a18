"""Read the lexicon whose expressions are to be marked."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from ..languages import Language
from ..languages.grammar import load as load_grammar
from ..reference import lists
from ..reference.judgements import VERDICTS
from ..runtime.errors import InputError
from .entries import Entry, Part, from_key, from_text

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

CATEGORIES = ("VID", "LVC.full", "LVC.cause", "IRV", "VPC.full", "VPC.semi", "IAV", "MVC")
OF_CLASS = {"idiom": "VID", "light verb": "LVC.full"}
LIKELY = 0.5  # a classifier's score
TOP_RANKS = 0.1  # the share that counts of candidates which were only ranked


def read(path: Path, language: Language, min_score: float | None = None) -> pl.DataFrame:
    """A row for each `Part` of each `entry`, with its `expression` and `category`."""
    grammar = load_grammar(language.code)
    table = lists.rows(path, grammar, "score", "scored_by", "in_lexicon", "judgement")
    if table.empty:
        raise InputError(f"{path} has no rows below its header.")
    table = _likely(table, path, min_score)
    entries, unread = [], []
    for number, cells in zip(table.index, table.to_dict("records"), strict=True):
        row = {str(name): cell for name, cell in cells.items()}
        if "verb" in row:
            found = [from_key(row, grammar, language, f"{path}, row {number}")]
        else:
            found = list(from_text(row, grammar, language))
        stated = _stated_category(row.get("class", ""))
        entries += [entry._replace(category=stated or entry.category) for entry in found]
        unread += [] if found else [row.get("expression") or row.get("canonical_form", "")]
    if len(table) and not entries:
        raise InputError(f"{path} has no verbal expression, in the language '{language.code}'.")
    lists.report(path, "entries are no verbal expressions, and mark nothing", unread)
    unknown = [name for name in table.get("class", ()) if name and not _stated_category(name)]
    lists.report(path, "classes are no PARSEME categories, and are left out", unknown)
    return _table(entries)


def read_ducame(path: Path, language: Language) -> pl.DataFrame:
    """The same for DUCAME, which is regular enough to need neither pandas nor a dictionary."""
    grammar = replace(load_grammar(language.code), infinitive_probes="")
    forms = pl.read_csv(path, separator="\t", quote_char=None, glob=False)["Canonical_Form"]
    rows = ({"canonical_form": form.strip()} for form in forms.drop_nulls())
    return _table([entry for row in rows for entry in from_text(row, grammar, language)])


def _table(entries: list[Entry]) -> pl.DataFrame:
    rows = [
        (number, entry.expression, entry.category, *part)
        for number, entry in enumerate(entries)
        for part in entry.parts
    ]
    types = [pl.UInt32, *[pl.String] * 4, *[pl.Boolean] * 4]
    names = ["entry", "expression", "category", *Part._fields]
    return pl.DataFrame(rows, schema=dict(zip(names, types, strict=True)), orient="row")


def _likely(table: pd.DataFrame, path: Path, min_score: float | None) -> pd.DataFrame:
    """`mwe identify` writes every candidate, and most of them are no expressions."""
    import pandas as pd

    if "judgement" in table:
        table = table[table["judgement"].str.lower().map(VERDICTS) != "no"]
    if min_score is None and not {"score", "in_lexicon"} <= set(table):
        return table
    if "score" not in table:
        raise InputError(f"{path} has no column 'score' for --min-score to look at.")
    written = table["score"].str.replace(",", ".")
    score = pd.to_numeric(written.replace("", "inf"), errors="coerce")  # a row added by hand counts
    if score.isna().any():
        raise InputError(f"{path}, row {score.isna().idxmax()}: the score is not a number.")
    if min_score is None:
        ranked = table.reindex(columns=["scored_by"])["scored_by"].astype(str).str.contains("rank")
        top = score[ranked].rank(ascending=False, method="min") <= 1 + TOP_RANKS * ranked.sum()
        kept = top.reindex(table.index, fill_value=True) & (score >= LIKELY)
        kept |= table["in_lexicon"].str.lower().isin(["true", "1", "waar", "wahr", "vrai"])
    else:
        kept = score >= min_score
    log.info("%s: using %d of its %d rows (see --min-score)", path, kept.sum(), len(table))
    return table[kept]


def _stated_category(cell: str) -> str:
    named = [name for name in CATEGORIES if cell.lower() in (name.lower(), name[:3].lower())]
    return named[0] if named else OF_CLASS.get(lists.stated_class(cell) or "", "")

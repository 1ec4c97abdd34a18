"""The one reader of lexicons: DUCAME, a user's list, or the output of `mwe identify`."""

import logging
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from .. import languages
from ..languages import grammar as grammars
from ..languages.grammar import Grammar
from ..patterns import keys
from ..patterns.expressions import PART, Part
from ..runtime import cache
from ..runtime.errors import InputError, missing_extra
from . import categories, markup, parts, readings

# `mwe annotate` does without pandas once DUCAME is in the cache.
if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

SCHEMA: dict[str, Any] = {
    **dict.fromkeys(["entry", "source", "words", "lexicon_class", *keys.KEY, "lemma"], pl.String),
    "inflects": pl.Boolean,
    "modifiers": pl.String,
    "other_parts": pl.Int64,
}
# What is needed to find an entry in running text. See `parts.Wording`.
WORDING: dict[str, Any] = {"category": pl.String, "parts": pl.List(PART), "reserve": pl.Boolean}


def load(lexicon: str | Path | None = None, language: str = "nl") -> pd.DataFrame:
    """The entries of a lexicon, with a row for each `key` that an entry stands for.

    `lexicon` is a list, a CUPT file, "none", or None for the language's default: DUCAME for Dutch.
    An entry that stands for no key, such as a proverb, has one row with no `pattern`.
    """
    table = pl.DataFrame(schema=SCHEMA)
    if lexicon is not None and is_cupt(lexicon):
        from . import annotated

        table = annotated.read(Path(lexicon).expanduser(), language)
    elif lexicon not in (None, "none", "ducame"):
        path = Path(str(lexicon)).expanduser()
        table = read(path, language)
        report_unread(table, "pattern", path, language, "expression of a verb with a noun")
    elif lexicon != "none" and languages.load(language).code == "nl":
        if found := ducame_path():
            table = ducame(found)
        else:
            log.warning(missing_extra("No labels: the lexicon DUCAME is not installed", "ducame"))
    has_key = pl.col("pattern").is_not_null()
    table = table.filter(has_key | ~has_key.any().over("source")).select(*SCHEMA)
    key = pl.concat_str("pattern", "marker", "lemma", "head", separator=keys.SEPARATOR)
    named = keys.named(table.unique(maintain_order=True)).with_columns(key=key)
    return named.drop("lemmas").to_pandas()


def is_cupt(lexicon: str | Path) -> bool:
    return str(lexicon).lower().endswith((".cupt", ".cupt.gz"))


def ducame_path() -> Path | None:
    """Where mwe-query keeps DUCAME, found without importing the package."""
    spec = find_spec("mwe_query")
    if spec is None or spec.origin is None:
        return None
    path = Path(spec.origin).parent / "mwelexicon" / "DUCAME_4.05.txt"
    return path if path.exists() else None


def ducame(path: Path) -> pl.DataFrame:
    return cache.table(cache.path("lexicon", __name__, path.read_bytes()), lambda: read(path, "nl"))


def read(
    path: Path, language: str, likely: bool = False, min_score: float | None = None
) -> pl.DataFrame:
    """A row for each key of each entry, and for each wording that is sought without a key.

    If `likely`, a table of scored candidates gives just those that score well.
    """
    from . import rows

    grammar = grammars.load(language)
    table = rows.read(path, grammar)
    table = rows.likely(table, path, min_score) if likely else table
    entries, unknown = [], []
    for number, row in zip(table.index, table.to_dict("records"), strict=True):
        cells = {str(name): cell for name, cell in row.items()}
        stated = categories.stated(cells.get("class", ""))
        unknown += [cells["class"]] if cells.get("class") and not stated else []
        entries += [entry | stated for entry in _entry(cells, grammar, f"{path}, row {number}")]
    _report(path, "classes are not known, and are left out", unknown)
    return pl.DataFrame(entries, schema=SCHEMA | WORDING)


def report_unread(entries: pl.DataFrame, column: str, path: Path, language: str, kind: str) -> None:
    """Name the entries that have nothing in this column. If that is all of them, refuse."""
    unread = entries.filter(pl.col(column).is_null().all().over("source"))["source"].to_list()
    if unread and len(unread) == len(entries):
        raise InputError(
            f"{path} has no {kind} that can be read in the language '{language}'; its first entry "
            f"is {unread[0]!r:.60}. Check --language, or give the columns prep, noun and verb."
        )
    _report(path, f"entries are no {kind}, and are left out", unread)


def _report(path: Path, problem: str, cases: list[str]) -> None:
    if distinct := list(dict.fromkeys(cases)):
        log.warning("%s: these %s (%d): %.200s", path, problem, len(distinct), "; ".join(distinct))


def _entry(row: dict[str, str], grammar: Grammar, place: str) -> Iterator[dict[str, Any]]:
    canonical = "canonical_form" in row
    source = row.get("canonical_form") or row.get("expression")
    if not source or keys.SEPARATOR in row.get("key", ""):
        reading = readings.of_cells(row, grammar, place)
        source = readings.cited(reading, grammar)
        entry: dict[str, Any] = dict.fromkeys(["entry", "source", "words"], source)
        wordings = [parts.of_key(reading, grammar)]
    elif not grammar.verb:
        raise InputError(
            f"{place}: citation forms cannot be read in the language '{grammar.language}'. "
            "Give a table with the columns prep, noun and verb."
        )
    elif source.startswith("# "):
        return
    else:
        words = markup.words(source, grammar)
        entry = _described(words, grammar, canonical) | {"source": source}
        wordings = parts.of_words(words, grammar, canonical)
    for wording in wordings:
        found = wording._asdict() | {"parts": [*map(Part._asdict, wording.parts)] or None}
        yield entry | found | (wording.reading._asdict() if wording.reading else {})


def _described(words: list[markup.Word], grammar: Grammar, canonical: bool) -> dict[str, Any]:
    finite = [word for word in words if word.text in grammar.finite.split()]
    fixed = [word.text for word in words if not (word.slot or word.optional or word in finite)]
    light = any(word.light_verb for word in words)
    # An "iemand zal" only props the entry up.
    propped = words[1:] and words[0].slot and words[1] in finite
    return {
        "entry": " ".join(word.shown for word in words[2 if propped else 0 :]),
        "words": " ".join(fixed),
        "lexicon_class": "light verb" if light else "idiom" if canonical or finite else None,
    }

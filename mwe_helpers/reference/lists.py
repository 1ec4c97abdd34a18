"""Read DUCAME or a user's list into a table with a row per reading of an entry."""

import io
import logging
import re
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from ..languages.grammar import Grammar
from ..languages.grammar import load as load_grammar
from ..runtime import cache
from ..runtime.errors import InputError, missing_extra
from . import chunker, markup
from .readings import Reading, readings

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

SCHEMA: dict[str, Any] = {
    **dict.fromkeys(["entry", "source", "words", "lexicon_class"], pl.String),
    **dict.fromkeys(["pattern", "prep", "noun", "verb", "lemma"], pl.String),
    "inflects": pl.Boolean,
    "modifiers": pl.String,
    "other_parts": pl.Int64,
}
ALIASES = {
    "expression": ["expressions", "mwe", "mwes", "entry", "phrase", "form", "uitdrukking"],
    "prep": [
        "preposition",
        "p",
        "adposition",
        "voorzetsel",
        "vz",
        "präposition",
        "préposition",
        "preposición",
    ],
    "noun": ["zelfstandig naamwoord", "naamwoord", "znw"],
    "verb": ["werkwoord", "ww"],
    "class": ["lexicon_class", "category", "type", "klasse"],
}
BLANKS = ("-", "–", "—", "_", "n/a", "#n/a", "nan", "null", "none")
CLASSES = {"idiom": "idio|vid$", "light verb": "light|support|lvc|svc"}
WRITTEN_BY_IDENTIFY: dict[str, Callable[[io.BytesIO], pl.DataFrame]] = {
    ".parquet": pl.read_parquet,
    ".json": lambda file: pl.read_json(file, infer_schema_length=None),
}


def load(lexicon: str | Path | None = None, language: str = "nl") -> pd.DataFrame:
    """The entries of a lexicon, with a row for each candidate key that an entry stands for.

    `lexicon` is a list, a CUPT file, "none", or None for the language's default: DUCAME for Dutch.
    An entry that stands for no key, such as a proverb, has one row with no `pattern`.
    """
    grammar = load_grammar(language)
    if lexicon is not None and is_cupt(lexicon):
        from . import annotated

        return annotated.read(Path(lexicon), language).select(*SCHEMA).to_pandas()
    if lexicon not in (None, "none", "ducame"):
        return _read(Path(str(lexicon)), grammar, logged=True).to_pandas()
    path = _default(language) if lexicon != "none" else None
    if path is None:
        return pl.DataFrame(schema=SCHEMA).to_pandas()
    target = cache.path("lexicon", __name__, path.read_bytes())
    return cache.table(target, lambda: _read(path, grammar, logged=False)).to_pandas()


def is_cupt(lexicon: str | Path) -> bool:
    return str(lexicon).lower().endswith((".cupt", ".cupt.gz"))


def ducame_path() -> Path | None:
    """Where mwe-query keeps DUCAME, found without importing the package."""
    spec = find_spec("mwe_query")
    if spec is None or spec.origin is None:
        return None
    path = Path(spec.origin).parent / "mwelexicon" / "DUCAME_4.05.txt"
    return path if path.exists() else None


def _default(language: str) -> Path | None:
    if language != "nl":
        return None
    path = ducame_path()
    if path is None:
        log.warning(missing_extra("No labels: the Dutch lexicon DUCAME is not installed", "ducame"))
    return path


def rows(path: Path, grammar: Grammar, *optional: str) -> pd.DataFrame:
    """A list's cells as text: key columns, or else a column of expressions."""
    from ..tables import spreadsheet  # not above: `mwe annotate` does without pandas

    if path.suffix.lower() in WRITTEN_BY_IDENTIFY:
        return _written_by_identify(path)
    table = spreadsheet.read(
        path,
        ["prep", "noun", "verb"],
        ["canonical_form"],
        ["expression"],
        ["noun", "verb"],
        optional=["pattern", "class", *optional],
        aliases=ALIASES,
        bare="expression",
    )
    if "verb" not in table and not grammar.verb:
        raise InputError(
            f"{path}: citation forms cannot be read in the language '{grammar.language}'. "
            "Give a table with the columns prep, noun and verb."
        )
    return table


def _written_by_identify(path: Path) -> pd.DataFrame:
    try:
        table = WRITTEN_BY_IDENTIFY[path.suffix.lower()](io.BytesIO(path.read_bytes()))
        table = table.rename({"lexicon_class": "class"}, strict=False)
        text = table.select(
            "prep", "noun", "verb", "^(class|score|scored_by|in_lexicon|judgement)$"
        )
        return text.cast(pl.String).fill_null("").to_pandas().rename(lambda row: row + 1)
    except pl.exceptions.PolarsError:
        raise InputError(f"{path} is no table with the columns prep, noun and verb.") from None


def _read(path: Path, grammar: Grammar, logged: bool) -> pl.DataFrame:
    table = rows(path, grammar)
    entries = []
    for number, cells in zip(table.index, table.to_dict("records"), strict=True):
        row = {str(name): cell for name, cell in cells.items()}
        if "verb" in row:
            found = from_key(row, grammar, f"{path}, row {number}")
        else:
            found = _from_text(row, grammar)
        stated = stated_class(row.get("class", ""))
        entries += [reading | ({"lexicon_class": stated} if stated else {}) for reading in found]
    if not any("pattern" in row for row in entries):
        raise InputError(
            f"{path} has no expression of a verb with a noun, in the language '{grammar.language}'."
        )
    if logged:
        unread = [row["source"] for row in entries if "pattern" not in row]
        report(path, "entries stand for no verb with a noun, and label nothing", unread)
        unknown = [name for name in table.get("class", ()) if name and not stated_class(name)]
        report(path, "classes are neither 'idiom' nor 'light verb', and are left out", unknown)
    return pl.DataFrame(entries, schema=SCHEMA).unique(maintain_order=True)


def report(path: Path, problem: str, cases: list[str]) -> None:
    if distinct := list(dict.fromkeys(cases)):
        log.warning("%s: these %s (%d): %.200s", path, problem, len(distinct), "; ".join(distinct))


def stated_class(cell: str) -> str | None:
    return next((name for name, start in CLASSES.items() if re.match(start, cell.lower())), None)


def from_key(row: dict[str, str], grammar: Grammar, place: str) -> Iterator[dict[str, Any]]:
    prep, noun, verb = (row.get(name, "").lower() for name in ("prep", "noun", "verb"))
    # R writes an empty cell as NA, which in small letters is a Dutch preposition.
    if prep in BLANKS or (row.get("prep") == "NA" and not row["verb"].isupper()):
        prep = ""
    if not (noun and verb):
        raise InputError(f"{place}: the {'verb' if noun else 'noun'} is missing.")
    if row.get("pattern", "").upper() == "V_PP" and not prep:
        raise InputError(f"{place}: the pattern is V_PP, but the preposition is missing.")
    entry = " ".join(
        filter(None, [verb, prep, noun] if grammar.verb == "first" else [prep, noun, verb])
    )
    prep = grammar.contractions.get(prep, prep)
    reading = Reading("V_PP" if prep else "V_NP", prep, noun, verb.replace("_", ""), noun)
    yield {"entry": entry, "source": entry, "words": entry, **reading._asdict()}


def cited(words: list[markup.Word], grammar: Grammar) -> str:
    """The entry without its markup, and without an "iemand zal" that only props it up."""
    propped = words[1:] and words[0].slot and words[1].text in grammar.finite.split()
    return " ".join(word.shown for word in words[2 if propped else 0 :])


def _from_text(row: dict[str, str], grammar: Grammar) -> Iterator[dict[str, Any]]:
    canonical = "canonical_form" in row
    source = row["canonical_form" if canonical else "expression"]
    if source.startswith("# "):
        return
    words = markup.words(source, grammar)
    finite = [at for at, word in enumerate(words) if word.text in grammar.finite.split()]
    light = any(word.light_verb for word in words)
    fixed = [
        word.text
        for word in words
        if not (word.slot or word.optional or word.text in grammar.finite.split())
    ]
    entry = {
        "entry": cited(words, grammar),
        "source": source,
        "words": " ".join(fixed),
        "lexicon_class": "light verb" if light else "idiom" if canonical or finite else None,
    }
    clause = chunker.clause(words, grammar, canonical)
    found = [reading._asdict() for reading in readings(clause, grammar)] if clause else []
    yield from (entry | reading for reading in found or [{}])

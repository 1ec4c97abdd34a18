"""A table of (prep, noun, verb, freq) in place of a corpus."""

from typing import Any

import pandas as pd
import polars as pl

from ..features.affinity import margins
from ..languages import Language
from ..patterns import KEY
from ..reference import lists
from ..runtime.errors import InputError
from ..tables import cells, is_table, spreadsheet

# `prep` is never optional: under a heading that we did not know, it would be lost unnoticed.
LAYOUTS = (("prep", "noun", "verb", "freq"), ("pp", "verb", "freq"), ("object", "verb", "freq"))
ALIASES = {**lists.ALIASES, "freq": cells.FREQ_HEADINGS}


def read(source: Any, language: Language) -> pl.DataFrame:
    """Every type with its frequency and margins. Rows of one type, and tables, are added up."""
    sources = source if isinstance(source, list | tuple) else [source]
    if not all(map(is_table, sources)):
        raise InputError("Give either tables of counts or a corpus, not both")
    rows = pl.concat(_rows(each) for each in sources).with_columns(
        pl.col("prep").replace(language.preposition_lemmas),
        pl.col("noun", "verb").str.replace_all(r"(\w)_(\w)", "$1$2"),
        pattern=pl.when(pl.col("prep") == "").then(pl.lit("V_NP")).otherwise(pl.lit("V_PP")),
    )
    rows = rows.rename({"prep": "marker", "noun": "dependent", "verb": "head"})
    return margins(rows.group_by(KEY).agg(pl.sum("freq")).filter(pl.col("freq") > 0))


def _rows(source: Any) -> pl.DataFrame:
    if isinstance(source, pd.DataFrame | pl.DataFrame):
        name, table = "The table", _as_text(source)
    else:
        name, table = str(source), spreadsheet.read(source, *LAYOUTS, aliases=ALIASES)
    if "pp" in table:
        parts = table["pp"].str.extract(r"^([^: ]+)[: ]+(.+)").fillna("")
        table = table.assign(prep=parts[0], noun=parts[1].mask(parts[0] == "", table["pp"]))
    elif "object" in table:
        table = table.assign(prep="", noun=table["object"])
    words = table[["prep", "noun", "verb"]]
    # Totals and notes below the table are no candidates.
    joined = words["prep"] + words["noun"] + words["verb"]
    partial = (words["noun"] == "") | (words["verb"] == "")
    note = partial & (table["freq"] == "") & ((words != "").sum(axis=1) == 1)
    skipped = (partial & joined.str.fullmatch(cells.TOTAL)) | note[::-1].cummin()[::-1]
    if (missing := partial & ~skipped).any():
        raise InputError(f"{name}, row {missing.idxmax()}: the noun or the verb is missing")
    words, freq = words[~skipped], cells.counts(table["freq"][~skipped], name)
    if not freq.any():
        raise InputError(f"{name} holds no counts")
    # R writes an empty cell as NA, which in small letters is a Dutch preposition.
    absent = words["prep"].str.lower().isin(lists.BLANKS)
    absent |= (words["prep"] == "NA") & ~words["verb"].str.isupper()
    words = words.assign(prep=words["prep"].mask(absent, ""))
    return pl.from_pandas(words.assign(freq=freq)).with_columns(
        pl.col(pl.String).str.to_lowercase()
    )


def _as_text(frame: pd.DataFrame | pl.DataFrame) -> pd.DataFrame:
    """A DataFrame as `spreadsheet.read` gives a file, with rows numbered from 1."""
    table = frame.to_pandas() if isinstance(frame, pl.DataFrame) else frame
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    headings = [str(heading).strip().lower() for heading in table]
    for layout in LAYOUTS:
        places = [
            next((headings.index(h) for h in (name, *ALIASES.get(name, ())) if h in headings), -1)
            for name in layout
        ]
        if min(places) >= 0:
            chosen = table.iloc[:, places].set_axis(layout, axis=1).astype(object)
            if pd.api.types.is_float_dtype(table.iloc[:, places[-1]]):
                chosen["freq"] = chosen["freq"].map("{:.4f}".format)  # 1.234 is no thousand here
            text = chosen.where(chosen.notna(), "").astype(str).apply(lambda c: c.str.strip())
            return text.set_axis(range(1, len(text) + 1))
    raise InputError(
        f"The table needs the columns prep, noun, verb and freq. Found: {', '.join(headings):.200}"
    )

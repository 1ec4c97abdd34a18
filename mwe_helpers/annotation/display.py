"""Show marks to a reader: as a table, and as highlighted sentences."""

import html

import pandas as pd
import polars as pl

from ..corpus import Corpus, gold
from ..corpus.gold import PLACE
from ..patterns import concordance

# Underlining tells the categories apart where colour does not.
STYLES = {
    "VID": "background:#FBE3B0;border-bottom:2px solid #E69F00",
    "LVC": "background:#CFE8F8;border-bottom:2px dashed #0072B2",
    "other": "background:#E6E6E6;border-bottom:2px dotted #000",
    "literal": "background:#FFF;outline:1px solid #999",
}


def table(corpus: Corpus, marks: pl.DataFrame) -> pd.DataFrame:
    """The marks with their `words`, and their sentence's `text`, `file` and `line`."""
    parts = [
        gold.spelt(part, corpus.shard(part["shard"][0] if len(part) else 0), "form")
        for part in marks.partition_by("shard") or [marks]
    ]
    spelt = pl.concat(parts).with_columns(words=pl.col("forms").list.join(" ")).drop("forms")
    first = ["expression", "category", "words", "text", "idiomatic"]
    return concordance.sentences(corpus, spelt).select(*first, pl.exclude(first)).to_pandas()


def _mark(text: str, category: str, title: str) -> str:
    style = STYLES.get(category.partition(".")[0], STYLES["other"])
    return f'<mark style="color:#000;{style}" title="{html.escape(title)}">{text}</mark>'


def highlighted(corpus: Corpus, marks: pl.DataFrame) -> list[str]:
    """The marks' sentences as HTML, in the marks' order. A mark's last word bears its label."""
    sentences = concordance.words(corpus, marks).partition_by(PLACE, as_dict=True)
    shown = []
    for place, own in marks.partition_by(PLACE, as_dict=True).items():
        words = [html.escape(form) for form in sentences[place]["form"]]
        for mark in own.iter_rows(named=True):
            label = mark["category"] if mark["idiomatic"] else "literal"
            for word in mark["ids"]:
                words[word - 1] = _mark(words[word - 1], label, mark["expression"])
            words[mark["ids"][-1] - 1] += f'<sub style="color:#666"> {html.escape(label)}</sub>'
        text = pl.select(concordance.detokenise(pl.lit(" ".join(words)))).item()
        shown.append(f'<p class="mathjax_ignore tex2jax_ignore" style="line-height:1.8">{text}</p>')
    return shown

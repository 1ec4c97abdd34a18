"""The nouns and verbs of a language's wordnet, read from NLTK's data files.

The Open Multilingual Wordnet puts each language's words on Princeton WordNet 3.0's synsets, so
the fields and hypernyms are Princeton's.
"""

import logging
from pathlib import Path

import pandas as pd
import polars as pl

from .. import languages
from ..corpus import default
from ..runtime import cache
from ..runtime.errors import InputError

CLASSES = {"n": "NOUN", "v": "VERB"}


def _synsets(folder: Path) -> pl.DataFrame:
    """From lines of: offset, field, class, word count in hex, words and pointers | gloss."""
    fields = dict(line.split()[:2] for line in (folder / "lexnames").read_text().splitlines())
    rows = []
    for name in ("data.noun", "data.verb"):
        for line in (folder / name).read_text("utf-8").splitlines():
            if not line.startswith(" "):  # the licence is indented
                offset, field, kind, count, *rest = line.partition(" | ")[0].split()
                end = 2 * int(count, 16)
                above = [f"{rest[at + 1]}-{kind}" for at, sign in enumerate(rest) if sign == "@"]
                rows.append((f"{offset}-{kind}", CLASSES[kind], fields[field], above, rest[:end:2]))
    texts = dict.fromkeys(["synset", "word_class", "field"], pl.String)
    lists = dict.fromkeys(["hypernyms", "lemma"], pl.List(pl.String))
    return pl.DataFrame(rows, {**texts, **lists}, orient="row")


def _read(princeton: Path, other: Path | None) -> pl.DataFrame:
    synsets = _synsets(princeton)
    if other is None:
        table = synsets.explode("lemma")
    else:
        lines = (line.split("\t") for line in other.read_text("utf-8").splitlines())
        pairs = [(row[0], row[2]) for row in lines if len(row) == 3 and row[1].endswith("lemma")]
        words = pl.DataFrame(pairs, ["synset", "lemma"], orient="row")
        table = synsets.drop("lemma").join(words, on="synset")
    spelt = table.with_columns(pl.col("lemma").str.replace_all("_", " "))
    return spelt.unique(["lemma", "synset"]).sort("lemma", "synset")


def senses(language: str) -> pl.DataFrame | None:
    """A row for each sense: `lemma`, `word_class`, `synset`, `field` and direct `hypernyms`.

    None if the language has no wordnet, or NLTK's data cannot be had.
    """
    name = languages.load(language).wordnet
    if not name:
        return None
    try:
        princeton = default.nltk_folder("wordnet")
        other = None if name == "princeton" else default.nltk_folder("omw-1.4") / name
    except InputError as error:
        logging.getLogger(__name__).warning(
            "The measures that need WordNet are left out: %s", error
        )
        return None
    target = cache.path("wordnet", __name__, princeton, other)
    return cache.table(target, lambda: _read(princeton, other))


def synonyms(senses: pl.DataFrame, word_class: str) -> pl.DataFrame:
    """Each `word` with each `substitute` that shares a synset with it."""
    words = senses.filter(word_class=word_class).select("synset", word="lemma")
    pairs = words.join(words.rename({"word": "substitute"}), on="synset").drop("synset")
    return pairs.filter(pl.col("word") != pl.col("substitute")).unique().sort(pl.all())


def is_kind_of(senses: pl.DataFrame, verbs: pd.Series, others: pd.Series) -> pd.Series:
    """Whether each verb is a synonym or a direct hyponym of the other, in any of their senses.

    Missing where the wordnet lacks either.
    """
    known = senses.filter(word_class="VERB").to_pandas()
    own = known.groupby("lemma")["synset"].agg(set)
    above = known.explode("hypernyms").dropna().groupby("lemma")["hypernyms"].agg(set)
    kinds = [
        bool((own[verb] | above.get(verb, set())) & own[other])
        if verb in own and other in own
        else None
        for verb, other in zip(verbs, others, strict=True)
    ]
    return pd.Series(kinds, verbs.index, "boolean")

"""Parse plain text with spaCy into the token table."""

import threading
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from typing import TYPE_CHECKING, Any

import polars as pl

from ..languages import Language
from ..runtime.errors import InputError, import_extra
from . import capitals, lemmas, notation, relations, tokens
from .files import Shard
from .passages import passages

if TYPE_CHECKING:
    from spacy.tokens import Doc

_parser = threading.Lock()  # a cluster's worker may have threads, and they share one pipeline


def parser_version(language: Language) -> list[str]:
    if not language.spacy_model:
        raise InputError(f"No parser is set up for {language.code!r}. Give the corpus as CoNLL-U")
    try:
        return [metadata.version(name) for name in ("spacy", language.spacy_model)]
    except metadata.PackageNotFoundError:
        raise InputError(
            "Plain text needs spaCy and its model. In a clone of the workbook, run: "
            f'pip install ".[text]" && python -m spacy download {language.spacy_model}'
        ) from None


@cache
def pipeline(language: Language) -> Any:
    nlp = import_extra("spacy", "text").load(language.spacy_model, exclude=["ner"])
    glued = {f"{word}." for word in language.not_abbreviations}
    nlp.tokenizer.rules = {
        text: rule for text, rule in nlp.tokenizer.rules.items() if text not in glued
    }
    return nlp


def read(shard: Shard, language: Language) -> pl.DataFrame:
    if (zero := shard.data.find(b"\0")) >= 0:
        cause = "this is not plain text. If it is UTF-16, say so with --encoding utf-16"
        raise shard.error(shard.data.count(b"\n", 0, zero), cause)
    recased = (
        (capitals.ordinary_case(passage, language), (passage, *place))
        for passage, place in passages(shard, language)
    )
    rows, forms = [], []
    # Without the zone, spaCy keeps every new word that it meets.
    with _parser, (nlp := pipeline(language)).memory_zone():
        for doc, (passage, first_row, offsets) in nlp.pipe(recased, as_tuples=True, batch_size=64):
            rows += [
                (first_row + bisect_right(offsets, start), *word) for start, word in words(doc)
            ]
            forms += [passage[word.idx : word.idx + len(word)] for word in doc]
    parsed = table(rows, language).with_columns(form=pl.Series(forms, dtype=pl.String))
    parsed = notation.plain_lemmas(parsed, language)
    return relations.to_ud(parsed, language) if language.spacy_relations else parsed


def words(doc: Doc) -> Iterator[tuple[int, tuple[Any, ...]]]:
    """Each word's offset in the text, and its columns."""
    for sentence in doc.sents:
        for word in sentence:
            root = word.head.i == word.i
            yield (
                word.idx,
                (
                    word.i - sentence.start + 1,
                    word.text,
                    word.lemma_,
                    word.pos_,
                    word.tag_,
                    str(word.morph) or "_",
                    0 if root else word.head.i - sentence.start + 1,
                    "root" if root else word.dep_,
                ),
            )


def table(rows: list[tuple[Any, ...]], language: Language) -> pl.DataFrame:
    names = ("row", "id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel")
    schema = {name: tokens.SCHEMA[name] for name in names}
    parsed = pl.DataFrame(rows, schema=schema, orient="row")
    return tokens.conform(lemmas.repair(parsed, language) if language.repair_lemmas else parsed)

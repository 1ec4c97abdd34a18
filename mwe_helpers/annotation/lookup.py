"""Match a lexicon's entries in one shard, and keep the matches whose tree has the entry's shape."""

import numpy as np
import polars as pl

from ..languages import Language
from ..patterns import words
from ..patterns.trees import Trees, Words
from . import matching, shapes, uses


def _plain(words: pl.Series) -> pl.Series:
    """In lower case, and without the full stop that a tokeniser may leave on *hand.*"""
    return words.str.to_lowercase().str.strip_suffix(".")


def _terms(trees: Trees, language: Language, particle: Words) -> pl.DataFrame:
    """Each word under its form and its lemma, and some words under what they stand for."""
    every = trees.index[:-1]
    form, lemma = (_plain(trees.tokens[name][:-1]) for name in ("form", "lemma"))
    differs = np.flatnonzero((form != lemma).to_numpy())
    compound = lemma.str.contains("_", literal=True).to_numpy()
    nouns = np.flatnonzero(compound & ~trees.verbal[:-1])
    verbs = np.flatnonzero(trees.verbal[:-1] & (compound | (particle != trees.none)[:-1]))
    found = [
        (every, form),
        (differs, lemma.gather(differs)),
        (nouns, words.noun_lemmas(trees, nouns).str.to_lowercase()),
        (verbs, words.verb_lemmas(trees, language, verbs, particle[verbs])),
    ]
    closed = np.flatnonzero(trees.upos.among("ADP", "ADV", "PRON", "DET"))
    adverbs = language.pronominal_adverbs
    for meanings in (
        language.preposition_lemmas,
        *({adverb: parts[part] for adverb, parts in adverbs.items()} for part in (0, 1)),
    ):
        listed = closed[form.gather(closed).is_in(list(meanings)).to_numpy()]
        found.append((listed, form.gather(listed).replace(meanings)))
    for term, chosen in (
        (uses.REFLEXIVE, uses.reflexives(trees, language)),
        (uses.POSSESSIVE, uses.possessives(trees)),
    ):
        found.append((np.flatnonzero(chosen), pl.repeat(term, int(chosen.sum()), eager=True)))
    return pl.concat(pl.DataFrame({"word": at, "term": term}) for at, term in found)


def matches(tokens: pl.DataFrame, language: Language, entries: pl.DataFrame) -> pl.DataFrame:
    """A row for each match, with its traits, those that are `unlike` its entry, and its context."""
    trees = Trees(tokens)
    none, particle = trees.none, words.particles(trees, language)
    parts = matching.find(trees, _terms(trees, language, particle), entries)
    parts = shapes.fitting(trees, language, particle, parts)
    parts = parts.with_columns(use=pl.col("match").rank("dense").cast(pl.Int64) - 1)
    use, word = parts["use"].to_numpy(), parts["word"].to_numpy()

    noun = trees.upos.among("NOUN", at=word) & parts["role"].is_in(["word", "subject"]).to_numpy()
    fixed = noun & parts["fixed"].to_numpy()
    determiner = trees.determiner[word]
    extra = fixed & (determiner != none) & ~uses.among(use, word, use, determiner)
    extra &= ~trees.lower("form", determiner).is_in(list(language.quantifiers)).to_numpy()
    at = pl.col("word")
    marked = (pl.col("role") != "governed") | (pl.col("category") == "IAV")
    found = (
        parts.with_columns(
            noun=noun,
            fixed=fixed,
            determiner=extra | (word == none),
            number=fixed & (_plain(trees.text("form", word)) != parts["term"]).to_numpy(),
            marked=pl.when(marked).then(at).otherwise(none),
        )
        .group_by("use")
        .agg(
            pl.first("expression"),
            pl.min("category"),  # IAV, where one part was found to be a preposition
            pl.any("fixed"),
            words=pl.col("marked").append(pl.col("particle")),
            verb=at.filter(pl.col("role") == "verb").first(),
            noun=at.filter("noun").max().fill_null(none),
            rigid=(pl.col("fixed") & ~pl.col("modifiable")).any(),
            other_determiner=pl.any("determiner"),
            other_number=pl.any("number"),
        )
        .sort("use")
    )
    verbs, nouns = found["verb"].to_numpy(), found["noun"].to_numpy()
    start = pl.Series(verbs - trees.id[verbs])
    present = pl.col("words").list.eval(pl.element().filter(pl.element() != none).unique().sort())
    quantified = pl.col("determiner").replace(list(language.quantifiers), "")
    found = found.with_columns(
        *uses.traits(trees, use, word, verbs, nouns).with_columns(quantified),
        sentence=trees.text("sentence", verbs),
        ids=(present - start).cast(pl.List(pl.Int32)),
        context=uses.contexts(trees, use, word, verbs),
    )
    return found.drop("use", "words", "verb", "noun")

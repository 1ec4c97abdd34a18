"""The terms that a word answers to when an expression's further words are sought."""

import numpy as np
import polars as pl

from ..languages import Language
from . import words
from .trees import Mask, Trees, Words

REFLEXIVE, POSSESSIVE = "<reflexive>", "<possessive>"


def reflexives(trees: Trees, language: Language) -> Mask:
    pronoun = trees.upos.among("PRON")
    listed = pl.col("form").str.to_lowercase().is_in(list(language.reflexives))
    tagged = pl.col("feats").str.contains("Reflex=Yes", literal=True)
    found = trees.narrow(pronoun, "form", listed) | trees.narrow(pronoun, "feats", tagged)
    return found | (pronoun & trees.relation.among("expl:pv") & (trees.case == trees.none))


def possessives(trees: Trees) -> Mask:
    tagged = pl.col("feats").str.contains("Poss=Yes", literal=True)
    labelled = trees.relation.among("nmod:poss", "det:poss")
    return labelled | trees.narrow(trees.relation.among("det"), "feats", tagged)


def plain(words: pl.Series) -> pl.Series:
    """In lower case, and without the full stop that a tokeniser may leave on *hand.*"""
    return words.str.to_lowercase().str.strip_suffix(".")


def of_words(trees: Trees, language: Language, particle: Words) -> pl.DataFrame:
    """Each word under its form and its lemma, and some words under what they stand for."""
    every = trees.index[:-1]
    form, lemma = (plain(trees.tokens[name][:-1]) for name in ("form", "lemma"))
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
        (REFLEXIVE, reflexives(trees, language)),
        (POSSESSIVE, possessives(trees)),
    ):
        found.append((np.flatnonzero(chosen), pl.repeat(term, int(chosen.sum()), eager=True)))
    return pl.concat(pl.DataFrame({"word": at, "term": term}) for at, term in found)

"""The content words of a corpus, as terms: lemmas with a word class, spelt as in candidates."""

import numpy as np
import polars as pl

from ..corpus import Corpus
from ..languages import Language
from ..patterns import words
from ..patterns.trees import Trees

TERM = ["lemma", "word_class"]


def terms(tokens: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A row for each noun, verb, adjective and adverb. A particle is part of its verb."""
    trees = Trees(tokens, language)
    particle = words.particles(trees, language)
    copula = trees.relation.among("cop") & trees.verbal
    is_verb = trees.upos.among("VERB") | copula
    is_other = trees.upos.among("NOUN", "PROPN", "ADJ", "ADV")
    is_other[particle] = False
    verbs, others = np.flatnonzero(is_verb), np.flatnonzero(is_other)
    chosen = np.concatenate([verbs, others])
    lemmas = [
        words.verb_lemmas(trees, language, verbs, particle[verbs]),
        words.noun_lemmas(trees, others),
    ]
    return pl.DataFrame(
        {
            "sentence": trees.text("sentence", chosen),
            "id": trees.id[chosen],
            "lemma": pl.concat(lemmas),
            "word_class": trees.text("upos", chosen).replace({"AUX": "VERB", "PROPN": "NOUN"}),
            "particle": trees.lower("form", np.where(is_verb, particle, trees.none)[chosen]),
            # Adverbs (not, also) and copulas say little of what a sentence is about.
            "is_context": ~(trees.upos.among("ADV") | copula)[chosen],
        }
    ).filter(pl.col("lemma").str.contains(r"\p{L}"))


def vocabulary(corpus: Corpus) -> pl.DataFrame:
    """Every term with its frequency, and its frequency as a context. The commonest come first."""
    counted = corpus.scan(terms).group_by(TERM).agg(freq=pl.len(), as_context=pl.sum("is_context"))
    return (
        counted.collect(engine="streaming")
        .with_columns(pl.col("freq", "as_context").cast(pl.Int64))
        .sort(-pl.col("freq"), *TERM)
    )


def particle_verbs(corpus: Corpus) -> pl.DataFrame:
    """Each verb (`lemma`) that is seen apart from its `particle`, with its `simple_verb`."""
    spelling = corpus.language.particle_verb
    pairs = (
        corpus.scan(terms)
        .filter(pl.col("particle") != "")
        .group_by("lemma", "particle")
        .len()
        .sort("len", "particle", descending=True)
        .unique("lemma", keep="first")
        .collect()
    )
    rows = []
    for lemma, particle, _ in pairs.sort("lemma").iter_rows():
        before, after = (part.format(particle=particle) for part in spelling.split("{verb}"))
        rows.append((lemma, particle, lemma.removeprefix(before).removesuffix(after)))
    schema = dict.fromkeys(["lemma", "particle", "simple_verb"], pl.String)
    return pl.DataFrame(rows, schema, orient="row")

"""Describe one use of an expression: its wording, and the words around it."""

import numpy as np
import polars as pl

from ..patterns import clauses
from ..patterns.matcher import REACH, among, sentence_bounds, spread
from ..patterns.terms import POSSESSIVE, possessives
from ..patterns.trees import Trees, Words

DOUBT = 2  # unlike contexts added to every mean, so that one chance likeness counts for little
TRAITS = ("determiner", "number", "modified", "passive")


def traits(trees: Trees, use: Words, word: Words, verb: Words, noun: Words) -> pl.DataFrame:
    """The `TRAITS` of each use, given all its words. `verb` and `noun` have one entry a use."""
    modifies = trees.relation.among("amod", "nummod") & ~trees.upos.among("ADV")
    article = trees.determiner[trees.parent]
    modifies &= (article == trees.none) | (article < trees.index)  # not in "kort de tijd hebben"
    inside = modifies[word] & (trees.parent[word] == noun[use])
    modifiers = np.bincount(trees.parent[modifies], minlength=trees.none + 1)[noun]
    determiner = trees.determiner[noun]
    return pl.DataFrame(
        {
            "determiner": trees.lower("form", determiner).scatter(
                np.flatnonzero(possessives(trees)[determiner]), POSSESSIVE
            ),
            # Some treebanks have no features, but a plural differs from its lemma.
            "number": trees.text("feats", noun).str.contains("Number=Plur", literal=True)
            | (trees.text("feats", noun) == "_")
            & (trees.lower("form", noun) != trees.lower("lemma", noun)),
            "modified": (modifiers > np.bincount(use, inside, len(noun))) & (noun != trees.none),
            "passive": clauses.passive(trees)[verb],
        }
    )


def contexts(trees: Trees, use: Words, word: Words, verb: Words) -> pl.Series:
    """For each use, the other content words of its sentence, as hashes of their lemmas."""
    content = np.flatnonzero(trees.upos.among("NOUN", "PROPN", "VERB", "ADJ"))
    start, end = sentence_bounds(trees, verb)
    low = np.searchsorted(content, np.maximum(start, verb - REACH))
    owner, at = spread(low, np.searchsorted(content, np.minimum(end, verb + REACH)) - low)
    outside = ~among(use, word, owner, content[at])
    owner, lemmas = owner[outside], trees.text("lemma", content[at[outside]]).hash()
    found = pl.DataFrame({"use": owner, "context": lemmas}).group_by("use").agg("context")
    every = pl.DataFrame({"use": np.arange(len(verb))})
    return every.join(found, on="use", how="left", maintain_order="left")["context"]


def _vectors(uses: pl.DataFrame) -> pl.DataFrame:
    words = uses.with_columns(pl.col("context").list.unique().list.sort())
    words = words.with_columns(weight=pl.col("context").list.len() ** -0.5)
    return words.filter(pl.col("context").list.len() > 0).explode("context")


def likeness(uses: pl.DataFrame, known: pl.DataFrame) -> pl.Series:
    """Each use's mean cosine with the `known` uses of its `type` outside its own `fold`.

    Katz and Giesbrecht (2006) compare a use's context with those of idiomatic and of literal uses.
    This is an adaptation: the vectors hold the sentence's content words, without an SVD.
    It is null where there is no other use.
    """
    columns = ["type", "fold", "context"]
    asked = uses.select(columns).with_row_index("use")
    words, theirs = _vectors(asked.join(known, on="type", how="semi")), _vectors(known[columns])
    for name, by in (("all", ["type"]), ("own", ["type", "fold"])):
        sums = theirs.group_by(*by, "context").agg(pl.sum("weight").alias(name))
        words = words.join(sums, on=[*by, "context"], how="left")
        asked = asked.join(known.group_by(by).len(name), on=by, how="left")
    elsewhere = pl.col("all").fill_null(0) - pl.col("own").fill_null(0)
    products = words.group_by("use").agg(product=(pl.col("weight") * elsewhere).sum())
    mean = pl.when(elsewhere > 0).then(pl.col("product").fill_null(0) / (elsewhere + DOUBT))
    # Sums come in any order: rounding keeps the result the same from run to run.
    return asked.join(products, on="use", how="left").sort("use").select(mean.round(6)).to_series()

"""One row for each time that a verb occurs with a prepositional phrase or an object."""

import numpy as np
import polars as pl

from ..corpus import Corpus
from ..languages import Language
from . import clauses, phrases, words
from .trees import Mask, Trees, Words

KEY = ["pattern", "prep", "noun", "verb"]


def _joined(trees: Trees, chosen: Mask, heads: Words) -> pl.Series:
    """The forms of each head's chosen children, in order, with spaces between them."""
    wanted = np.zeros(trees.none + 1, bool)
    wanted[heads] = True
    wanted[trees.none] = False
    children = np.flatnonzero(chosen & wanted[trees.parent])
    parents = trees.parent[children]
    # Grouping is slow, and most heads have one such child.
    alone = np.bincount(parents)[parents] == 1
    table = pl.DataFrame({"head": parents, "form": trees.lower("form", children)})
    several = table.filter(~alone).group_by("head").agg(pl.col("form").str.join(" "))
    joined = pl.concat([table.filter(alone), several], rechunk=True)
    row = np.full(trees.none + 1, len(joined))
    row[joined["head"].to_numpy()] = np.arange(len(joined))
    return joined["form"].extend_constant("", 1).rechunk().gather(row[heads])


def extract(tokens: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The occurrences in one token table, in the order of their nouns."""
    trees = Trees(tokens)
    none, relation, upos = trees.none, trees.relation, trees.upos
    top, passive = clauses.cluster_heads(trees), clauses.passive(trees)
    particle = words.particles(trees, language)
    found = phrases.find(trees, language, top, passive, particle)
    head, prep, noun, verb = found.head, found.prep, found.noun, found.verb

    # In a fixed phrase the determiner and adjectives are sisters of the noun, and precede it.
    noun_of = np.zeros(none + 1, np.intp)
    noun_of[head] = noun
    inner = trees.fixed & (trees.index < noun_of[trees.parent])
    determines = upos.among("DET", "PRON")
    determiner = np.minimum(trees.determiner, trees.first_child(inner & determines))[head]
    determiner = np.where((head != noun) & (head != prep), head, determiner)
    modifies = relation.among("amod", "nummod") | (inner & ~determines)
    late = modifies & (trees.index > trees.parent) & ~inner & language.adjectives_follow
    object_of = np.full(none + 1, none)
    np.minimum.at(object_of, verb[prep == none], noun[prep == none])
    supplement = trees.first_child(relation.among("nmod") & (trees.case != none))
    reflexive = relation.among("expl:pv") & (trees.case == none)
    lengths = np.bincount(tokens["sentence"].to_numpy()).astype(np.int32)

    table = pl.DataFrame(
        {
            "prep_form": trees.lower("form", prep),
            "prep": trees.lower("lemma", prep),
            "rest": _joined(trees, trees.fixed, np.where(prep == head, none, prep)),
            "noun": words.noun_lemmas(trees, noun),
            "verb": words.verb_lemmas(trees, language, verb, particle[verb]),
            "noun_form": words.uncapitalised(trees, "form", noun),
            "noun_class": trees.text("upos", noun),
            "determiner": trees.lower("form", determiner),
            "modifiers": _joined(trees, modifies, head),
            "feats": trees.text("feats", noun),
            "xpos": trees.text("xpos", noun),
            "supplement": trees.lower("lemma", trees.case[supplement[head]]),
            "late_modifiers": _joined(trees, late, head),
            "object": trees.lower("form", np.where(prep == none, none, object_of[verb])),
            "reflexive": trees.has_child(reflexive)[verb],
            "position": clauses.positions(trees, language, top, found.attached, noun, verb),
            "passive": passive[verb],
            "relation": trees.text(
                "relation", np.where(trees.copula[found.attached] == verb, verb, found.attached)
            ),
            "fixed": head != noun,
            "sentence_length": lengths[trees.text("sentence", verb).to_numpy()],
            "sentence": trees.text("sentence", verb),
            "prep_id": trees.id[prep],
            "determiner_id": trees.id[determiner],
            "noun_id": trees.id[noun],
            "verb_id": trees.id[verb],
            "particle_id": trees.id[particle[verb]],
        }
    )
    return _describe(table, language)


def _describe(table: pl.DataFrame, language: Language) -> pl.DataFrame:
    is_pp = pl.col("prep_id") > 0
    one_word = pl.col("prep_id") == pl.col("noun_id")
    adverbs = language.pronominal_adverbs
    prep, pronoun = (
        pl.col("prep_form").replace({form: parts[part] for form, parts in adverbs.items()})
        for part in (0, 1)
    )
    complex_prep = pl.concat_str("prep_form", "rest", separator=" ")
    is_complex = pl.col("rest") != ""
    feats = pl.col("feats").str
    diminutive = language.diminutive_xpos
    return table.select(
        pattern=pl.when(is_pp).then(pl.lit("V_PP")).otherwise(pl.lit("V_NP")),
        prep=pl.when(one_word)
        .then(prep)
        .when(is_complex)
        .then(complex_prep)
        .otherwise(pl.col("prep").replace(language.preposition_lemmas)),
        noun=pl.when(one_word).then(pronoun).otherwise("noun"),
        verb="verb",
        frame=pl.when(~is_pp)
        .then(pl.lit("V NP"))
        .when(pl.col("object") != "")
        .then(pl.lit("V NP PP"))
        .otherwise(pl.lit("V PP")),
        prep_form=pl.when(one_word)
        .then(pl.lit(""))
        .when(is_complex)
        .then(complex_prep)
        .otherwise("prep_form"),
        determiner="determiner",
        modifiers="modifiers",
        noun_form="noun_form",
        noun_class="noun_class",
        number=pl.when(feats.contains("Number=Plur", literal=True))
        .then(pl.lit("plural"))
        .when(feats.contains("Number=Sing", literal=True))
        .then(pl.lit("singular"))
        .otherwise(pl.lit("")),
        diminutive=pl.col("xpos").str.contains(diminutive, literal=True) & bool(diminutive),
        pronoun=one_word
        | (pl.col("noun_class") == "PRON")
        | pl.col("noun").is_in(list(language.adverbial_pronouns)),
        **{name: name for name in table.columns[table.columns.index("supplement") :]},
    )


def occurrences(corpus: Corpus) -> pl.LazyFrame:
    """All occurrences in a corpus, read from the cache as they are needed."""
    return corpus.scan(extract)


def by_shard(corpus: Corpus) -> list[pl.LazyFrame]:
    return [pl.scan_parquet(stored.path, glob=False) for stored in corpus.compute(extract)]

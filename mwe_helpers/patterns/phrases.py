"""Find each verb's prepositional phrases and objects, in every shape that UD trees give them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..languages import Language
from .trees import Mask, Trees, Words

COMPLEMENTS = ("obl", "xcomp", "compound:prt", "nmod", "advmod", "obj", "iobj", "expl:pv")
NO_OBJECT = ("ADP", "ADV", "SCONJ", "CCONJ", "INTJ")
FINITE = pl.col("feats").str.contains("VerbForm=Fin", literal=True)
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


@dataclass(frozen=True)
class Phrases:
    """Arrays with an entry for each phrase."""

    head: Words  # the word that the rest of the phrase hangs on
    attached: (
        Words  # the word that carries the relation to the verb: the head or its first conjunct
    )
    prep: Words  # none for an object
    noun: Words
    verb: Words


def _nouns(trees: Trees) -> Words:
    """For each head its noun: itself, or a `fixed` child of a preposition or an article."""
    function_word = trees.upos.among("ADP", "DET")
    noun = trees.first_child(trees.fixed & trees.upos.among("NOUN"))
    other = trees.first_child(trees.fixed & ~trees.upos.among("DET", "PUNCT", "CCONJ", "SYM"))
    noun = np.where(noun == trees.none, other, noun)
    noun = np.where(function_word & trees.has_fixed, noun, trees.index)
    # A title such as De Standaard hangs on its article.
    named = trees.first_child(trees.relation.among("flat") & trees.upos.among("NOUN", "PROPN"))
    return np.where(trees.upos.among("DET") & (named != trees.none), named, noun)


def find(trees: Trees, language: Language, top: Words, passive: Mask, particle: Words) -> Phrases:
    none, relation, upos, parent = trees.none, trees.relation, trees.upos, trees.parent
    noun = _nouns(trees)
    nominal = upos.among(*NOMINAL, at=noun)
    copular = trees.copula != none
    # With an article (het maken van) an infinitive is a noun.
    governs = trees.verbal & ~relation.among("aux", "cop") & (trees.determiner == none)
    under_verb = governs[parent] & ~copular

    # The preposition is a `case` child (in de krant) or heads a fixed phrase (tot stand).
    heads_phrase = upos.among("ADP") & trees.has_fixed & (trees.case == none)
    prep = np.where(heads_phrase, trees.index, trees.case)
    # A fixed adverbial without a noun (voor het eerst) is one word with spaces in it.
    adverb = heads_phrase & ~copular & ~relation.among("compound:prt", "xcomp")
    adverb[adverb] = ~upos.among("NOUN", at=noun[adverb])
    clause = trees.verbal & (trees.has_subject | trees.has_child(relation.among("mark", "aux")))
    clause |= trees.narrow(trees.verbal & (prep != none), "feats", FINITE)
    # In *er mee eens zijn* a parser hangs the stranded preposition on the predicate.
    predicate = upos.among("ADJ", "VERB", "AUX") & (trees.determiner == none) & ~trees.has_fixed
    predicate &= copular | ~relation.among("obl", "compound:prt")
    predicate |= copular & upos.among("ADV") & (prep < trees.index)
    conjunction = trees.first_child(relation.among("mark"))
    predicate |= copular & (prep < conjunction) & (conjunction < trees.index)
    has_prep = (prep != none) & ~adverb & ~clause & ~predicate
    has_prep &= ~trees.narrow(
        relation.among("case") & ~upos.among("ADP"), "form", _is_adverb(language)
    )[prep]
    attaches = relation.among(*COMPLEMENTS) | (
        relation.among("advcl", "parataxis") & (nominal | heads_phrase)
    )
    pp = has_prep & attaches & under_verb

    subject = relation.among("nsubj") & passive[parent]
    fixed_object = relation.among("compound:prt") & upos.among("NOUN", at=noun)
    objects = (relation.among("obj") | subject | fixed_object) & under_verb & (prep == none)
    objects &= (particle[parent] != trees.index) & ~clause & ~upos.among(*NO_OBJECT, at=noun)
    objects &= ~trees.narrow(objects & upos.among("PRON"), "form", _is_reflexive(language))

    # Later conjuncts share the verb, and the preposition unless they have their own.
    conjunct = relation.among("conj") & ~copular & ~trees.has_subject
    conjunct &= nominal | has_prep
    conjunct &= ~trees.has_child(relation.among("orphan")) & ~trees.verbal
    conjunct &= pp[parent] | (objects[parent] & (prep == none)) | (has_prep & copular)[parent]
    conjunct &= ~copular[parent] | has_prep

    heads = np.flatnonzero(pp | objects | (has_prep & copular & ~trees.verbal) | conjunct)
    attached = np.where(conjunct[heads], parent[heads], heads)
    preps = np.where(prep[heads] == none, prep[attached], prep[heads])
    verbs = np.where(copular[attached], trees.copula[attached], parent[attached])
    nouns = noun[heads]

    # In *de rol die hij speelt* the object is the antecedent.
    relative = (preps == none) & relation.among("acl:relcl", at=top[verbs]) & (heads < verbs)
    relative &= upos.among("NOUN", at=parent[top[verbs]])
    pronouns = trees.lower("form", heads[relative])
    relative[relative] = pronouns.is_in(list(language.relative_pronouns)).to_numpy()
    heads[relative] = nouns[relative] = parent[top[verbs[relative]]]

    adverbs, their_verbs = _pronominal_adverbs(trees, language)
    columns = [np.append(column, adverbs) for column in (heads, attached, preps, nouns)]
    columns.append(np.append(verbs, their_verbs))
    kept = np.flatnonzero((columns[3] != none) & ~upos.among("PUNCT", at=columns[3]))
    # The first half of *land- en tuinbouw* is no word.
    kept = kept[~trees.text("form", columns[3][kept]).str.ends_with("-").to_numpy()]
    kept = kept[np.argsort(columns[3][kept], kind="stable")]
    return Phrases(*(column[kept] for column in columns))


def _is_reflexive(language: Language) -> pl.Expr:
    return pl.col("form").str.to_lowercase().is_in(list(language.reflexives))


def _is_adverb(language: Language) -> pl.Expr:
    return pl.col("form").str.to_lowercase().is_in(list(language.pronominal_adverbs))


def _pronominal_adverbs(trees: Trees, language: Language) -> tuple[Words, Words]:
    """Words such as *daarmee*, which are preposition and pronoun at once, and their verbs."""
    possible = trees.upos.among("ADV", "ADP", "PRON") & trees.relation.among(*COMPLEMENTS)
    # In *ervoor zorgen dat ...* the adverb hangs on the clause that it announces.
    announcing = trees.relation.among("case", "mark")
    announcing &= (trees.verbal | (trees.copula != trees.none))[trees.parent]
    announcing[announcing] = trees.relation.among(
        "ccomp", "advcl", "xcomp", at=trees.parent[announcing]
    )
    adverbs = np.flatnonzero(
        trees.narrow(
            (possible | announcing) & (trees.case == trees.none), "form", _is_adverb(language)
        )
    )
    verbs = trees.parent[adverbs]
    verbs = np.where(announcing[adverbs], trees.parent[verbs], verbs)
    return adverbs[trees.verbal[verbs]], verbs[trees.verbal[verbs]]

"""Tell a lexicon's matches from coincidences, by how their words hang together in the tree."""

import numpy as np
import polars as pl

from ..languages import Language
from ..patterns import clauses, words
from ..patterns.trees import Mask, Trees, Words
from .uses import among

NOMINAL = ("NOUN", "PROPN", "PRON")
CLAUSES = ("advcl", "ccomp", "conj", "csubj", "parataxis")


def _relativise_objects(trees: Trees, language: Language) -> Mask:
    """The verbs whose object is the noun that they hang on: *de rol die hij speelt*."""
    relation = trees.relation
    pronoun = pl.col("form").str.to_lowercase().is_in(list(language.relative_pronouns))
    relative = trees.has_child(trees.narrow(relation.among("obj", "nsubj:pass"), "form", pronoun))
    # English may leave the pronoun out.
    bare = relation.among("acl:relcl") & trees.has_subject & (not language.verb_final)
    participle = ~trees.has_subject & ~trees.has_child(relation.among("mark"))
    return relative | ((bare | participle) & ~trees.has_child(relation.among("obj")))


def fitting(trees: Trees, language: Language, particle: Words, parts: pl.DataFrame) -> pl.DataFrame:
    """The parts of the matches that are one piece of tree, with each word in its entry's role.

    An optional word elsewhere in the tree is dropped, and a verb's `particle` is added if the entry
    writes the two as one word.
    """
    none, match, word = trees.none, parts["match"].to_numpy(), parts["word"].to_numpy()
    parent, required = trees.parent[word], ~parts["optional"].to_numpy()

    def role(*names: str) -> Mask:
        return parts["role"].is_in(names).to_numpy()

    def labelled(*relations: str) -> Mask:
        return trees.relation.among(*relations, at=word)

    def inside(asked: Words, chosen: Mask = required) -> Mask:
        return among(match[chosen], word[chosen], match, asked)

    # A later conjunct shares the verb of the first, and a governed preposition has a free noun.
    verb, direct = role("verb"), inside(parent)
    conjunct = labelled("conj") & trees.upos.among("NOUN", at=word) & ~trees.verbal[parent]
    lifted = role("governed", "stranded", "either") & labelled("case", "mark")
    linked = direct | ((conjunct | lifted) & inside(trees.parent[parent]))
    on_word = inside(parent, required & ~verb)

    head = np.where(conjunct & ~direct, parent, word)
    case = np.where(trees.case[word] == none, trees.case[head], trees.case[word])
    on_noun = verb & direct & trees.upos.among(*NOMINAL, at=parent) & labelled("acl", "amod")
    nominal = (
        role("word", "subject")
        & trees.upos.among(*NOMINAL, at=word)
        & ~among(match[on_noun], parent[on_noun], match, word)
    )
    agent = trees.relation.among("nsubj", at=head) & ~clauses.passive(trees)[trees.parent[head]]
    spelt = words.verb_lemmas(trees, language, word[verb], particle[word[verb]])
    solid = verb.copy()
    solid[verb] = (spelt == parts["term"].filter(verb)).to_numpy()
    heads_phrase = among(match[labelled("fixed")], parent[labelled("fixed")], match, word)
    conjunction = trees.first_child(trees.relation.among("cc", "mark"))[word]
    selected = trees.relation.among("expl", "obl:arg", at=np.where(lifted, parent, word))
    selected &= ~trees.has_child(trees.relation.among("ccomp", "csubj", "xcomp"))[parent]

    faults = [
        verb & ~trees.verbal[word],
        verb & labelled("aux") & ~inside(parent, required & role("word")),  # hij heeft gewerkt
        verb & (particle[word] != none) & ~inside(particle[word]) & ~solid,  # another verb
        on_noun & ~_relativise_objects(trees, language)[word],
        direct
        & trees.verbal[parent]
        & labelled(*CLAUSES)
        & (verb | trees.verbal[word] | labelled("conj"))
        & ~inside(conjunction),
        nominal & (case != none) & ~inside(case),  # in a PP that the entry does not have
        nominal & linked & (agent != role("subject")) & ~labelled("fixed", "expl", "nmod"),
        role("prep") & ~on_word & ~heads_phrase,  # not with its noun
        role("particle") & trees.has_fixed[word] & ~heads_phrase,  # ligt voor de hand
        role("governed") & labelled("compound:prt"),
        parts["vague"].to_numpy() & ~selected,
    ]
    checked = parts.with_columns(
        word=np.where(required | on_word | (direct & labelled("obj", "expl")), word, none),
        particle=np.where(solid, particle[word], none),
        top=required & ~linked,
        faulty=np.any(faults, axis=0),
        category=pl.when(pl.Series(lifted & ~direct & role("either")))
        .then(pl.lit("IAV"))
        .otherwise("category"),
    )
    tops = pl.col("word").filter("top").n_unique()
    whole = checked.group_by("match").agg(ok=(tops == 1) & ~pl.col("faulty").any()).filter("ok")
    return checked.join(whole, on="match", how="semi", maintain_order="left")

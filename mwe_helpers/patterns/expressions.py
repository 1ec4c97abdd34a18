"""Find a lexicon's entries in a shard: each core's occurrences, with the entry's further words."""

from typing import NamedTuple

import numpy as np
import polars as pl

from ..languages import Language
from . import clauses, terms, words
from .matcher import among, attach
from .trees import Mask, Trees, Words

NOMINAL = ("NOUN", "PROPN", "PRON")
CLAUSES = ("advcl", "ccomp", "conj", "csubj", "parataxis")


class Part(NamedTuple):
    """A role is verb, word, subject, predicate, determiner, particle, or a kind of preposition.

    A `prep` has its noun in the entry, a `stranded` one has "er", and a `governed` one any noun.
    "Rely on" and "turn on" look alike, so their "on" is `either` governed or a particle.
    """

    term: str
    role: str
    core: str = ""  # the part of the entry's key that it is, such as "head"
    optional: bool = False
    fixed: bool = False  # the entry says which determiner and number it has
    modifiable: bool = False
    vague: bool = False  # counts only where the parser says that the verb selects it


PART = pl.Struct(Part.__annotations__)


def find(
    trees: Trees, language: Language, parts: pl.DataFrame, cores: pl.DataFrame
) -> pl.DataFrame:
    """The parts of the matches that are one piece of tree, with each word in its entry's role.

    An optional word elsewhere in the tree is dropped, and a verb's `particle` is added if the entry
    writes the two as one word. The words of `cores` fit: the pattern has seen to that.
    """
    particle = words.particles(trees, language)
    parts = attach(trees, terms.of_words(trees, language, particle), parts, cores)
    none, match, word = trees.none, parts["match"].to_numpy(), parts["word"].to_numpy()
    parent, required = trees.parent[word], ~parts["optional"].to_numpy()
    core, is_head = ((parts["core"] != "").to_numpy(), (parts["core"] == "head").to_numpy())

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
        role("word", "subject", "predicate")
        & trees.upos.among(*NOMINAL, at=word)
        & ~among(match[on_noun], parent[on_noun], match, word)
    )
    agent = trees.relation.among("nsubj", at=head) & ~clauses.passive(trees)[trees.parent[head]]
    spelt = words.verb_lemmas(trees, language, word[verb], particle[word[verb]])
    solid = is_head.copy()
    solid[verb] |= (spelt == parts["term"].filter(verb)).to_numpy()
    heads_phrase = among(match[labelled("fixed")], parent[labelled("fixed")], match, word)
    conjunction = trees.first_child(trees.relation.among("cc", "mark"))[word]
    selected = trees.relation.among("expl", "obl:arg", at=np.where(lifted, parent, word))
    selected &= ~trees.has_child(trees.relation.among("ccomp", "csubj", "xcomp"))[parent]
    unselected = parts["vague"].to_numpy() & ~selected
    predicative = (trees.copula[word] != none) | labelled("xcomp")

    faults = [
        verb & ~trees.verbal[word],
        verb
        & labelled("aux")
        & ~inside(parent, required & role("word", "predicate")),  # hij heeft gewerkt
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
        role("predicate") & trees.upos.among(*NOMINAL, at=word) & ~predicative,
        unselected,
    ]
    checked = parts.with_columns(
        word=np.where(required | on_word | (direct & labelled("obj", "expl")), word, none),
        unselected=unselected,
        particle=np.where(solid, particle[word], none),
        top=required & ~linked & ~core,
        hung=core & inside(parent, required & ~core),
        faulty=np.any(faults, axis=0) & ~core & required,
        category=pl.when(pl.Series(lifted & ~direct & role("either")))
        .then(pl.lit("IAV"))
        .otherwise("category"),
    )
    # The core is one piece, unless it hangs on a further word.
    core_piece = (pl.col("core") != "").any() & ~pl.col("hung").any()
    pieces = pl.col("word").filter("top").n_unique() + core_piece
    whole = checked.group_by("match").agg(ok=(pieces <= 1) & ~pl.col("faulty").any()).filter("ok")
    return checked.join(whole, on="match", how="semi", maintain_order="left")


def _relativise_objects(trees: Trees, language: Language) -> Mask:
    """The verbs whose object is the noun that they hang on: *de rol die hij speelt*."""
    relation = trees.relation
    pronoun = pl.col("form").str.to_lowercase().is_in(list(language.relative_pronouns))
    relative = trees.has_child(trees.narrow(relation.among("obj", "nsubj:pass"), "form", pronoun))
    # English may leave the pronoun out.
    bare = relation.among("acl:relcl") & trees.has_subject & (not language.verb_final)
    participle = ~trees.has_subject & ~trees.has_child(relation.among("mark"))
    return relative | ((bare | participle) & ~trees.has_child(relation.among("obj")))

"""A row for each occurrence of a pattern: its lemmas, the places of its words, and its wording."""

import numpy as np
import polars as pl

from ..corpus import Corpus
from ..languages import Language
from . import clauses, words
from .definitions import PATTERNS, Pattern, Role
from .joined import taken_apart
from .keys import PARTS, named
from .links import Graph, Links
from .matcher import Matches, match
from .trees import Trees, Words


def _spelt(graph: Graph, role: Role, links: Links) -> pl.DataFrame:
    """The `form` and `lemma` of the words that fill a role."""
    trees, language, at = graph.trees, graph.language, links.word
    if role.marker:
        return words.adpositions(trees, at, links.phrase)
    if role.word_class == "VERB":
        lemmas = words.verb_lemmas(trees, language, at, graph.particle[at])
        return pl.DataFrame({"form": lemmas, "lemma": lemmas})
    return pl.DataFrame([words.uncapitalised(trees, "form", at), words.noun_lemmas(trees, at)])


def _places(graph: Graph, pattern: Pattern, found: Matches) -> pl.DataFrame:
    """The key of each match, and where in the shard the words are that describe it."""
    head = found[pattern.roles[0].name]
    absent = Links(*[np.full(len(head.word), graph.trees.none)] * 4)
    empty = pl.repeat("", len(head.word), eager=True)
    columns: dict[str, pl.Series | Words] = {}
    for part in PARTS:
        roles = [role for role in pattern.roles if role.part == part]
        spelt = [_spelt(graph, role, found[role.name]) for role in roles]
        for name, column in ((part, "lemma"), (f"{part}_form", "form")):
            first, *more = [table[column] for table in spelt] or [empty]
            columns[name] = sum((" " + text for text in more), first)
        columns[f"{part}_word"] = (found[roles[0].name] if roles else absent).word
    noun, second = found.get("noun", absent), found[pattern.roles[1].name]
    return pl.DataFrame(columns).with_columns(
        pattern=pl.lit(pattern.name),
        frame=pl.lit(pattern.frame),
        frame_with_object=pl.lit(pattern.frame_with_object),
        verb=found.get("verb", absent).word,
        noun=noun.word,
        phrase=noun.phrase,
        attached=second.attached,
    )


def _split_pronominal_adverbs(table: pl.DataFrame, language: Language) -> pl.DataFrame:
    """*Daarmee* is both the marker *met* and the dependent *daar*."""
    one_word = (pl.col("marker_word") == pl.col("dependent_word")) & (pl.col("marker_form") != "")
    prep, pronoun = (
        pl.col("marker_form").replace(
            {form: halves[half] for form, halves in language.pronominal_adverbs.items()}
        )
        for half in (0, 1)
    )
    return table.with_columns(
        marker=pl.when(one_word).then(prep).otherwise("marker"),
        dependent=pl.when(one_word).then(pronoun).otherwise("dependent"),
        marker_form=pl.when(one_word).then(pl.lit("")).otherwise("marker_form"),
        pronoun=one_word,
    )


def _noun_phrases(graph: Graph, table: pl.DataFrame) -> dict[str, pl.Series | np.ndarray]:
    """How each occurrence's noun is determined, modified and inflected."""
    trees, language = graph.trees, graph.language
    noun, phrase, marker = (table[name].to_numpy() for name in ("noun", "phrase", "marker_word"))
    # In a fixed phrase the determiner and adjectives are sisters of the noun, and precede it.
    noun_of = np.zeros(trees.none + 1, np.intp)
    noun_of[phrase] = noun
    inner = trees.fixed & (trees.index < noun_of[trees.parent])
    determines = trees.upos.among("DET", "PRON")
    determiner = np.minimum(trees.determiner, trees.first_child(inner & determines))[phrase]
    determiner = np.where((phrase != noun) & (phrase != marker), phrase, determiner)
    modifies = trees.relation.among("amod", "nummod") | (inner & ~determines)
    late = modifies & (trees.index > trees.parent) & ~inner & language.adjectives_follow
    supplement = trees.first_child(trees.relation.among("nmod") & (trees.case != trees.none))
    feats, diminutive = trees.text("feats", noun).str, language.diminutive_xpos
    plural, singular = (feats.contains(f"Number={n}", literal=True) for n in ("Plur", "Sing"))
    return {
        "determiner": trees.lower("form", determiner),
        "determiner_id": trees.id[determiner],
        "modifiers": words.joined(trees, modifies, phrase),
        "late_modifiers": words.joined(trees, late, phrase),
        "number": pl.Series(["", "singular", "plural"]).gather(np.where(plural, 2, singular)),
        "diminutive": trees.text("xpos", noun).str.contains(diminutive, literal=True)
        & bool(diminutive),
        "supplement": trees.lower("lemma", trees.case[supplement[phrase]]),
        "fixed": phrase != noun,
    }


def _clauses(graph: Graph, table: pl.DataFrame) -> dict[str, pl.Series | np.ndarray]:
    """What else each occurrence's verb has, and where its phrase stands."""
    trees = graph.trees
    verb, noun, attached = (table[name].to_numpy() for name in ("verb", "noun", "attached"))
    objects, object_of = graph.links(["object"]), np.full(trees.none + 1, trees.none)
    np.minimum.at(object_of, objects.governor, objects.word)
    transitive = (table["frame_with_object"] != "").to_numpy()
    copular = (trees.copula[attached] == verb) & (verb != trees.none)
    return {
        "object": trees.lower("form", np.where(transitive, object_of[verb], trees.none)),
        "reflexive": words.reflexive_verbs(trees)[verb],
        "position": clauses.positions(trees, graph.language, graph.top, attached, noun, verb),
        "passive": graph.passive[verb],
        "relation": trees.text("relation", np.where(copular, verb, attached)),
        "particle_id": trees.id[graph.particle[verb]],
    }


def extract(tokens: pl.DataFrame, language: Language) -> pl.DataFrame:
    """The occurrences in one token table, in the order of their dependents."""
    trees = Trees(taken_apart(tokens, language), language)
    graph = Graph(trees, language)
    table = pl.concat(_places(graph, each, match(graph, each)) for each in PATTERNS.values())
    table = table.rechunk()[np.argsort(table["dependent_word"].to_numpy(), kind="stable")]
    table = _split_pronominal_adverbs(table, language)
    places = {part: table[f"{part}_word"].to_numpy() for part in PARTS}
    sentence = trees.text("sentence", places["head"])
    word_class = trees.text("upos", places["dependent"])
    table = table.with_columns(
        **_noun_phrases(graph, table),
        **_clauses(graph, table),
        **{f"{part}_id": trees.id[at] for part, at in places.items()},
        dependent_class=word_class,
        pronoun=pl.col("pronoun")
        | (word_class == "PRON")
        | pl.col("dependent").is_in(list(language.adverbial_pronouns)),
        sentence=sentence,
        sentence_length=np.bincount(tokens["sentence"]).astype(np.int32)[sentence.to_numpy()],
    )
    frame = pl.when(pl.col("object") != "").then("frame_with_object").otherwise("frame")
    return table.with_columns(frame=frame).drop(
        "^.*_word$", "head_form", "frame_with_object", "verb", "noun", "phrase", "attached"
    )


def occurrences(corpus: Corpus) -> pl.LazyFrame:
    """All occurrences in a corpus, read from the cache as they are needed."""
    return named(corpus.scan(extract))


def by_shard(corpus: Corpus) -> list[pl.LazyFrame]:
    return corpus.parts(extract)

"""Propose sets of words that might be expressions: known lemma sets, and verbs with neighbours."""

import numpy as np
import polars as pl

from ..languages import Language
from ..patterns import matcher, terms
from ..patterns.trees import Trees, Words
from . import uses

NEAR = 9  # words between the parts of a known expression that the tree does not connect


def lemmas(trees: Trees, language: Language) -> pl.Series:
    """Lemmas in lower case, with one for all reflexives."""
    reflexive = np.flatnonzero(terms.reflexives(trees, language))
    return trees.lower("lemma", trees.index).scatter(reflexive, terms.REFLEXIVE)


def known(trees: Trees, lemma: pl.Series, types: pl.Series) -> pl.Series:
    """Wherever a sentence has all the lemmas of one of these types, those words."""
    parts = types.to_frame("term").with_row_index("entry").explode("term")
    spelt = pl.DataFrame({"word": trees.index, "term": lemma})[:-1]
    found = matcher.attach(trees, spelt, parts.with_columns(optional=False, core=pl.lit("")))
    return found.group_by("match", maintain_order=True).agg(words=pl.col("word").sort())["words"]


def neighbours(trees: Trees, language: Language) -> pl.Series:
    """Each verb alone, and with the neighbours that PARSEME's categories are made of."""
    none, parent, upos = trees.none, trees.parent, trees.upos
    real = ~upos.among("PUNCT") & (trees.index != none)
    children = np.flatnonzero(real & trees.verbal[parent])
    # A verb hangs on its noun in a relative clause, and on its complement if it is an auxiliary.
    under = np.flatnonzero(trees.verbal & real[parent])
    verb, other = np.append(parent[children], under), np.append(children, parent[under])
    function = trees.first_child(trees.relation.among("case", "mark"))[other]
    article, fixed = trees.determiner[other], trees.first_child(trees.fixed)[verb]
    light = upos.among("PRON", "ADP", "ADV", "PART") | trees.relation.among("compound:prt")
    extras = [
        trees.first_child(chosen)[verb]
        for chosen in (terms.reflexives(trees, language), trees.relation.among("compound:prt"))
    ]
    # A single word may be a verb with its particle, whatever its tag.
    prefixes = pl.col("lemma").str.to_lowercase().str.contains(f"^({'|'.join(language.particles)})")
    solid = trees.narrow(upos.among("ADJ") & bool(language.particles), "lemma", prefixes)
    sets = [
        (np.flatnonzero(trees.verbal | solid),),
        (verb, other),
        (verb, function),
        (verb, other, function),
        (verb, other, fixed),
        (verb, other, article),
        (verb, other, function, article),
        *((verb, np.where(light[other], other, none), extra) for extra in extras),
        *((verb, function, extra) for extra in extras),
    ]
    tables = (np.sort(np.column_stack(columns), axis=1) for columns in sets)
    return pl.concat(
        pl.Series("words", t[(t[:, -1] != none) & np.diff(t).all(axis=1)]).arr.to_list()
        for t in tables
    )


def describe(trees: Trees, language: Language, lemma: pl.Series, sets: pl.Series) -> pl.DataFrame:
    """Each set of `words` with its traits, and with keys that say which other sets are like it.

    A key is the sum of a hash for each word, so it does not depend on their order.
    """
    none, size = trees.none, sets.list.len().to_numpy().astype(np.intp)
    use, word = np.repeat(np.arange(len(sets)), size), sets.explode(empty_as_null=False).to_numpy()
    starts = np.cumsum(size) - size

    def total(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, starts) if len(starts) else values

    def hashed(*columns: pl.Series) -> np.ndarray:
        table = pl.DataFrame({str(at): column for at, column in enumerate(columns)})
        return table.hash_rows().to_numpy()

    def last(chosen: np.ndarray) -> Words:
        found = np.full(len(sets), -1)
        np.maximum.at(found, use[chosen], word[chosen])
        return np.where(found < 0, none, found)

    verb = word[starts + size - 1]
    verbal = trees.verbal[word]
    np.minimum.at(verb, use[verbal], word[verbal])  # the first, if any
    is_verb = word == verb[use]
    noun = last(trees.upos.among("NOUN", "PROPN", at=word) & ~is_verb)
    parent = trees.parent[word]
    inside = matcher.among(use, word, use, parent)
    stranded = ~inside & ~is_verb & matcher.among(use, word, use, trees.parent[parent])

    upos = trees.tokens["upos"].zip_with(lemma != terms.REFLEXIVE, lemma)
    relation = trees.text("deprel", np.where(inside, word, np.where(stranded, parent, none)))
    spelt = hashed(lemma)
    tags = hashed(trees.tokens["xpos"], trees.tokens["feats"].str.extract(r"VerbForm=(\w+)"))
    verb_lemma, noun_lemma = lemma.gather(verb), lemma.gather(noun)
    particles = "|".join(sorted(language.particles, key=len, reverse=True))
    prefix = verb_lemma.str.extract(f"^({particles})...").fill_null("")
    partner = last(~is_verb)
    return pl.DataFrame(
        {
            "words": sets,
            "sentence": trees.text("sentence", verb),
            "type": total(spelt[word]),
            "forms": total(hashed(trees.lower("form", word))),
            "pattern": total(hashed(upos.replace("AUX", "VERB"))[word]),
            "shape": total(hashed(upos.gather(word), relation, pl.Series(stranded))),
            "verb": spelt[verb],
            "verb_tag": tags[verb],
            "verb_relation": trees.text("deprel", verb),
            "rest": total(spelt[word] * ~is_verb),
            "rest_tags": total(tags[word] * ~is_verb),
            "noun": spelt[noun],
            "noun_ending": noun_lemma.str.tail(3),
            "verb_start": verb_lemma.str.head(3),
            "prefix": prefix,
            "stem": verb_lemma.str.strip_prefix(prefix),
            # "führt ... aus" and "ausführt" are one verb.
            "solid": (lemma.gather(partner) + verb_lemma).hash(),
            "verb_first": word[starts] == verb,
            "size": size,
            "gap": word[starts + size - 1] - word[starts] + 1 - size,
            "pieces": total((~inside & ~stranded).astype(np.intp)),
            "has_prefix": prefix != "",
            "support_verb": verb_lemma.is_in(list(language.support_verbs)),
            "has_object": trees.has_child(trees.relation.among("obj"))[verb],
            "has_subject": trees.has_subject[verb],
            "bare": trees.determiner[noun] == none,
            "left_out": total(_leaves_out(trees, use, word).astype(np.intp)),
            "verb_word": verb,
        }
    ).hstack(uses.traits(trees, use, word, verb, noun))


def _leaves_out(trees: Trees, use: Words, word: Words) -> np.ndarray:
    """Whether a word has a preposition or a particle that is not in its set."""
    own = trees.first_child(trees.relation.among("case", "compound:prt", "fixed"))[word]
    return (own != trees.none) & ~matcher.among(use, word, use, own)


def propose(trees: Trees, language: Language, gold: pl.DataFrame) -> pl.DataFrame:
    """The sets that have the lemmas of a `gold` expression, or the shape of one."""
    lemma = lemmas(trees, language)
    listed = known(trees, lemma, gold["lemmas"].unique(maintain_order=True))
    near = neighbours(trees, language)
    sets = pl.concat([near, listed]).to_frame().with_row_index()
    sets = sets.unique("words", keep="first", maintain_order=True)
    table = describe(trees, language, lemma, sets["words"])
    table = table.with_columns(neighbour=sets["index"] < len(near))
    seen = pl.col("type").is_in(gold["type"].implode())
    shaped = pl.col("neighbour") & pl.col("shape").is_in(gold["shape"].implode())
    close = (pl.col("pieces") == 1) | (pl.col("gap") <= NEAR)
    table = table.filter((seen & close) | shaped)
    use = np.repeat(np.arange(len(table)), table["size"])
    word = table["words"].explode(empty_as_null=False).to_numpy()
    return table.with_columns(
        context=uses.contexts(trees, use, word, table["verb_word"].to_numpy())
    )

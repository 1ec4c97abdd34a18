"""What the methods know about single words: their neighbours, their verb forms, their classes."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from .. import languages
from ..patterns import PATTERNS
from ..semantics import Space, nearest

POOL = 5_000  # commonest words of a class, among which neighbours are sought
MIN_POOL = 100  # among fewer, the nearest words are no more alike than any others
MIN_STEM = 3
ROLES = {"head": "VERB", "dependent": "NOUN"}  # the surveyed methods are about a verb and a noun


def has_verb_and_noun(candidates: pd.DataFrame) -> pd.Series:
    """Whether the methods are defined for each candidate's pattern."""
    patterns = [
        name
        for name, pattern in PATTERNS.items()
        if (pattern.part_of("verb"), pattern.part_of("noun")) == ("head", "dependent")
    ]
    return candidates["pattern"].isin(patterns)


def of_class(vectors: pd.DataFrame, word_class: str) -> pd.DataFrame:
    """The nouns or verbs of a space's words, by lemma."""
    chosen = vectors.index.get_level_values("word_class") == word_class
    return vectors[chosen].droplevel("word_class")


def thesaurus(space: Space, word_class: str, lemmas: Iterable[str], size: int) -> pd.DataFrame:
    """For each `word`, the `size` nearest of its class as `substitute`."""
    known = of_class(space.words, word_class)
    pool = of_class(space.common_words, word_class).head(POOL)
    asked = known[known.index.isin(set(lemmas) if len(pool) >= MIN_POOL else ())]
    found = nearest(asked, pool, size).rename(columns={"query": "word", "neighbour": "substitute"})
    return found[["word", "substitute"]]


def verb_forms(nouns: Iterable[str], verbs: Sequence[str], language: str) -> dict[str, str]:
    """Each noun's related verb, by spelling alone: *beslissing*, *beslissen*; *vraag*, *vragen*.

    The longest shared stem wins, and then the verb that comes first.
    """
    rules = languages.load(language)

    def stems(word: str, endings: Sequence[str]) -> list[str]:
        word = word.lower()
        for pattern, replacement in rules.respell:
            word = re.sub(pattern, replacement, word)
        bare = [word.removesuffix(end) for end in endings if word.endswith(end)]
        return sorted((stem for stem in bare if len(stem) >= MIN_STEM), key=len)

    by_stem = {stem: verb for verb in reversed(verbs) for stem in stems(verb, rules.verb_endings)}
    return {
        noun: by_stem[stem]
        for noun in nouns
        for stem in stems(noun, rules.noun_endings)
        if stem in by_stem
    }

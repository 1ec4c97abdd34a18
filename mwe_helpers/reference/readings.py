"""Which candidate keys an entry stands for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from mwe_helpers.reference.chunker import Clause, Phrase
from mwe_helpers.reference.grammar import Grammar


class Reading(NamedTuple):
    pattern: str
    prep: str
    noun: str  # as the entry has it
    verb: str
    lemma: str  # the noun's
    inflects: bool = False  # the noun may take other forms
    modifiers: str = ""  # fixed words within the noun's phrase
    other_parts: int = 0  # fixed phrases besides the noun's


def readings(clause: Clause, grammar: Grammar) -> Iterator[Reading]:
    for verb, phrases in _analyses(clause, grammar):
        for phrase in phrases:
            others = [other for other in phrases if other is not phrase]
            parts = clause.subject + sum(map(_is_part, others))
            governed = bool(clause.governor) and verb != clause.governor
            if phrase.noun is None or not _counts(phrase, others, parts, governed):
                continue
            nouns = [phrase.noun.text, *phrase.noun.alternatives]
            if phrase.prep and grammar.has(nouns[0], "reflexive"):
                nouns = grammar.classes.get("reflexive_forms", nouns)
            for noun in nouns:
                yield Reading(
                    "V_PP" if phrase.prep else "V_NP",
                    phrase.prep,
                    noun,
                    verb,
                    noun if phrase.pronoun else grammar.lemma(noun),
                    phrase.noun.inflects,
                    " ".join(phrase.modifiers),
                    parts + governed,
                )


def _is_part(phrase: Phrase) -> bool:
    """Whether the phrase has a fixed word of its own that is more than a pronoun."""
    return phrase.noun is not None and not phrase.pronoun


def _counts(phrase: Phrase, others: list[Phrase], parts: int, governed: bool) -> bool:
    """Whether this phrase and the verb are enough to stand for the entry."""
    if phrase.pronoun:  # says little, so nothing else may be fixed
        return not (parts or governed or any(other.prep or other.noun for other in others))
    return parts <= 1 if phrase.prep else not (parts or governed)


def _analyses(clause: Clause, grammar: Grammar) -> Iterator[tuple[str, list[Phrase]]]:
    """Verb and phrases, for each way to read a word that stands loose before the verb."""
    phrases = clause.phrases
    loose = next((p for p in reversed(phrases) if _is_word(p, clause.particle)), None)
    if loose is None:
        yield clause.verb, phrases
    else:
        at = next(at for at, phrase in enumerate(phrases) if phrase is loose)
        rest = phrases[:at] + phrases[at + 1 :]
        yield clause.particle + clause.verb, rest
        if not loose.prep:  # deel nemen
            yield clause.verb, phrases
        elif at:
            yield from ((clause.verb, found) for found in _postposed(loose.prep, rest, at, grammar))
    if grammar.has(clause.governor, "causative") and loose is None:
        yield clause.governor, [phrase for phrase in phrases if not phrase.prep]


def _is_word(phrase: Phrase, word: str) -> bool:
    if phrase.noun is None:
        return bool(word) and phrase.prep == word and not phrase.open
    return phrase.noun.text == word and not phrase.prep and not phrase.modifiers


def _postposed(prep: str, rest: list[Phrase], at: int, grammar: Grammar) -> Iterator[list[Phrase]]:
    """The phrases, with a loose preposition given to an "er", or to the noun before it."""
    prep = grammar.stranded.get(prep, prep)
    bare = [phrase for phrase in rest[:at] if not phrase.prep]
    hosts = [p for p in bare if p.noun and grammar.has(p.noun.text, "locative")]
    hosts = hosts or [rest[at - 1]]
    if hosts[0].prep:  # om de tuin heen
        yield rest
    else:
        yield [replace(p, prep=prep) if p is hosts[0] else p for p in rest]

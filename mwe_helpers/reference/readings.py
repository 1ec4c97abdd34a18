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
        governed = bool(clause.governor) and verb != clause.governor
        for phrase in phrases:
            parts = clause.subject + governed + sum(p.is_part for p in phrases if p is not phrase)
            if not (
                phrase.noun and phrase.fixed and _counts(phrase, phrases, parts, verb, grammar)
            ):
                continue
            nouns = [phrase.fixed, *phrase.noun.alternatives]
            if phrase.prep and grammar.has(phrase.fixed, "reflexive"):
                nouns = grammar.classes.get("reflexive_forms", nouns)
            for noun in nouns:
                yield Reading(
                    pattern="V_PP" if phrase.prep else "V_NP",
                    prep=phrase.prep,
                    noun=noun,
                    verb=verb,
                    lemma=noun if phrase.pronoun else grammar.lemma(noun),
                    inflects=phrase.noun.inflects,
                    modifiers=" ".join(phrase.modifiers),
                    other_parts=parts,
                )


def _counts(phrase: Phrase, phrases: list[Phrase], parts: int, verb: str, grammar: Grammar) -> bool:
    """Whether this phrase and the verb are enough to stand for the entry."""
    if phrase.pronoun:  # says so little that it must be all there is
        return not parts and sum(bool(other.prep or other.fixed) for other in phrases) == 1
    if not phrase.prep:
        return not parts
    later = phrases[phrases.index(phrase) + 1 :]
    predicate = any(other.is_part and not other.prep for other in later)  # op slag dood zijn
    return parts <= 1 and not (predicate and grammar.has(verb, "copula"))


def _analyses(clause: Clause, grammar: Grammar) -> Iterator[tuple[str, list[Phrase]]]:
    """Verb and phrases, for each way to read a word that stands loose before the verb."""
    phrases = clause.phrases
    loose = [at for at, phrase in enumerate(phrases) if _is_word(phrase, clause.particle)]
    if not loose:
        yield clause.verb, phrases
        if grammar.has(clause.governor, "causative"):  # a parser may give "laten" the object
            yield clause.governor, phrases
        return
    before, after = phrases[: loose[-1]], phrases[loose[-1] + 1 :]
    yield clause.particle + clause.verb, before + after
    if not grammar.has(clause.particle, "preposition", "particle"):  # deel nemen
        yield clause.verb, phrases
    elif before:
        yield clause.verb, _postposed(clause.particle, before, grammar) + after


def _is_word(phrase: Phrase, word: str) -> bool:
    return (
        bool(word)
        and phrase.bare
        and phrase.prep + (phrase.fixed if phrase.noun else "") == word
        and not (phrase.prep and phrase.noun)
    )


def _postposed(word: str, phrases: list[Phrase], grammar: Grammar) -> list[Phrase]:
    """The phrases, with a loose preposition given to an "er" or else to the last of them."""
    prep = grammar.stranded.get(word, word)
    locative = (
        p
        for p in phrases
        if p.noun
        and not p.prep
        and grammar.has(p.noun.shown.strip("<>"), "locative", "locative_slot")
    )
    host = next(locative, phrases[-1])
    if host.prep:  # om zich heen slaan
        return phrases
    return [replace(phrase, prep=prep) if phrase is host else phrase for phrase in phrases]

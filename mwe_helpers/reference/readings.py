"""Which candidate keys an entry stands for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..languages.grammar import Grammar
from .chunker import Clause, Phrase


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
    for variant in _analyses(clause, grammar):
        for phrase in variant.phrases:
            if not (phrase.noun and phrase.fixed and _counts(phrase, variant, grammar)):
                continue
            nouns = [phrase.fixed, *phrase.noun.alternatives]
            if phrase.prep and grammar.has(phrase.fixed, "reflexive"):
                nouns = grammar.classes.get("reflexive_forms", nouns)
            for noun in nouns:
                yield Reading(
                    pattern="V_PP" if phrase.prep else "V_NP",
                    prep=phrase.prep,
                    noun=noun,
                    verb=variant.verb,
                    lemma=noun if phrase.pronoun else grammar.lemma(noun),
                    inflects=phrase.noun.inflects,
                    modifiers=" ".join(phrase.modifiers),
                    other_parts=_other_parts(phrase, variant),
                )


def _other_parts(phrase: Phrase, clause: Clause) -> int:
    others = sum(other.is_part for other in clause.phrases if other is not phrase)
    return others + clause.subject + clause.governed


def _counts(phrase: Phrase, clause: Clause, grammar: Grammar) -> bool:
    """Whether this phrase and the verb are enough to stand for the entry."""
    parts = _other_parts(phrase, clause)
    others = [other for other in clause.phrases if other is not phrase]
    if phrase.pronoun and phrase.prep:  # a pronoun says so little that it must be all there is
        return not parts and not any(other.prep or other.fixed for other in others)
    if phrase.pronoun:
        return not (parts or others or clause.qualified)
    if not phrase.prep:  # "de vaart erin zetten" is "vaart in iets zetten"; not so "op zich nemen"
        fixed = (other.fixed for other in others if other.prep and other.fixed)
        return not parts and all(grammar.has(word, "locative") for word in fixed)
    later = clause.phrases[clause.phrases.index(phrase) + 1 :]
    predicate = any(other.is_part and not other.prep for other in later)  # op slag dood zijn
    return parts <= 1 and not (predicate and grammar.has(clause.verb, "copula"))


def _analyses(clause: Clause, grammar: Grammar) -> Iterator[Clause]:
    """The clause in each way to read a word that stands loose before its verb."""
    particle, phrases = clause.particle, clause.phrases
    loose = [at for at, phrase in enumerate(phrases) if particle and _lone_word(phrase) == particle]
    if not loose:
        yield clause
        return
    before, after = phrases[: loose[-1]], phrases[loose[-1] + 1 :]
    yield replace(clause, verb=particle + clause.verb, phrases=before + after)
    if not grammar.has(particle, "preposition", "particle"):  # deel nemen
        yield clause
    elif before:
        yield replace(clause, phrases=_postposed(particle, before, grammar) + after)


def _lone_word(phrase: Phrase) -> str:
    """The phrase's word, if it has just one."""
    if phrase.noun is None:
        return phrase.prep
    return phrase.fixed if phrase.bare and not (phrase.prep or phrase.modifiers) else ""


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

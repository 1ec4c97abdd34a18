"""Cut an entry into its verb and the phrases that depend on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..languages.grammar import Grammar
from .markup import Word

CLOSED = ("determiner", "preposition", "adverb", "locative", "reflexive", "conjunction", "clause")


@dataclass
class Phrase:
    prep: str = ""
    noun: Word | None = None  # None after a stranded preposition
    modifiers: list[str] = field(default_factory=list)  # fixed words that belong with the noun
    pronoun: bool = False
    bare: bool = True  # without a determiner

    @property
    def fixed(self) -> str:
        """The noun or pronoun, unless it is an open slot."""
        return self.noun.text if self.noun and not self.noun.slot else ""

    @property
    def is_part(self) -> bool:
        """Whether the phrase has a fixed word that is more than a pronoun."""
        return bool(self.fixed) and not self.pronoun


@dataclass
class Clause:
    verb: str
    phrases: list[Phrase]
    subject: bool = False  # a fixed one
    particle: str = ""
    governed: bool = False  # by another fixed verb: "laten vallen"
    qualified: bool = False  # by an adverb or a modal


def clauses(words: list[Word], grammar: Grammar, canonical: bool) -> Iterator[Clause]:
    """The entry's possible structures: none if it has no verb, or more than one clause.

    In a `canonical` lexicon every verbal entry has a subject, so that a phrase that ends like
    an infinitive ("op hoge poten") is not taken for one.
    """
    subject, rest = split_subject(words, grammar)
    if canonical and not subject and not any(word.light_verb for word in words):
        return
    if any(grammar.has(word.text, "clause") for word in [*subject[1:], *rest]):
        return
    if any(grammar.has(word.text, "preposition", "clause") for word in subject[:1]) and subject[1:]:
        return
    if (at := main_verb(rest, grammar)) is None:
        return
    for found in (_verb_first if grammar.verb == "first" else _verb_last)(rest, at, grammar):
        found.subject = any(is_content(word, grammar) for word in subject)
        if [word.text for word in subject] == [grammar.expletive]:
            _take_late_subject(found)
        found.qualified = any(grammar.has(word.text, "adverb", "modal") for word in rest)
        found.phrases = _attach(found, grammar)
        yield found


def split_subject(words: list[Word], grammar: Grammar) -> tuple[list[Word], list[Word]]:
    words = [word for word in words if word.text or word.slot]
    for at, word in enumerate(words[:-1]):
        if at and word.text in grammar.finite.split():
            return words[:at], words[at + 1 :]
    return [], words


def is_content(word: Word, grammar: Grammar) -> bool:
    closed = word.text in grammar.contractions or grammar.has(word.text, *CLOSED, "pronoun")
    return not (word.slot or closed or _pronominal_adverb(word, grammar))


def _verb_first(words: list[Word], at: int, grammar: Grammar) -> Iterator[Clause]:
    """In "turn on the light" the second word may be a particle or a preposition."""
    verb, rest = words[at].text, words[at + 1 :]
    if rest and grammar.has(rest[0].text, "particle", "also_particle"):
        yield Clause(f"{verb} {rest[0].text}", _phrases(rest[1:], grammar))
    if not (rest and grammar.has(rest[0].text, "particle")):
        yield Clause(verb, _phrases(rest, grammar))


def _verb_last(words: list[Word], at: int, grammar: Grammar) -> Iterator[Clause]:
    before, found = words[:at], Clause(words[at].text, [])
    perfect = grammar.has(found.verb, "auxiliary") and not words[at].light_verb
    if perfect and _ends_in_verb(before, grammar) and grammar.is_participle(before[-1].text):
        found.verb = grammar.lemma(before.pop().text)
    while before and grammar.has(before[-1].text, "modal"):
        before.pop()
    if _ends_in_verb(before, grammar) and grammar.has(before[-1].text, "governing"):
        found.governed = bool(before.pop())
    last = before[-1].text if before else ""
    if grammar.has(last, "preposition", "particle"):
        found.particle = "" if grammar.has(last, "infinitive_marker") else last
    elif before[1:] and grammar.is_known(last + found.verb):  # de lijnen open houden
        found.particle = last
    found.phrases = _phrases(before, grammar) + _phrases(words[at + 1 :], grammar)
    yield found


def _ends_in_verb(words: list[Word], grammar: Grammar) -> bool:
    """Whether the last word can be a verb: not in "een gebod hebben" or "te doen hebben"."""
    if not words or words[-1].inflects or words[-1].bracketed:
        return False
    earlier = words[-2].text if words[1:] else ""
    return grammar.has(earlier, "pronoun") or not grammar.has(
        earlier, "determiner", "infinitive_marker"
    )


def main_verb(words: list[Word], grammar: Grammar) -> int | None:
    """Where the verb stands. Even a last one may be followed: "rekening houden met iets"."""
    if grammar.verb == "first":
        leading = ("infinitive_marker", "adverb", "reflexive")
        at = next((at for at, w in enumerate(words) if not grammar.has(w.text, *leading)), None)
        return at if at is not None and is_content(words[at], grammar) else None
    tagged = [at for at, word in enumerate(words) if word.light_verb]
    if tagged:
        return tagged[-1]
    fixed = [at for at, word in enumerate(words) if not word.slot]
    while fixed and grammar.has(words[fixed[-1]].text, "preposition"):
        fixed.pop()
    if fixed and grammar.may_be_infinitive(words[fixed[-1]].text):
        return fixed[-1]
    for at in reversed(fixed[:-1]):
        if grammar.has(words[at + 1].text, "preposition") and grammar.is_infinitive(words[at].text):
            return at
    return None


def _phrases(words: list[Word], grammar: Grammar) -> list[Phrase]:
    phrases: list[Phrase] = []
    rest = list(words)
    while rest:
        phrase = Phrase()
        first = rest[0]
        prep = grammar.contractions.get(first.text, first.text)
        if grammar.has(first.text, "adverb"):
            rest.pop(0)
            continue
        if adverb := _pronominal_adverb(first, grammar):
            rest.pop(0)
            phrases.append(adverb)
            continue
        if grammar.has(prep, "preposition") or prep in grammar.stranded:
            phrase.prep = prep
            rest.pop(0)
        elif phrases and rest[1:] and grammar.has(first.text, "conjunction"):
            rest.pop(0)
            if not is_content(rest[0], grammar):
                continue
            phrase.prep = phrases[-1].prep  # onder stoelen of banken
        remaining = len(rest)
        _take_noun(rest, phrase, grammar)
        if not phrase.prep and len(rest) == remaining:  # a stray function word
            phrase.noun = rest.pop(0)
        phrases.append(phrase)
    return phrases


def _pronominal_adverb(word: Word, grammar: Grammar) -> Phrase | None:
    for locative in grammar.classes.get("locative", ()):
        prep = word.text.removeprefix(locative)
        prep = grammar.stranded.get(prep, prep)
        if word.text.startswith(locative) and grammar.has(prep, "preposition"):
            return Phrase(prep, word._replace(text=locative), pronoun=True)
    return None


def _take_noun(rest: list[Word], phrase: Phrase, grammar: Grammar) -> None:
    """Move a noun phrase from the front of `rest` into `phrase`."""

    def has_content(at: int) -> bool:
        return at < len(rest) and is_content(rest[at], grammar)

    def is_nominal(at: int) -> bool:
        """A function word that serves as a noun: "te boven komen", "in het niet vallen"."""
        final = len(rest) == at + 1 and bool(phrase.prep)
        return final and grammar.has(rest[at].text, "nominal")

    def is_determiner() -> bool:
        if rest[0].slot:  # van <koninklijke> bloede
            return bool(phrase.prep) and rest[0].shown.endswith("e>") and has_content(1)
        # "het" is a pronoun where no noun follows.
        lone = grammar.has(rest[0].text, "pronoun") and not (has_content(1) or is_nominal(1))
        return grammar.has(rest[0].text, "determiner") and not lone

    while rest and is_determiner():
        phrase.bare = False
        word = rest.pop(0)
        if grammar.has(word.text, "negative") and not word.optional:
            phrase.modifiers.append(word.text)
    if not rest:
        return
    if rest[0].slot or is_nominal(0):
        phrase.noun = rest.pop(0)
    elif grammar.has(rest[0].text, "pronoun", "reflexive", "locative", "slot"):
        phrase.noun, phrase.pronoun = rest.pop(0), True
    elif has_content(0):
        while has_content(1) and grammar.modifies(rest[0].text, rest[1].text):
            modifier = rest.pop(0)
            phrase.modifiers += [] if modifier.optional else [modifier.text]
        phrase.noun = rest.pop(0)
        if rest and grammar.has(rest[0].text, "genitive_article") and has_content(1):
            phrase.modifiers.append(rest[1].text)  # de tand des tijds
            del rest[:2]


def _take_late_subject(found: Clause) -> None:
    """In "er zal een licht opgaan" the first noun phrase is the subject."""
    for phrase in found.phrases:
        if phrase.is_part and not phrase.prep:
            found.phrases.remove(phrase)
            found.subject = True
            return


def _attach(found: Clause, grammar: Grammar) -> list[Phrase]:
    """The verb's own phrases: a PP that hangs on a noun becomes that noun's modifier."""
    phrases: list[Phrase] = []
    for phrase in found.phrases:
        if phrases and _hangs_on(phrase, phrases[-1], found.verb, grammar):
            phrases[-1].modifiers += [*phrase.modifiers, phrase.fixed]
        else:
            phrases.append(phrase)
    return phrases


def _hangs_on(phrase: Phrase, host: Phrase, verb: str, grammar: Grammar) -> bool:
    if not (phrase.prep and phrase.is_part and host.is_part and phrase.noun and host.noun):
        return False
    if host.bare and grammar.is_adjective(host.fixed):  # zwart van de honger zien
        return False
    if grammar.has(phrase.prep, "genitive"):
        return bool(host.prep) or not grammar.has(verb, "removal")
    return not host.prep and (
        grammar.has(verb, "copula") or (phrase.noun.bracketed and host.noun.inflects)
    )

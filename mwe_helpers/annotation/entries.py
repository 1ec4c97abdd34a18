"""Turn a lexicon's entry into the parts that a sentence must have."""

from collections.abc import Iterator
from typing import NamedTuple

from ..languages import Language
from ..languages.grammar import Grammar
from ..reference import chunker, lists, markup
from ..reference.markup import Word
from .uses import POSSESSIVE, REFLEXIVE


class Part(NamedTuple):
    """A role is verb, word, subject, determiner, particle, or a kind of preposition.

    A `prep` has its noun in the entry, a `stranded` one has "er", and a `governed` one any noun.
    "Rely on" and "turn on" look alike, so their "on" is `either` governed or a particle.
    """

    term: str
    role: str
    optional: bool = False
    fixed: bool = False  # the entry says which determiner and number it has
    modifiable: bool = False
    vague: bool = False  # counts only where the parser says that the verb selects it


class Entry(NamedTuple):
    expression: str
    category: str
    parts: list[Part]


def from_key(row: dict[str, str], grammar: Grammar, language: Language, place: str) -> Entry:
    [key] = lists.from_key(row, grammar, place)
    verb, *particles = key["verb"].split()
    preps = key["prep"].split()
    role = "stranded" if key["noun"] in language.adverbial_pronouns else "prep"
    parts = [*(Part(prep, role) for prep in preps), Part(key["noun"], "word"), Part(verb, "verb")]
    parts += [Part(word, "particle") for word in particles]
    light = not preps and verb in language.support_verbs
    return Entry(key["entry"], "LVC.full" if light else "VID", parts)


def from_text(row: dict[str, str], grammar: Grammar, language: Language) -> Iterator[Entry]:
    """An entry in each way that it can be spelt; none if it is not verbal."""
    canonical = "canonical_form" in row
    source = row["canonical_form" if canonical else "expression"]
    written = markup.words(source, grammar)
    subject, rest = chunker.split_subject([w for w in written if w.text or w.slot], grammar)
    light = any(word.light_verb for word in rest)
    if source.startswith("# ") or (canonical and not (subject or light)):
        return
    if rest[1:] and grammar.verb == "first" and grammar.has(rest[0].text, "infinitive_marker"):
        rest = rest[1:]
    at = _verb(rest, grammar)
    if at is None or rest[at].optional:
        return
    parts = [
        part._replace(role="subject") if part.role == "word" else part
        for part in _parts(subject, None, grammar, language)
    ]
    parts += _parts(rest, at, grammar, language)
    required = [part for part in parts if not part.optional and part.role != "verb"]
    if not (required or _has_particle(rest[at].text, language)):
        return
    if light and any(part.role == "word" for part in required):  # it may lack its complement
        parts = [part for part in parts if part.role != "governed"]
    if canonical and _says_little(required, grammar):
        parts = [part._replace(vague=part.role != "verb") for part in parts]
    support = not canonical and rest[at].text in language.support_verbs
    category = _category(required, rest[at], support, grammar)
    cited = lists.cited(written, grammar)
    for spelling in _spellings(parts, rest, at, grammar, language):
        yield Entry(cited, category, spelling)


def _is_solid(language: Language) -> bool:
    return " " not in language.particle_verb


def _has_particle(verb: str, language: Language) -> bool:
    return _is_solid(language) and verb.startswith(tuple(language.particles))


def _spellings(
    parts: list[Part], words: list[Word], at: int, grammar: Grammar, language: Language
) -> Iterator[list[Part]]:
    """The parts as they are, with each alternative word, and with "bij zetten" as one word."""
    yield parts
    verb = Part(words[at].text, "verb")
    earlier = ["", "", *(word.text for word in words[:at])]
    bare = _is_solid(language) and not grammar.has(earlier[-2], "determiner")
    alternatives = {word.text: word.alternatives for word in words}
    for place, part in enumerate(parts):
        before, after = parts[:place], parts[place + 1 :]
        joins = bare and part.term == earlier[-1] and after[:1] == [verb]
        if joins and not (before and before[-1].role == "prep"):
            yield [*before, verb._replace(term=part.term + verb.term), *after[1:]]
        for other in alternatives.get(part.term, ()):
            yield [*before, part._replace(term=other), *after]


def _says_little(required: list[Part], grammar: Grammar) -> bool:
    """Whether the verb has just one function word, so that most matches are ordinary uses.

    DUCAME lists "op iets staan" (insist on), but one can also stand on a chair.
    """
    rest = [part for part in required if not grammar.has(part.term, "locative")] or required
    return len(rest) == 1 and (
        rest[0].role in ("governed", "stranded")
        or grammar.has(rest[0].term, "pronoun", "locative", "modal", "adverb", "slot")
    )


def _verb(words: list[Word], grammar: Grammar) -> int | None:
    if grammar.verb == "last":
        return chunker.last_verb(words, grammar)
    opening = (at for at, w in enumerate(words) if not grammar.has(w.text, "reflexive", "adverb"))
    at = next(opening, None)
    return at if at is not None and chunker.is_content(words[at], grammar) else None


def _parts(
    words: list[Word], verb: int | None, grammar: Grammar, language: Language
) -> Iterator[Part]:
    # A definite article or a preposition fixes its noun. A bare object says too little.
    fixed = False
    for at, word in enumerate(words):
        text, following = word.text, words[at + 1] if words[at + 1 :] and at + 1 != verb else None
        continued = following is not None and chunker.is_content(following, grammar)
        prep = grammar.contractions.get(text, grammar.stranded.get(text, text))
        if at == verb:
            yield Part(text, "verb")
        elif grammar.has(text, "determiner") and (continued or word.optional):
            fixed = not (word.optional or grammar.has(text, "indefinite", "negative"))
            if grammar.has(text, "negative"):
                yield Part(text, "determiner", word.optional)
            elif fixed:
                term = POSSESSIVE if grammar.has(text, "possessive") else text
                yield Part(term, "determiner", optional=True)
        elif word.slot or word.optional:
            fixed = False
        elif grammar.has(text, "reflexive"):
            yield Part(REFLEXIVE, "word")
        elif text in language.pronominal_adverbs:
            prep, pronoun = language.pronominal_adverbs[text]
            yield from (Part(pronoun, "word"), Part(prep, "stranded"))
        elif grammar.has(prep, "preposition", "particle"):
            role = _adposition(words, at, verb, grammar)
            yield Part(text if role == "particle" else prep, role)
            fixed = role == "prep" and text not in grammar.contractions
        else:
            free = word.inflects or word.modifiable
            yield Part(text, "word", fixed=fixed and not word.inflects, modifiable=free)
            fixed = fixed and continued


def _adposition(words: list[Word], at: int, verb: int | None, grammar: Grammar) -> str:
    """The role of a preposition or a particle."""
    text, after = words[at].text, words[at + 1 : verb if verb and verb > at else None]
    if not grammar.has(
        grammar.contractions.get(text, grammar.stranded.get(text, text)), "preposition"
    ):
        return "particle"
    if after and not grammar.has(after[0].text, "preposition", "particle"):
        free = after[0].slot and not (after[1:] and after[0].shown.startswith("<"))
        return "governed" if free and not grammar.has(after[0].text, "possessive") else "prep"
    earlier = [word.text for word in words[:at]]
    if any(grammar.has(word, "locative") for word in earlier):
        return "stranded"
    if any(grammar.has(word, "locative_slot") for word in earlier):
        return "governed"
    if verb is None or at < verb or after or words[at - 1].slot:
        return "particle"
    return "either" if at == verb + 1 and grammar.has(text, "also_particle") else "governed"


def _category(required: list[Part], verb: Word, support: bool, grammar: Grammar) -> str:
    """PARSEME's category, as far as the entry's shape and tags tell."""
    kinds = {"reflexive" if part.term == REFLEXIVE else part.role for part in required}
    if verb.light_verb:
        return "LVC.cause" if verb.causative else "LVC.full"
    if kinds <= {"governed", "either", "particle", "reflexive"}:
        return "IAV" if "governed" in kinds else "IRV" if "reflexive" in kinds else "VPC.full"
    own = [part for part in required if part.role not in ("governed", "either")]
    if len(own) == 1 and grammar.has(own[0].term, "governing"):
        return "MVC"
    plain = len(own) == 1 and own[0].role == "word" and not own[0].fixed
    return "LVC.full" if plain and support else "VID"

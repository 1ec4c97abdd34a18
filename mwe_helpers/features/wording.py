"""How a candidate is usually worded."""

import polars as pl

from ..languages import Language
from ..patterns.definitions import Pattern
from ..patterns.keys import by_pattern, role_name, spaced
from .tallies import commonest, tally


def _in_order(head: pl.Expr, rest: pl.Expr, reflexive: pl.Expr, language: Language) -> pl.Expr:
    """The two sides as a dictionary of this language cites each row's pattern."""

    def cited(pattern: Pattern) -> pl.Expr:
        if language.verb_last and pattern.part_of("verb") == "head":
            pronoun = pl.when(reflexive).then(pl.lit(next(iter(language.reflexives), "")))
            return spaced(pronoun, rest, head)
        with_pronoun = pl.format(language.reflexive_verb.format(verb="{}"), head)
        whole = pl.when(reflexive).then(with_pronoun).otherwise(head)
        return spaced(whole, rest) if pattern.head_first else spaced(rest, whole)

    return by_pattern(cited)


def form(occurrences: pl.LazyFrame, language: Language) -> pl.LazyFrame:
    """The commonest wording of the phrase, with the verb as a dictionary would cite it."""
    order = (pl.col("marker_id") - pl.col("dependent_id")).sign().alias("order")
    slots = ["marker_form", "determiner", "modifiers", "dependent_form", "late_modifiers"]
    early = pl.col("modifiers").str.strip_suffix(pl.col("late_modifiers")).str.strip_chars_end()
    variants = tally(occurrences, order, *slots, "reflexive", "pattern", "head").with_columns(early)
    # A noun that is the head is cited bare: *red tape*.
    cited = role_name("dependent") == "noun"
    variants = variants.with_columns(
        pl.when(cited).then(name).otherwise(pl.lit("")).alias(name)
        for name in ("determiner", "modifiers", "late_modifiers")
    )
    adverb = pl.col("dependent_form").is_in(list(language.pronominal_adverbs))
    stranded = pl.col("dependent_form").is_in(list(language.adverbial_pronouns))
    phrase = (
        pl.when(adverb & (pl.col("order") == 0))
        .then("dependent_form")
        .when(pl.col("order") <= 0)
        .then(spaced(*slots))
        .when(stranded)
        .then(pl.col("dependent_form") + pl.col("marker_form"))
        .otherwise(spaced(*slots[1:], "marker_form"))
    )
    text = _in_order(pl.col("head"), phrase, pl.col("reflexive"), language)
    for apart, together in language.contractions.items():
        text = text.str.replace_all(rf"\b{apart}", together)
    forms = variants.group_by("candidate", form=text).agg(pl.sum("count"))
    return commonest(forms, "form").drop("count")


def lemmas(language: Language) -> pl.Expr:
    """The form where no article is known: only the lemmas, in a dictionary's order."""
    rest = spaced("marker", "dependent")
    return _in_order(pl.col("head"), rest, pl.lit(False), language).alias("form")


def frame(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    return commonest(tally(occurrences, "frame"), "frame").drop("count")


def noun_forms(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """The noun's word forms, commonest first, with | between them."""
    form = pl.col("dependent_form")
    is_name = pl.col("dependent_class").is_in(["PROPN", "X"])
    forms = tally(occurrences, pl.when(is_name).then(form.str.to_lowercase()).otherwise(form))
    ordered = forms.sort("count", "dependent_form", descending=[True, False])
    return ordered.group_by("candidate").agg(noun_forms=pl.col("dependent_form").str.join("|"))

"""How a candidate is usually worded."""

import polars as pl

from ..languages import Language
from .tallies import commonest, tally


def _spaced(*parts: str | pl.Expr) -> pl.Expr:
    texts = (pl.col(part) if isinstance(part, str) else part for part in parts)
    return pl.concat_str(
        [pl.when(text != "").then(text) for text in texts], separator=" ", ignore_nulls=True
    )


def form(occurrences: pl.LazyFrame, language: Language) -> pl.LazyFrame:
    """The commonest wording of the phrase, with the verb as a dictionary would cite it."""
    order = (pl.col("prep_id") - pl.col("noun_id")).sign().alias("order")
    slots = ["prep_form", "determiner", "modifiers", "noun_form", "late_modifiers"]
    early = pl.col("modifiers").str.strip_suffix(pl.col("late_modifiers")).str.strip_chars_end()
    variants = tally(occurrences, order, *slots, "reflexive", "verb").with_columns(early)
    stranded = pl.col("noun_form").is_in(list(language.adverbial_pronouns))
    phrase = (
        pl.when(pl.col("order") == 0)
        .then("noun_form")
        .when(pl.col("order") < 0)
        .then(_spaced(*slots))
        .when(stranded)
        .then(pl.col("noun_form") + pl.col("prep_form"))
        .otherwise(_spaced(*slots[1:], "prep_form"))
    )
    reflexive = pl.when("reflexive").then(pl.lit(next(iter(language.reflexives), "")))
    verb = pl.col("verb")
    cited = pl.format(language.reflexive_verb.format(verb="{}"), verb)
    first = pl.when("reflexive").then(cited).otherwise(verb)
    parts = [reflexive, phrase, verb] if language.verb_last else [first, phrase]
    text = _spaced(*parts)
    for apart, together in language.contractions.items():
        text = text.str.replace_all(rf"\b{apart}", together)
    forms = variants.group_by("candidate", form=text).agg(pl.sum("count"))
    return commonest(forms, "form").drop("count")


def lemmas(language: Language) -> pl.Expr:
    """The form where no article is known: only the lemmas, in a dictionary's order."""
    parts = ["prep", "noun", "verb"] if language.verb_last else ["verb", "prep", "noun"]
    return _spaced(*parts).alias("form")


def frame(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    return commonest(tally(occurrences, "frame"), "frame").drop("count")


def noun_forms(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """The noun's word forms, commonest first, with | between them."""
    forms = tally(occurrences, pl.col("noun_form").str.to_lowercase())
    ordered = forms.sort("count", "noun_form", descending=[True, False])
    return ordered.group_by("candidate").agg(noun_forms=pl.col("noun_form").str.join("|"))

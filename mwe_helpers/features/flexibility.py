"""Morpho-syntactic flexibility: modification, passives and pronouns."""

import polars as pl

from .tallies import entropy, tally


def modifiability(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """Entropy over the combinations of determiner, adjectives and noun inflection."""
    variants = tally(occurrences, "determiner", "modifiers", "number", "diminutive")
    return entropy(variants, ["candidate"], "count", "modifiability")


def passives_and_pronouns(occurrences: pl.LazyFrame) -> pl.LazyFrame:
    """The shares of occurrences that are passive, and whose noun is a pronoun."""
    return occurrences.group_by("candidate").agg(
        passivisation=pl.mean("passive"), pronominalisation=pl.mean("pronoun")
    )

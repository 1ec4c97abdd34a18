"""Literal or idiomatic? Judge a lexicon's matches by their wording and their context."""

import polars as pl

from .uses import TRAITS, likeness

MIN_USES = 5  # before the corpus says anything about an expression's profile
USUAL = 0.9  # a trait is fixed if this share of the other uses agrees on it
COMMON = 0.2  # an expression takes modifiers if this share of its uses has one
CONTEXT = 5  # departures that a leaning of 1 would outweigh
LITERAL = 0.75  # departures, net of context, from which a use is literal


def _departures() -> dict[str, pl.Expr]:
    """How far each trait departs from the expression's profile.

    The profile is what the entry says (Hashimoto et al. 2006), or else what the corpus shows.
    """
    size = pl.len().over("type")
    varies = pl.col("category").str.starts_with("LVC")

    def unusual(trait: str) -> pl.Expr:
        same = pl.col(f"same_{trait}")
        most = same.max().over("type")
        return ~varies & (size > MIN_USES) & (same < most) & (most >= USUAL * (size - 1))

    unstated, modified = ~pl.col("fixed"), pl.col("modified")
    share = modified.filter(~pl.col("other_determiner")).mean().over("type").fill_null(0)
    rigid = pl.col("rigid") & ~((size > MIN_USES) & (share >= COMMON))
    # A rare plural, adjective or passive is weak evidence: it counts for half.
    return {
        "determiner": (pl.col("other_determiner") | (unstated & unusual("determiner"))) * 1.0,
        "number": pl.max_horizontal("other_number", 0.5 * (unstated & unusual("number"))),
        "modification": modified * pl.max_horizontal(rigid, 0.5 * unusual("modified")),
        "voice": 0.5 * (pl.col("passive") & unusual("passive")),
        "selection": 2.0 * pl.col("unselected"),  # more than any context outweighs
    }


def judge(matches: pl.DataFrame) -> pl.DataFrame:
    """Add each match's `departures` from its profile, the `leaning` of its context, and a verdict.

    Uses that keep to the profile stand for the `idiomatic` sense, and the others for the literal
    one. The leaning is how much more a context is like the first than like the second.
    """
    table = matches.with_columns(type=pl.col("expression").rank("dense")).with_row_index("fold")
    table = table.with_columns(pl.len().over("type", name).alias(f"same_{name}") for name in TRAITS)
    weights = _departures()
    table = table.with_columns(weight.alias(f"by_{name}") for name, weight in weights.items())
    named = [pl.when(pl.col(f"by_{name}") > 0).then(pl.lit(name)) for name in weights]
    table = table.with_columns(
        departures=pl.concat_str(named, separator=", ", ignore_nulls=True),
        weight=pl.sum_horizontal("^by_.*$"),
    )
    usual = pl.col("weight") == 0

    mixed = table.filter((usual.any() & ~usual.all()).over("type"))
    idiomatic, literal = (likeness(mixed, mixed.filter(side)) for side in (usual, ~usual))
    leanings = mixed.select("fold", leaning=idiomatic - literal.fill_null(0))
    table = table.join(leanings, on="fold", how="left", maintain_order="left")
    # Repeated sentences make for strong leanings, so context tips a verdict but never gives it.
    context = (CONTEXT * pl.col("leaning").fill_null(0)).clip(-0.5, 0.5)
    verdict = pl.col("weight") - context < LITERAL
    return table.select(*matches.columns, "departures", "leaning", idiomatic=verdict)

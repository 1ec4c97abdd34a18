"""The three-way interaction of preposition, noun and verb: the report's μ₁₂₃."""

import polars as pl

from .. import cache
from ..extraction import KEY
from ..stats import three_way
from ..stats.penalised import penalised

COLUMNS = ["mu123_saturated", "mu123_penalised", "mu123_blaheta_johnson"]
PREPOSITIONS = 64  # the penalised fit slows with each, and misparses keep adding rare ones


def interaction(candidates: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """Three estimates for each candidate, in order, from the `counts` of all types.

    They are missing for V NP, which has only two words.
    """
    triples = counts.filter(pl.col("pattern") == "V_PP").select(*KEY, "freq").sort(KEY)
    version = cache.code_version("features/interaction.py", "stats/*.py")
    target = cache.path("interaction", version, triples.write_csv().encode())
    estimates = triples.hstack(cache.table(target, lambda: _estimates(triples)))
    joined = candidates.select(KEY).join(estimates, on=KEY, how="left", maintain_order="left")
    return joined.select(COLUMNS)


def _cells(triples: pl.DataFrame) -> three_way.Cells:
    levels = [triples[word].rank("dense").cast(pl.Int64).to_numpy() - 1 for word in KEY[1:]]
    return three_way.Cells(levels, triples["freq"].cast(pl.Float64).to_numpy())


def _penalised(triples: pl.DataFrame) -> pl.Series:
    """The fit of a table in which the rarest prepositions share one level."""
    totals = triples.group_by("prep").agg(pl.sum("freq")).sort(-pl.col("freq"), "prep")
    is_common = pl.col("prep").is_in(totals["prep"].head(PREPOSITIONS - 1).to_list())
    pooled = triples.with_columns(pl.when(is_common).then("prep").otherwise(pl.lit("")))
    cells = pooled.group_by(KEY, maintain_order=True).agg(pl.sum("freq"))
    cells = cells.with_columns(mu=penalised(_cells(cells)))
    return pooled.join(cells, on=KEY, how="left", maintain_order="left")["mu"]


def _estimates(triples: pl.DataFrame) -> pl.DataFrame:
    cells = _cells(triples)
    lower = three_way.blaheta_johnson(cells)["lower"]
    values = three_way.saturated(cells), _penalised(triples), lower
    return pl.DataFrame(dict(zip(COLUMNS, values, strict=True)))

"""The three-way interaction of preposition, noun and verb: the report's μ₁₂₃."""

import numpy as np
import polars as pl

from ..patterns import KEY
from ..runtime import cache
from ..stats import three_way
from ..stats.penalised import penalised
from .candidates import looked_up

COLUMNS = ["mu123_saturated", "mu123_penalised", "mu123_blaheta_johnson"]
PREPOSITIONS = 64  # the penalised fit slows with each, and misparses keep adding rare ones


def interaction(candidates: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """Three estimates for each candidate, in order, from the `counts` of all types.

    They are missing for V NP, which has only two words.
    """
    triples = counts.filter(pl.col("pattern") == "V_PP").select(*KEY, "freq").sort(KEY)
    target = cache.path("interaction", __name__, triples.write_csv().encode())
    estimates = triples.hstack(cache.table(target, lambda: _estimates(triples)))
    return looked_up(candidates, estimates).select(COLUMNS)


def _penalised(cells: three_way.Cells) -> np.ndarray:
    """The fit of a table in which the rarest prepositions share one level."""
    preps, *others = cells.levels
    ranks = np.argsort(np.argsort(-np.bincount(preps, cells.freq), kind="stable"))
    levels = [ranks.clip(max=PREPOSITIONS - 1)[preps], *others]
    cell = three_way.renumber(three_way.Cells(levels, cells.freq).keys(0, 1, 2))
    first = np.unique(cell, return_index=True)[1]
    pooled = three_way.Cells([level[first] for level in levels], np.bincount(cell, cells.freq))
    return penalised(pooled)[cell]


def _estimates(triples: pl.DataFrame) -> pl.DataFrame:
    levels = [triples[word].rank("dense").cast(pl.Int64).to_numpy() - 1 for word in KEY[1:]]
    cells = three_way.Cells(levels, triples["freq"].cast(pl.Float64).to_numpy())
    values = (
        three_way.saturated(cells),
        _penalised(cells),
        three_way.blaheta_johnson(cells)["lower"],
    )
    return pl.DataFrame(dict(zip(COLUMNS, values, strict=True)))

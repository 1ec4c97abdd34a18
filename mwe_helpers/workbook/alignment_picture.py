"""One sentence pair and its links, as a grid."""

import pandas as pd
import polars as pl
from matplotlib.axes import Axes

from ..parallel.links import Parallel
from ..patterns import KEY
from . import plots

STYLES = {
    "src2trg": {"marker": "s", "s": 34, "color": plots.SKY, "linewidths": 0},
    "trg2src": {"marker": "o", "s": 7, "color": plots.BLACK, "linewidths": 0},
}


def example(
    parallel: Parallel, occurrences: pl.LazyFrame, candidate: pd.Series, language: str
) -> pd.DataFrame:
    """The shortest translated segment that holds a candidate, with a row for each pair of words.

    `own` marks the candidate's words; `src2trg` and `trg2src` say whether the pair is linked.
    """
    places = occurrences.filter(**candidate[KEY].to_dict()).select(
        "shard", at="sentence", ids=pl.concat_list("marker_id", "dependent_id", "head_id")
    )
    length = pl.max_horizontal(pl.col("id").list.len(), pl.col("target").list.len())
    forward, backward = (
        parallel.segments(direction)
        .filter(language=language)
        .join(places, on="shard")
        .filter(pl.col("sentence").list.contains(pl.col("at")))
        .bottom_k(1, by=[length, "shard", "at", pl.col("ids").list.sum()])
        .collect(engine="streaming")
        .row(0, named=True)
        for direction in STYLES
    )
    words = zip(forward["form"], forward["sentence"], forward["id"], strict=True)
    return pd.DataFrame(
        {
            "row": row,
            "source": form,
            "own": sentence == forward["at"] and id in forward["ids"],
            "column": column,
            "target": target,
            "src2trg": column in forward["linked"][row],
            "trg2src": column in backward["linked"][row],
        }
        for row, (form, sentence, id) in enumerate(words)
        for column, target in enumerate(forward["target"])
    )


def draw(axes: Axes, pairs: pd.DataFrame) -> None:
    """Draw an `example`, with the candidate's words shaded."""
    rows, columns = pairs.drop_duplicates("row"), pairs.drop_duplicates("column")
    for row in rows.row[rows.own]:
        axes.axhspan(row - 0.5, row + 0.5, color="0.9", linewidth=0, zorder=0)
    for direction, style in STYLES.items():
        linked = pairs[pairs[direction]]
        axes.scatter(linked.column, linked.row, label=direction, zorder=3, **style)  # type: ignore[arg-type]
    axes.set_yticks(rows.row, rows.source)
    axes.set_xticks(columns.column, columns.target, rotation=60, ha="right", rotation_mode="anchor")
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.grid(color="0.8", linewidth=0.4)

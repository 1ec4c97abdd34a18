"""The mosaic plot of a two-way table."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from . import plots

GAP = 0.015


def mosaic(counts: pd.DataFrame, residuals: pd.DataFrame, axes: Axes) -> None:
    """A column per row of `counts`, and in it a tile per cell whose area is its count.

    Tiles carry their residual. Above 2 they are dark, and below −2 light and hatched.
    """
    widths = counts.sum(axis=1).to_numpy() / counts.to_numpy().sum()
    heights = counts.div(counts.sum(axis=1), axis=0).fillna(0).to_numpy()
    centres = np.cumsum(widths + GAP) - GAP - widths / 2
    middles = np.cumsum(heights + GAP, axis=1) - GAP - heights / 2
    for (row, column), residual in np.ndenumerate(residuals.to_numpy()):
        x, y, height = centres[row], middles[row, column], heights[row, column]
        axes.bar(
            x,
            height,
            widths[row],
            y - height / 2,
            color=plots.BLUE if residual > 2 else "#FBE9C0" if residual < -2 else "white",
            hatch="///" if residual < -2 else None,
            edgecolor=plots.GREY,
            linewidth=0.5,
        )
        if height > 0.05:
            label = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            text = f"{residual:+.0f}".replace("-", "−")
            axes.text(x, y, text, ha="center", va="center", bbox=label)
    axes.set_xticks(centres, map(str, counts.index))
    axes.set_yticks(middles[0], map(str, counts.columns))
    axes.set(xlabel=counts.index.name, ylabel=counts.columns.name)
    axes.margins(0)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)

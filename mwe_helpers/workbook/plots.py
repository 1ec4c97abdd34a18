"""One look for all figures: print sizes, embedded fonts, and colours that survive greyscale."""

from typing import Any, Literal

import matplotlib.pyplot as plt
import seaborn as sns
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .. import patterns

# Inches, as in a two-column journal.
WIDTHS = {"column": 3.3, "page": 6.9}
# From Okabe and Ito's palette for colour-blind readers. Neighbours differ in lightness too.
COLOURS = ["#0072B2", "#E69F00", "#000000", "#56B4E9", "#D55E00", "#999999"]
BLUE, ORANGE, BLACK, SKY, RED, GREY = COLOURS
LINES = ["-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (6, 3))]
MARKERS = ["o", "s", "^", "D", "v", "x"]
PATTERNS = {name: pattern.title for name, pattern in patterns.PATTERNS.items()}


def use_style() -> None:
    small = dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "legend.fontsize"], 7.5)
    normal = ["font.size", "axes.labelsize", "axes.titlesize", "legend.title_fontsize"]
    sns.set_theme(
        "paper",
        "ticks",
        font="DejaVu Sans",
        rc={
            **small,
            **dict.fromkeys(normal, 8),
            "axes.prop_cycle": cycler(color=COLOURS, linestyle=LINES),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "figure.dpi": 150,
            "legend.frameon": False,
            "pdf.fonttype": 42,
            "savefig.dpi": 300,
            "svg.hashsalt": "mwe",
            "text.parse_math": False,  # $x$ in a corpus is text
        },
    )


def figure(
    width: Literal["column", "page"] = "column", height: float = 2.4, **subplots: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `plt.subplots`, at the size at which it will be printed."""
    return plt.subplots(figsize=(WIDTHS[width], height), layout="constrained", **subplots)


def log_scale(axes: Axes, which: Literal["x", "y"] = "x") -> None:
    """A logarithmic axis with plain numbers. Matplotlib's own labels need the maths parser."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    low, high = sorted(axis.get_view_interval())
    axis.set_major_locator(LogLocator(subs=(1, 3) if high < 500 * low else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())

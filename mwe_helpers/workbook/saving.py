"""The one way out of a notebook for figures and tables."""

from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import polars as pl
from IPython.display import Image, display
from matplotlib.figure import Figure

from ..runtime import cache
from ..tables import export

# Without dates, the same figure is the same file.
FORMATS: dict[str, dict[str, None]] = {
    "pdf": {"CreationDate": None},
    "svg": {"Date": None},
    "png": {},
}
SCREEN_DPI = 125
LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    # After a row's \\, a bracket or a star would be read as that command's argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    # pdfLaTeX's UTF-8 knows accented letters, but not these.
    | {
        sign: f"${name}$"
        for sign, name in zip(
            "≥≤−≈√∞", [r"\geq", r"\leq", "-", r"\approx", r"\surd", r"\infty"], strict=True
        )
    }
    | {
        letter: f"$\\{name}$"
        for letter, name in zip(
            "αβλμσχρΔΣ",
            ["alpha", "beta", "lambda", "mu", "sigma", "chi", "rho", "Delta", "Sigma"],
            strict=True,
        )
    }
    | {sign: f"$_{digit}$" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    """One row of headings, with a meaningful index as the first columns."""
    numbered = table.index.names == [None] and pd.api.types.is_integer_dtype(table.index)
    flat = table.reset_index(drop=numbered)
    parts = (name if isinstance(name, tuple) else (name,) for name in flat.columns)
    return flat.set_axis([" ".join(map(str, name)).strip() for name in parts], axis=1)


def write_data(table: pd.DataFrame, file: Path) -> None:
    flat = _flat(table).infer_objects()
    texts = [name for name in flat if not pd.api.types.is_numeric_dtype(flat[name])]
    export.write(pl.from_pandas(flat.astype(dict.fromkeys(texts, "string"))), file)


def latex(table: pd.DataFrame, decimals: int) -> str:
    """A booktabs `tabular`."""

    def cell(value: object) -> str:
        if pd.isna(value):
            return "--"
        return (f"{value:.{decimals}f}" if isinstance(value, float) else str(value)).translate(
            LATEX
        )

    flat = _flat(table)
    columns = "".join("r" if pd.api.types.is_numeric_dtype(kind) else "l" for kind in flat.dtypes)
    head, *rows = (
        " & ".join(map(cell, row)) + r" \\" for row in [flat.columns, *flat.itertuples(index=False)]
    )
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


@dataclass(frozen=True)
class Saver:
    folder: Path

    def figure(self, figure: Figure, name: str, data: pd.DataFrame) -> None:
        """Show a figure, and write it as PDF, SVG and PNG, with the data behind it as CSV."""
        stem = self.folder / "figures" / name
        for format, metadata in FORMATS.items():
            with cache.atomic(Path(f"{stem}.{format}")) as draft:
                figure.savefig(draft, metadata=metadata)
            figure.set_layout_engine("none")  # lay out once: it is most of the cost
        write_data(data, Path(f"{stem}.csv"))
        plt.close(figure)
        width = round(figure.get_figwidth() * SCREEN_DPI)
        display(Image(Path(f"{stem}.png").read_bytes(), width=width, alt=name.replace("-", " ")))

    def table(self, table: pd.DataFrame, name: str, decimals: int = 3) -> None:
        """Show a table, and write it as CSV, in full precision, and as LaTeX."""
        stem = self.folder / "tables" / name
        write_data(table, Path(f"{stem}.csv"))
        with cache.atomic(Path(f"{stem}.tex")) as draft:
            draft.write_text(latex(table, decimals), "utf-8")
        with pd.option_context("display.precision", decimals):
            display(table.round(decimals))

    def lexicon(self, mwes: pd.DataFrame, name: str = "mwes") -> None:
        for suffix in ("csv", "xlsx", "json"):
            write_data(mwes, self.folder / f"{name}.{suffix}")

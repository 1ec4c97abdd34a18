"""The one way out of a notebook for figures and tables."""

import html
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import polars as pl
from IPython.display import Image, Markdown, display
from matplotlib.figure import Figure

from ..runtime import cache, outputs
from ..tables import export
from . import results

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


@contextmanager
def _saving(file: Path) -> Iterator[None]:
    """A file that must be kept does not stop the notebook. It says where the new one went."""
    try:
        yield
    except outputs.KeptError as kept:
        print(f"{kept}.")
    else:
        results.disclaim(file)


def write_data(
    table: pd.DataFrame, file: Path, inputs: Sequence[Path] = (), subject: str = ""
) -> None:
    flat = _flat(table).infer_objects()
    texts = [name for name in flat if not pd.api.types.is_numeric_dtype(flat[name])]
    typed = pl.from_pandas(flat.astype(dict.fromkeys(texts, "string")))
    with _saving(file):
        export.write(typed, file, inputs, subject)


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


def _caption(kind: str, name: str, markdown: str) -> None:
    if markdown:
        display(Markdown(f"**{kind} {name}.** {markdown}"))


@dataclass(frozen=True)
class Saver:
    folder: Path
    inputs: Sequence[Path] = ()
    corpus: Sequence[Path] = ()

    def figure(self, figure: Figure, name: str, data: pd.DataFrame, *, caption: str = "") -> None:
        """Show a figure, and write it as PDF, SVG and PNG, with the data behind it as CSV."""
        images = {}
        for format, metadata in FORMATS.items():
            figure.savefig(image := io.BytesIO(), format=format, metadata=metadata)
            figure.set_layout_engine("none")  # lay out once: it is most of the cost
            images[format] = image.getvalue()
        images["svg"] = export.xml_safe(images["svg"].decode()).encode()
        for format, content in images.items():
            self._write(content, f"figures/{name}.{format}")
        write_data(data, self.folder / f"figures/{name}.csv", self.inputs)
        plt.close(figure)
        width = round(figure.get_figwidth() * SCREEN_DPI)
        alt = html.unescape(re.sub(r"<[^>]*>|[*`]", "", caption)) or name.replace("-", " ")
        display(Image(images["png"], width=width, alt=html.escape(alt)))
        _caption("Figure", name, caption)

    def table(
        self, table: pd.DataFrame, name: str, decimals: int = 3, *, caption: str = ""
    ) -> None:
        """Show a table, and write it as CSV, in full precision, and as LaTeX."""
        write_data(table, self.folder / f"tables/{name}.csv", self.inputs)
        self._write(latex(table, decimals).encode(), f"tables/{name}.tex")
        _caption("Table", name, caption)
        with pd.option_context("display.precision", decimals):
            display(table.round(decimals))

    def lexicon(self, mwes: pd.DataFrame, name: str = "mwes") -> None:
        """Any but the ranked lexicon is the user's own work, which another corpus leaves alone."""
        subject = "" if name == "mwes" else cache.key(*sorted(map(outputs.checksum, self.corpus)))
        for suffix in ("csv", "xlsx", "json"):
            write_data(mwes, self.folder / f"{name}.{suffix}", self.inputs, subject)

    def _write(self, content: bytes, name: str) -> None:
        with _saving(file := self.folder / name), outputs.writing(file, self.inputs) as draft:
            draft.write_bytes(content)

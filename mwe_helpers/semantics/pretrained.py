"""The word vectors that come with a language's spaCy model."""

from collections.abc import Iterable
from functools import cache as remember
from importlib import metadata, util
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from ..languages import Language
from ..runtime import cache
from ..runtime.errors import InputError, import_extra


def _folder(language: Language) -> Path | None:
    """Where the model keeps its vectors. Importing the model would load all of spaCy."""
    model = language.spacy_model
    found = util.find_spec(model) if model and util.find_spec("spacy") else None
    if found is None or found.origin is None:
        return None
    folder = Path(found.origin).parent / f"{model}-{metadata.version(model)}" / "vocab"
    return folder if np.load(folder / "vectors", mmap_mode="r").size else None


def version(language: Language) -> str | None:
    """The model's name and version, or None if no model with vectors is installed."""
    folder = _folder(language)
    return folder.parent.name if folder else None


@remember
def _table(folder: Path) -> Any:
    return import_extra("spacy.vectors", "text").Vectors().from_disk(folder, exclude=["strings"])


def vectors(lemmas: Iterable[str], language: Language) -> pd.DataFrame:
    """A row for each distinct lemma that the model knows, as written or in lower case."""
    folder = _folder(language)
    if folder is None:
        if not language.spacy_model:
            raise InputError(f"No pretrained vectors are set up for {language.code!r}")
        raise InputError(
            "Pretrained vectors need spaCy and its model. In a clone of the workbook, run: "
            f'pip install ".[text]" && python -m spacy download {language.spacy_model}'
        )
    distinct = list(dict.fromkeys(lemmas))

    def look_up() -> pl.DataFrame:
        written = _table(folder).find(keys=distinct)
        lower = _table(folder).find(keys=[lemma.lower() for lemma in distinct])
        return pl.DataFrame({"row": np.where(written >= 0, written, lower)})

    target = cache.path("pretrained", __name__, distinct, version(language))
    rows = cache.table(target, look_up)["row"].to_numpy()
    known = pd.Index(distinct, dtype=str, name="lemma")[rows >= 0]
    return pd.DataFrame(np.load(folder / "vectors", mmap_mode="r")[rows[rows >= 0]], known)

from math import log

import numpy as np
import pandas as pd
import polars as pl
import pytest

from mwe_helpers.parallel.links import SCHEMA
from mwe_helpers.surveyed import translation

LINKS = {
    ("en", "eis"): ["requirements"] * 3 + ["comply"],  # the slides' example: 0.562
    ("en", "stellen"): ["put", "put", None, None],
    ("de", "stellen"): ["stellen"] * 4,
    ("en", "rare"): ["a", "b"],
}


def test_melamed():
    rows = [
        (language, 0, sentence, 1, word, link)
        for (language, word), links in LINKS.items()
        for sentence, link in enumerate(links)
    ]
    entropies = translation.semantic_entropy(pl.LazyFrame(rows, SCHEMA, orient="row"))
    stellen = (0.5 * log(2) + 2 * 0.25 * log(4) + 0) / 2
    assert entropies.to_dict() == pytest.approx({"eis": 0.562, "stellen": stellen}, abs=5e-4)
    candidates = pd.DataFrame({"pattern": "V_NP", "dependent": ["Eis", "rare"], "head": "stellen"})
    expected = [(0.562 + stellen) / 2, np.nan]
    found = translation.melamed(entropies, candidates)
    assert list(found) == pytest.approx(expected, abs=5e-4, nan_ok=True)

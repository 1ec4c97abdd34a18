import numpy as np
import pandas as pd
import pytest

from mwe_helpers.languages import Language


@pytest.fixture
def no_vectors():
    return Language("xx")


@pytest.fixture
def generated():
    """Generated candidates, listed where salience is high and modifiability low."""

    def make(size=300, seed=0):
        random = np.random.default_rng(seed)
        names = ["salience", "log_likelihood", "head_entropy", "p_ipr", "modifiability"]
        table = pd.DataFrame(random.normal(size=(size, len(names))), columns=names)
        signal = table["salience"] - table["modifiability"] + random.normal(0, 0.5, size)
        return table.assign(
            pattern="V_PP",
            marker=random.choice(["in", "op", "aan"], size),
            dependent=[f"n{seed}-{number // 3}" for number in range(size)],
            head=[f"v{number % 12}" for number in range(size)],
            freq=random.integers(3, 30, size),
            in_lexicon=signal > 0.8,
        )

    return make

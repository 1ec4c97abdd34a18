import numpy as np
import polars as pl

import mwe_helpers as mwe
from mwe_helpers.features.interaction import interaction
from mwe_helpers.patterns.keys import PARTS
from mwe_helpers.stats.triples import METHODS

COUNTS = pl.DataFrame(
    [
        ("V_PP", "tot", "stand", "komen", 9),
        ("V_NP", "", "rol", "spelen", 8),
        ("V_PP", "aan", "orde", "stellen", 7),
        ("V_PP", "aan", "orde", "komen", 2),
        ("V_PP", "in", "stand", "houden", 1),
    ],
    schema=["pattern", "marker", "dependent", "head", "freq"],
    orient="row",
)


def test_candidates_get_the_estimates_of_the_uncut_table():
    features = interaction(COUNTS[:3], COUNTS.reverse())
    triples = COUNTS.to_pandas().query("pattern == 'V_PP'")
    for method in METHODS:
        expected = mwe.mu123(triples, method, factors=PARTS).reindex(range(3))
        np.testing.assert_allclose(features[f"mu123_{method}"], expected, atol=1e-5)


def test_other_counts_do_not_get_the_cached_estimates():
    doubled = COUNTS.with_columns(pl.col("freq") * 2)
    assert not interaction(COUNTS, COUNTS).equals(interaction(COUNTS, doubled))


def test_a_corpus_without_triples():
    assert interaction(COUNTS[1], COUNTS[1]).rows() == [(None, None, None)]


def test_rare_prepositions_share_a_level(monkeypatch):
    monkeypatch.setattr("mwe_helpers.features.interaction.PREPOSITIONS", 2)
    triples = COUNTS.filter(pattern="V_PP")
    pooled = triples.with_columns(pl.col("marker").replace({"in": "tot"})).to_pandas()
    found = interaction(triples, COUNTS)["mu123_penalised"]
    np.testing.assert_allclose(found, mwe.mu123(pooled, "penalised", factors=PARTS), atol=1e-4)

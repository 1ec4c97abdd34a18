"""Selectional preference between a noun and its slot: a verb, with its preposition if it has one.

The slides describe both scores in words only, so the equations are a reconstruction.
"""

import numpy as np
import pandas as pd
import polars as pl

from ..patterns import KEY
from ..patterns.keys import SLOT
from ..semantics import Space
from ..semantics.clusters import CLUSTER_SIZE, noun_clusters
from ..semantics.cooccurrence import MIN_COUNT


def preferences(types: pl.DataFrame) -> pd.DataFrame:
    """Resnik's selectional association, both ways, for every type. Patterns are kept apart.

    `slot_for_noun` is A(s, n) = P(n|s)·ln(P(n|s) / P(n)) / KL(P(·|s) ‖ P): the noun's share in
    the slot's divergence from the average slot. `noun_for_slot` swaps the two roles.
    """
    # In a fixed order, sums come out the same to the last digit.
    table = types.select(*KEY, "freq").sort(KEY).to_pandas()
    slot, noun = (table.groupby(by).ngroup() for by in (SLOT, ["pattern", "dependent"]))
    freq = table["freq"].astype(float)
    slot_freq, noun_freq, total = (
        freq.groupby(by).transform("sum") for by in (slot, noun, table["pattern"])
    )
    information = freq * np.log(freq * total / (slot_freq * noun_freq))
    for name, group in ("slot_for_noun", slot), ("noun_for_slot", noun):
        # The group's frequency, by which both parts would be divided, cancels.
        divergence = information.groupby(group).transform("sum")
        table[name] = information / divergence.where(divergence > 1e-9)
    return table.assign(slot=slot)


def uniqueness(preferred: pd.DataFrame, cluster: pd.Series, rivals: pd.Index) -> pd.Series:
    """A(s, n) / Σ A(s, m), over n itself and the `rivals` m in its cluster; from 0 to 1.

    A noun that the slot avoids counts as 0. One with no rival in its cluster has no score.
    """
    own = preferred["slot_for_noun"].clip(lower=0)
    is_rival = preferred["dependent"].isin(rivals)
    group = preferred["dependent"].map(cluster)
    together = own.where(is_rival, 0).groupby([preferred["slot"], group]).transform("sum")
    share = (own / (together + own.where(~is_rival, 0))).mask(own == 0, 0)
    others = group.map(cluster[cluster.index.isin(rivals)].value_counts()).astype(float) - is_rival
    return share.where(others > 0)


def selection(
    space: Space,
    types: pl.DataFrame,
    candidates: pd.DataFrame,
    seed: int = 0,
    cluster_size: int = CLUSTER_SIZE,
) -> pd.DataFrame:
    """`semantic_uniqueness` and `selectional_association`. High values point to an MWE."""
    preferred = preferences(types)
    nouns = space.counts.words.filter(word_class="NOUN").to_pandas().set_index("lemma")
    # A pronoun that the tagger took for a noun a few times is still no noun.
    in_slots = preferred.groupby("dependent")["freq"].sum().reindex(nouns.index, fill_value=0)
    nouns = nouns[2 * nouns["freq"] >= in_slots]
    clusters = noun_clusters(space, seed, cluster_size).filter(nouns.index, axis=0)
    # Rarer nouns have a vector only if a candidate asked for one, so they are no one's rival.
    rivals = nouns.index[nouns["common"]]
    # Most types are too rare for a score, and no one's rival.
    preferred = preferred[(preferred["freq"] >= MIN_COUNT) | preferred["dependent"].isin(rivals)]
    runs = [uniqueness(preferred, cluster, rivals) for _, cluster in clusters.items()]
    scores = preferred[KEY].assign(
        semantic_uniqueness=pd.concat(runs, axis=1).mean(axis=1),
        selectional_association=preferred["noun_for_slot"],
    )
    enough = scores[preferred["freq"] >= MIN_COUNT].set_index(KEY)
    return candidates[KEY].join(enough, on=KEY).drop(columns=KEY)

"""How much an expression's contexts resemble those of its words (Baldwin et al. 2003)."""

import numpy as np
import pandas as pd
import polars as pl

from ..corpus import Corpus
from ..extraction import KEY
from ..semantics import Space, particle_verbs
from ..semantics.cooccurrence import ROLES
from ..semantics.neighbours import closest

NEIGHBOURS = 50
POOL = 5_000  # commonest words, among which neighbours are sought
BATCH = 4_000  # expressions; each has its own copy of its verb's long row of counts


def _overlap(
    first: np.ndarray, second: np.ndarray, space: Space, own: list[pd.Index]
) -> np.ndarray:
    """The share of nearest words that two vectors have in common, their `own` words apart."""
    pool = space.common_words.head(POOL)
    shares = np.full(len(first), np.nan)
    if len(pool) < 4 * NEIGHBOURS:  # in so few words, any two lists overlap
        return shares
    known = ~np.isnan(first + second).any(axis=1)
    banned = np.column_stack([pool.index.get_indexer(terms) for terms in own])[known]
    lists = [
        closest(side[known], pool.to_numpy(), NEIGHBOURS, banned)[0] for side in (first, second)
    ]
    shares[known] = (np.diff(np.sort(np.hstack(lists))) == 0).sum(axis=1) / NEIGHBOURS
    return shares


def _terms(lemmas: pl.Series, word_class: str) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([lemmas.to_list(), [word_class] * len(lemmas)])


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first.astype(float) * second).sum(axis=1).clip(-1, 1)


def decomposability(space: Space, candidates: pd.DataFrame, overlap: bool = True) -> pd.DataFrame:
    """`lsa_verb`, `lsa_noun` and `lsa_overlap`. High means like its word, so low points to an MWE.

    The first two are cosines with the verb and the noun as they are used outside the expression.
    The last is the share of their nearest words that the expression and that verb have in common.
    It takes most of the time, and is left missing unless `overlap` is true.
    """
    expressions = space.counts.expressions
    places = pd.MultiIndex.from_frame(expressions.select(KEY).to_pandas())
    rows = places.get_indexer(pd.MultiIndex.from_frame(candidates[KEY]))
    scores = np.full((len(candidates), 3), np.nan)
    counted = np.flatnonzero(rows >= 0)
    for start in range(0, len(counted), BATCH):
        batch = counted[start : start + BATCH]
        chosen = rows[batch]
        whole = space.embed(space.counts.of_expressions[chosen])
        verb, noun = (space.embed(space.counts.outside(role, chosen)) for role in ROLES)
        scores[batch, 0], scores[batch, 1] = _cosines(whole, verb), _cosines(whole, noun)
        if overlap:
            own = [_terms(expressions[role].gather(chosen), kind) for role, kind in ROLES.items()]
            scores[batch, 2] = _overlap(whole, verb, space, own)
    return pd.DataFrame(scores, candidates.index, ["lsa_verb", "lsa_noun", "lsa_overlap"])


def of_particle_verbs(space: Space, corpus: Corpus) -> pd.DataFrame:
    """Each particle verb against its simple verb, as the report compares *cut out* with *cut*."""
    verbs = space.counts.words.filter(word_class="VERB").select("lemma", "freq")
    table = verbs.join(particle_verbs(corpus), on="lemma", maintain_order="left")
    own = [_terms(table[name], "VERB") for name in ("lemma", "simple_verb")]
    whole, simple = (space.words.reindex(terms).to_numpy() for terms in own)
    return table.to_pandas().assign(
        lsa_verb=_cosines(whole, simple), lsa_overlap=_overlap(whole, simple, space, own)
    )

"""How much an expression's contexts resemble those of its words (Baldwin et al. 2003)."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import polars as pl
from tqdm import tqdm

from ..corpus import Corpus
from ..patterns.keys import KEY, word_class
from ..runtime import workers
from ..semantics import Space, particle_verbs
from ..semantics.cooccurrence import ROLES
from ..semantics.neighbours import closest

Vectors = np.ndarray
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


def _terms(table: pl.DataFrame, lemma: str, word_class: pl.Expr) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(table.select(lemma, word_class=word_class).to_pandas())


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first.astype(float) * second).sum(axis=1).clip(-1, 1)


def beside_words(
    space: Space, candidates: pd.DataFrame, scores: Callable[..., list[Vectors]], names: list[str]
) -> pd.DataFrame:
    """The `scores` of batches of expressions, given their vectors and their verbs' and nouns'."""
    expressions = space.counts.expressions
    keys = pl.from_pandas(candidates[KEY]).cast(pl.String).with_row_index("candidate")
    counted = keys.join(expressions.with_row_index("row"), on=KEY, maintain_order="left")

    def compare(batch: pl.DataFrame) -> tuple[pl.Series, Vectors]:
        rows = batch["row"].to_numpy()
        whole = space.embed(space.counts.of_expressions[rows])
        parts = (space.embed(space.counts.outside(role, rows)) for role in ROLES)
        return batch["candidate"], np.column_stack(scores(batch, whole, *parts))

    _ = space.common_words  # made once, before the threads ask for it
    found = np.full((len(candidates), len(names)), np.nan)
    batches = workers.ordered_map(compare, counted.iter_slices(BATCH))
    for places, values in tqdm(batches, "Comparing contexts", -(-len(counted) // BATCH), delay=5):
        found[places] = values
    return pd.DataFrame(found, candidates.index, names)


def decomposability(space: Space, candidates: pd.DataFrame, overlap: bool = True) -> pd.DataFrame:
    """`lsa_verb`, `lsa_noun` and `lsa_overlap`. High means like its word, so low points to an MWE.

    The first two are cosines with the verb and the noun as they are used outside the expression.
    The last is the share of their nearest words that the expression and that verb have in common.
    It takes most of the time, and is left missing unless `overlap` is true.
    """

    def scores(words: pl.DataFrame, whole: Vectors, verb: Vectors, noun: Vectors) -> list[Vectors]:
        shared = np.full(len(words), np.nan)
        if overlap:
            own = [_terms(words, role, word_class(role)) for role in ROLES]
            shared = _overlap(whole, verb, space, own)
        return [_cosines(whole, verb), _cosines(whole, noun), shared]

    return beside_words(space, candidates, scores, ["lsa_verb", "lsa_noun", "lsa_overlap"])


def of_particle_verbs(space: Space, corpus: Corpus) -> pd.DataFrame:
    """Each particle verb against its simple verb, as the report compares *cut out* with *cut*."""
    verbs = space.counts.words.filter(word_class="VERB").select("lemma", "freq")
    table = verbs.join(particle_verbs(corpus), on="lemma", maintain_order="left")
    own = [_terms(table, name, pl.lit("VERB")) for name in ("lemma", "simple_verb")]
    whole, simple = (space.words.reindex(terms).to_numpy() for terms in own)
    return table.to_pandas().assign(
        lsa_verb=_cosines(whole, simple), lsa_overlap=_overlap(whole, simple, space, own)
    )

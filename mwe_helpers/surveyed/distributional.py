"""Distributional methods: does a whole keep the company that its parts keep?"""

import numpy as np
import pandas as pd
import polars as pl

from ..features.decomposability import beside_words
from ..patterns import KEY
from ..semantics import Space, nearest
from ..semantics.space import unit
from .words import MIN_POOL, POOL, of_class, verb_forms

NEIGHBOURS = 50


def sum_similarity(whole: np.ndarray, verb: np.ndarray, noun: np.ndarray) -> np.ndarray:
    """cos(whole, verb + noun), row by row, for unit vectors."""
    return (whole * unit(verb + noun)).sum(axis=1)


def katz_giesbrecht(space: Space, candidates: pd.DataFrame) -> pd.Series:
    """`lsa_sum`: the cosine of a candidate with the sum of its words. Low points to an MWE.

    After Katz and Giesbrecht (2006). The words' vectors leave out their uses in the candidate.
    The slides mention only the comparison with the verb, which is `lsa_verb`.
    """
    found = beside_words(space, candidates, lambda _, *v: [sum_similarity(*v)], ["lsa_sum"])
    return found["lsa_sum"]


def verb_form_similarity(
    expressions: pd.DataFrame, verbs: pd.DataFrame, candidates: pd.DataFrame, language: str
) -> pd.Series:
    """cos(candidate, the verb form of its noun): *take a decision* is like *decide*.

    After Venkatapathy and Joshi (2005). Adapted: the verb form is found by its spelling. Missing
    if there is none, or if it is the candidate's own verb.
    """
    related = candidates["dependent"].map(
        verb_forms(set(candidates["dependent"]), verbs.index, language)
    )
    related = related[related.notna() & (related != candidates["head"])]
    wholes = expressions.reindex(pd.MultiIndex.from_frame(candidates.loc[related.index, KEY]))
    cosines = (wholes.to_numpy(float) * verbs.loc[related].to_numpy()).sum(axis=1)
    return pd.Series(cosines, related.index).reindex(candidates.index)


def particle_verb_neighbours(space: Space, particle_verbs: pl.DataFrame) -> pd.DataFrame:
    """The nearest verbs of each particle verb whose simple verb could be among them."""
    verbs = of_class(space.common_words, "VERB").head(POOL)
    usable = particle_verbs.filter(pl.col("simple_verb").is_in(list(verbs.index)))["lemma"]
    asked = verbs.index.isin(usable.to_list()) & (len(verbs) >= max(MIN_POOL, 4 * NEIGHBOURS))
    return nearest(verbs[asked], verbs, NEIGHBOURS)


def mccarthy(neighbours: pd.DataFrame, particle_verbs: pl.DataFrame) -> pd.DataFrame:
    """McCarthy, Keller and Carroll's (2003) two signs that a particle verb is compositional.

    `sameparticle` counts its neighbours with the same particle, and `simplexasneighbor` says
    whether its simple verb is a neighbour. Adapted: neighbours by LSA, not by a thesaurus built
    from grammatical relations.
    """
    parts = particle_verbs.to_pandas().set_index("lemma")
    verb, neighbour = neighbours["query"], neighbours["neighbour"]
    signs = pd.DataFrame(
        {
            "sameparticle": neighbour.map(parts["particle"]) == verb.map(parts["particle"]),
            "simplexasneighbor": neighbour == verb.map(parts["simple_verb"]),
        }
    )
    scores = signs.groupby(verb).agg({"sameparticle": "sum", "simplexasneighbor": "any"})
    return parts.join(scores, how="inner").rename_axis("lemma")

"""The surveyed measures that need no labels, as feature columns."""

from collections.abc import Iterator

import pandas as pd
import polars as pl

from .. import memory
from ..extraction import KEY
from ..features.affinity import PHRASE
from ..features.candidates import attach, beside, numbered
from ..semantics import Space
from ..semantics.cooccurrence import MIN_COUNT
from . import distributional, statistical, substitution, words

# +1 where a high value points to an MWE, −1 where a low one does.
DIRECTIONS = {
    "synonym_preference": 1,
    "lin_overlaps": -1,
    "least_mi_difference": 1,
    "lexical_fixedness": 1,
    "syntactic_fixedness": 1,
    "overall_fixedness": 1,
    "supplement_share": 1,
    "determiner_share": -1,
    "modifier_share": -1,
    "wermter_hahn": 1,
    "light_shape_preference": 1,
    "light_verb_association": 1,
    "skew_divergence": 1,
    "distributed_freq": 1,
    "verb_form_similarity": 1,
    "lsa_sum": -1,
}
DECIMALS = 6  # beyond these, a sum depends on the order in which threads finish


def _substitution(
    candidates: pd.DataFrame, counts: pl.DataFrame, space: Space, senses: pl.DataFrame | None
) -> Iterator[pl.LazyFrame]:
    near = substitution.by_neighbours(candidates, counts, space, substitution.LIN_NEIGHBOURS)
    yield substitution.lin(near)
    yield substitution.least_difference(near)
    yield substitution.lexical_fixedness(
        substitution.by_neighbours(candidates, counts, space, substitution.FIXEDNESS_NEIGHBOURS)
    )
    if senses is not None:
        yield substitution.pearce(substitution.by_synonyms(candidates, counts, senses))


def columns(
    candidates: pd.DataFrame,
    counts: pl.DataFrame,
    occurrences: pl.LazyFrame,
    space: Space,
    senses: pl.DataFrame | None,
) -> pd.DataFrame:
    """The columns of `DIRECTIONS`, on the candidates' index.

    A candidate seen under three times has no values. Without a wordnet's `senses`, there is no
    `synonym_preference`.
    """
    language = space.language.code
    enough = candidates[candidates["freq"] >= MIN_COUNT]
    keys = pl.from_pandas(enough[KEY]).cast(pl.String)
    everything = statistical.shapes(occurrences, language)
    skew = statistical.skew_divergence(counts.lazy(), keys.lazy()).collect(engine="streaming")

    def features(batch: pl.DataFrame) -> list[pl.LazyFrame]:
        own = numbered(everything, batch).filter(pl.len().over("candidate") >= MIN_COUNT)
        return [
            statistical.supplements(numbered(occurrences, batch)),
            statistical.syntactic_fixedness(statistical.shape_counts(own, everything)),
            statistical.light_shape_preference(own, everything),
        ]

    counted = attach(keys.join(skew, on=PHRASE, how="left", maintain_order="left"), features)
    for scores in _substitution(enough, counts, space, senses):
        memory.release()
        counted = beside(counted, scores.collect(engine="streaming"))
    measured = counted.drop(KEY).cast(pl.Float64).to_pandas().set_axis(enough.index)
    table = enough.join(measured.round(DECIMALS))
    verbs = words.of_class(space.common_words, "VERB")
    table = table.assign(
        overall_fixedness=statistical.overall_fixedness,
        wermter_hahn=statistical.wermter_hahn,
        light_verb_association=statistical.light_verb_association,
        distributed_freq=statistical.distributed_frequency,
        verb_form_similarity=distributional.verb_form_similarity(
            space.expressions, verbs, enough, language
        ),
        lsa_sum=distributional.katz_giesbrecht(space, enough),
    )
    return table.filter(list(DIRECTIONS)).astype(float).reindex(candidates.index)

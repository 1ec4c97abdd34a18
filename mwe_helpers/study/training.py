"""The rows that the model is trained on. `min_freq` and `verbs` have no say in them.

They are the corpus's frequent types, its commonest rare ones, and those of another corpus.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd
import polars as pl

from ..corpus import default
from ..models.folds import draws
from ..models.kernel import MOST_SAMPLED
from ..models.scoring import FREQUENT
from ..patterns import KEY, PATTERNS
from ..patterns.keys import named
from ..reference.matching import plain
from ..runtime.errors import InputError
from ..semantics import pretrained

if TYPE_CHECKING:
    from .study import Study

# Of a pattern's frequent types: the commonest, and a random sample of the rest. That bounds the
# work on types below `min_freq`.
COMMONEST, SAMPLED = 10_000, 10_000
BORROWED = MOST_SAMPLED // 2  # types of each pattern
ENOUGH_LISTED = 200  # with this many candidates of a pattern, another corpus adds little
# With no lexicon and fewer judged yes, a model ranks worse than the combined ranks do.
ENOUGH_JUDGED = 80
FEWEST_CANDIDATES = 10  # a shorter list is not worth parsing the default corpus for
log = logging.getLogger(__name__)


def _default_is_installed(study: Study) -> bool:
    """Whether the default corpus can be had without a download."""
    has_parser = pretrained.version(study.text.language) is not None
    return has_parser and all(map(default.installed, default.CORPORA))


def other_corpus(study: Study, frequent: pd.DataFrame) -> Study | None:
    """The corpus that `learn_from` names. Unnamed, it is the default one where that helps."""
    name = study.learn_from
    if name is None:
        listed = frequent.groupby("pattern")["in_lexicon"].sum()
        helps = len(frequent) >= FEWEST_CANDIDATES and listed.min() < ENOUGH_LISTED
        is_own_text = study.corpus is not None and not study.is_counted
        if not (helps and is_own_text and study.lexicon is None and _default_is_installed(study)):
            return None
        log.info(
            "Few candidates are listed, so the model is also trained on the default corpus, which "
            "is parsed once. To do without, set learn_from (--learn-from) to none."
        )
        return replace(study, corpus=None, verbs=None)
    if name in ("none", ["none"]):
        return None
    return replace(study, corpus=None if name in ("default", ["default"]) else name, verbs=None)


def _commonest(types: pl.DataFrame, room: Mapping[str, int], seed: int) -> pl.DataFrame:
    """The keys of as many types as each pattern has room for. Ties are broken at random."""
    places = pl.col("pattern").replace_strict(room, default=0, return_dtype=pl.Int64)
    rank = pl.col("freq").rank("min", descending=True).over("pattern")
    near = types.select(*KEY, "freq").filter(places > 0).filter(rank <= places)
    shuffled = near.with_columns(draw=draws(near.select(KEY).to_pandas(), seed))
    ordered = shuffled.sort(-pl.col("freq"), "draw", *KEY)
    return ordered.filter(pl.int_range(pl.len()).over("pattern") < places).select(KEY)


def _judged(study: Study) -> pl.DataFrame:
    """The types that the user has judged. No sample leaves them out."""
    if not study.judged:
        return study.evidence.counts.clear()
    types = named(study.evidence.counts.lazy()).filter(plain("key").is_in(list(study.judged)))
    return types.collect(engine="streaming")


def _with_cheap_features(study: Study, source: Study, *keys: pl.DataFrame) -> list[pd.DataFrame]:
    if not any(map(len, keys)):
        return []
    evidence = source.evidence.of(pl.concat(part.select(KEY) for part in keys).unique())
    return [study.label(evidence.candidates).join(evidence.usage)]


def _with_all_features(study: Study, keys: pl.DataFrame) -> pd.DataFrame:
    """In the order of the candidates. Features are computed only for types that are none."""
    chosen = study.features.merge(keys.to_pandas(), on=KEY)
    if len(missing := keys.join(study.corpus_features, on=KEY, how="anti")):
        evidence = study.evidence.of(missing)
        rest = study.label(evidence.candidates).join(evidence.costly_features(study.parallel))
        chosen = pd.concat([chosen, rest]) if len(chosen) else rest
    return chosen.sort_values(["freq", *KEY], ascending=[False] + [True] * len(KEY))


def _frequent(study: Study, judged: pl.DataFrame) -> pd.DataFrame:
    types = study.evidence.counts.select(*KEY, "freq").filter(pl.col("freq") >= FREQUENT)
    commonest = _commonest(types, dict.fromkeys(PATTERNS, COMMONEST), study.seed)
    rest = types.join(commonest, on=KEY, how="anti").with_columns(freq=0)
    sample = _commonest(rest, dict.fromkeys(PATTERNS, SAMPLED), study.seed)
    keys = pl.concat([commonest, sample, judged.filter(pl.col("freq") >= FREQUENT).select(KEY)])
    return _with_all_features(study, keys.unique())


def extra_rows(study: Study) -> pd.DataFrame:
    """The labelled training rows. `source` names those of another corpus.

    Rare types and those of another corpus have only the cheap features. The lexicon has no say in
    which of a corpus's types are chosen.
    """
    if study.listed.empty and study.learn_from not in (None, "none", ["none"]):
        raise InputError("learn_from needs a lexicon to label that corpus with. Name one")
    if study.features.empty:
        return study.features
    judged = _judged(study)
    parts = [frequent := _frequent(study, judged)]
    if not study.listed.empty and (other := other_corpus(study, frequent)):
        types = _commonest(other.evidence.counts, dict.fromkeys(PATTERNS, BORROWED), study.seed)
        name = "the default corpus" if other.corpus is None else "another corpus"
        parts += [rows.assign(source=name) for rows in _with_cheap_features(study, other, types)]
    if len(judged) or not study.listed.empty:
        taken = pd.concat(rows["pattern"] for rows in parts).value_counts()
        room = {name: MOST_SAMPLED - int(taken.get(name, 0)) for name in PATTERNS}
        is_rare = pl.col("freq") < FREQUENT
        rare = _commonest(
            study.evidence.counts.filter(is_rare), {} if study.is_counted else room, study.seed
        )
        parts += _with_cheap_features(study, study, rare, judged.filter(is_rare))
    rows = pd.concat(parts, ignore_index=True)
    if study.listed.empty:
        accepted = rows.groupby("pattern")["in_lexicon"].transform("sum")
        rows["in_lexicon"] &= accepted >= ENOUGH_JUDGED
    return rows

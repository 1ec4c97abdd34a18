"""What the model learns from besides the candidates: rarer types, and another corpus."""

import logging
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd
import polars as pl

from ..corpus import default
from ..models.folds import lots
from ..models.kernel import MOST_TAUGHT
from ..patterns import KEY
from ..runtime.errors import InputError
from ..semantics import pretrained

if TYPE_CHECKING:
    from .study import Study

BORROWED = MOST_TAUGHT // 2  # types of each pattern
ENOUGH_LISTED = 200  # with this many candidates of a pattern, another corpus adds little
FEWEST_CANDIDATES = 10  # a shorter list is not worth parsing the default corpus for
log = logging.getLogger(__name__)


def _default_is_installed(study: Study) -> bool:
    """Whether the default corpus can be had without a download."""
    has_parser = pretrained.version(study.text.language) is not None
    return has_parser and all(map(default.installed, default.CORPORA))


def other_corpus(study: Study) -> Study | None:
    """The corpus that `learn_from` names. Unnamed, it is the default one where that helps."""
    named = study.learn_from
    if named is None:
        listed = study.labelled.groupby("pattern")["in_lexicon"].sum()
        helps = len(study.labelled) >= FEWEST_CANDIDATES and listed.min() < ENOUGH_LISTED
        is_own_text = study.corpus is not None and not study.is_counted
        if not (helps and is_own_text and study.lexicon is None and _default_is_installed(study)):
            return None
        log.info(
            "Few candidates are listed, so the model also learns from the default corpus, which "
            "is parsed once. To do without, set learn_from (--learn-from) to none."
        )
        return replace(study, corpus=None)
    if named in ("none", ["none"]):
        return None
    return replace(study, corpus=None if named in ("default", ["default"]) else named)


def _commonest(source: Study, room: dict[str, int], taken: pl.DataFrame) -> pl.DataFrame:
    """The commonest types that are not taken, as many as each pattern has room for."""
    wanted = source.counts.lazy().filter(pl.col("pattern").is_in([*filter(room.get, room)]))
    free = wanted.join(taken.lazy(), on=KEY, how="anti").collect(engine="streaming")
    lowest = {
        pattern: least
        for pattern, places in room.items()
        if (least := free.filter(pattern=pattern)["freq"].top_k(places).min())
    }
    if not lowest:
        return source.corpus_features.clear()
    floor = pl.col("pattern").replace_strict(lowest, default=None, return_dtype=pl.Int64)
    near = free.filter(pl.col("freq") >= floor)
    chosen = (
        near.with_columns(lot=lots(near.select(KEY).to_pandas(), source.seed))
        .sort(-pl.col("freq"), "lot", *KEY)
        .filter(pl.int_range(pl.len()).over("pattern") < pl.col("pattern").replace_strict(room))
    )
    return source.describe(chosen.drop("lot"))


def _rows(study: Study, source: Study, types: pl.DataFrame) -> pd.DataFrame:
    return study.label(types.to_pandas()).join(source.usage_of(types))


def extra_rows(study: Study) -> pd.DataFrame:
    """Labelled types with their cheap features. `source` names those of another corpus.

    No label has a say in which of a corpus's types are chosen.
    """
    if study.listed.empty:
        if study.learn_from not in (None, "none", ["none"]):
            raise InputError("learn_from needs a lexicon to label that corpus with. Name one")
        return pd.DataFrame()
    keys = study.corpus_features.select(KEY)
    sizes = study.labelled["pattern"].value_counts()
    parts = []
    if (other := other_corpus(study)) and len(sizes):
        types = _commonest(other, dict.fromkeys(sizes.index, BORROWED), keys.clear())
        name = "the default corpus" if other.corpus is None else "another corpus"
        parts.append(_rows(study, other, types).assign(source=name))
        sizes = sizes.add(parts[0]["pattern"].value_counts(), fill_value=0)
    room = {str(pattern): max(0, MOST_TAUGHT - int(size)) for pattern, size in sizes.items()}
    if not study.is_counted and len(rarer := _commonest(study, room, keys)):
        parts.append(_rows(study, study, rarer))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()

"""Find sets of words in sentences, in any order and with any gaps."""

import numpy as np
import polars as pl

from ..patterns.matcher import spread
from ..patterns.trees import Trees, Words

REACH = 40  # words, on either side of an expression's rarest word


def sentence_bounds(trees: Trees, words: Words) -> tuple[Words, Words]:
    """Where each word's sentence starts, and where the next one does."""
    starts = np.append(np.flatnonzero(trees.id == 1), trees.none)
    which = np.searchsorted(starts, words, side="right")
    return starts[which - 1], starts[which]


def distance(trees: Trees, one: Words, other: Words) -> Words:
    """The steps between words in the tree: 1, 2, or 3 for any more."""
    above, above_other = trees.parent[one], trees.parent[other]
    close = (above == above_other) | (trees.parent[above] == other)
    close |= trees.parent[above_other] == one
    return np.where((above == other) | (above_other == one), 1, np.where(close, 2, 3))


def find(trees: Trees, terms: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """The `parts` of each `match`, with the `word` that fills each; `trees.none` if none does.

    `terms` lists each `word` under every `term` that it answers to. `parts` has a row for each
    `term` of an `entry`, which may be `optional`. A match starts at each use of the entry's rarest
    term, and takes for every further part the word nearest in the tree to those that it has.
    """
    size = trees.none + 1
    vocabulary = pl.Enum(parts["term"].unique(maintain_order=True))
    coded = terms.select("word", pl.col("term").cast(vocabulary, strict=False).to_physical())
    keys = coded.drop_nulls().select(pl.col("term").cast(pl.Int64) * size + pl.col("word"))
    index = keys.to_series().sort().unique(maintain_order=True).to_numpy()
    bounds = np.searchsorted(index, np.arange(len(vocabulary.categories) + 1) * size)

    code = parts["term"].cast(vocabulary).to_physical().cast(pl.Int64)
    plan = (
        parts.select("entry", "optional", code=code, uses=np.diff(bounds)[code.to_numpy()])
        .with_row_index("part")
        .filter(((pl.col("uses") > 0) | pl.col("optional")).all().over("entry"))
        .sort("entry", "optional", "uses", "part")
    )
    codes, optional, uses = (plan[name].to_numpy() for name in ("code", "optional", "uses"))
    places = plan["part"].to_numpy()
    firsts = np.flatnonzero(plan["entry"].is_first_distinct().to_numpy())
    owner, at = spread(bounds[codes[firsts]], uses[firsts])
    first, length = firsts[owner], np.diff(firsts, append=len(plan))[owner]
    chosen = (index[at] % size)[:, None]
    start, end = sentence_bounds(trees, chosen[:, 0])
    low, high = np.maximum(start, chosen[:, 0] - REACH), np.minimum(end, chosen[:, 0] + REACH + 1)

    found, alive = [], np.arange(len(chosen))
    for step in range(1, length.max(initial=1) + 1):
        done = length[alive] == step
        match = np.repeat(alive[done], step)
        found.append((match, first[match] + np.arange(len(match)) % step, chosen[done].ravel()))
        alive, chosen = alive[~done], chosen[~done]
        part = first[alive] + step
        left, right = (np.searchsorted(index, codes[part] * size + x[alive]) for x in (low, high))
        owner, at = spread(left, right - left)
        word, taken = (index[at] % size)[:, None], chosen[owner]
        own, earlier = part[owner, None], first[alive][owner, None] + np.arange(step)
        costs = 1000 * distance(trees, word, taken) + np.abs(word - taken)
        # An optional word, such as an article, goes with the part that follows it.
        cost = (costs + 4000 * (optional[own] & (places[earlier] != places[own] + 1))).min(axis=1)
        # A word may fill two parts (daarmee is both er and met), but not the same part twice.
        repeated = codes[earlier] == codes[own]
        free = ~(repeated & (word == taken)).any(axis=1)
        best = np.full(len(alive), 10_000 * size + trees.none)
        np.minimum.at(best, owner[free], (cost * size + word[:, 0])[free])
        kept = (best % size != trees.none) | optional[part]
        alive, chosen = alive[kept], np.column_stack([chosen, best % size])[kept]
    match, part, word = map(np.concatenate, zip(*found, strict=True))
    return parts[plan["part"].gather(part)].with_columns(match=match, word=word)

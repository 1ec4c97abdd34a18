"""Word alignment with Thot's version of eflomal (Östling and Tiedemann 2016).

Links are a list for each pair of segments, which holds for each source word the positions of its
target words.
"""

import sys
from collections.abc import Sequence
from importlib.util import find_spec

from ..runtime.errors import import_extra, missing_extra

Segments = Sequence[Sequence[str]]
Links = list[list[list[int]]]

STEM = 5  # letters by which the aligner knows a word; inflected forms then share their evidence


def missing_aligner() -> str:
    """What stands in the way of aligning words; empty if nothing does."""
    if find_spec("thot"):
        return ""
    if sys.version_info >= (3, 15):
        return "Word alignment needs sil-thot, which runs on Python 3.14 but not yet on later ones"
    return str(missing_extra("Word alignment needs sil-thot", "translation"))


def _choose(choosers: Segments, offered: Segments) -> list[list[int]]:
    """For each word of `choosers`, its word in `offered`: counted from 1, or 0 for none."""
    model = import_extra("thot.alignment", "translation").EflomalAlignmentModel()
    # One seeded chain, sampled in a fixed order, gives the same links on any number of cores.
    model.num_samplers, model.seed, model.deterministic = 1, 1, True
    model.emit_training_alignments = True
    # Half of eflomal's own schedule, which also shrinks as the corpus grows.
    sweeps = max(12, round(2500 / len(choosers) ** 0.5))
    model.set_iterations(sweeps // 4, sweeps // 4, sweeps)
    for pair in zip(offered, choosers, strict=True):
        model.add_sentence_pair(*([word.lower()[:STEM] for word in side] for side in pair))
    model.start_training()
    for _ in range(model.scheduled_iterations):
        model.train()
    model.end_training()
    return [model.get_training_alignment(number)[1].to_list() for number in range(len(choosers))]


def source_to_target(source: Segments, target: Segments) -> Links:
    """Each source word has at most one link."""
    return [[[at - 1] if at else [] for at in choices] for choices in _choose(source, target)]


def target_to_source(source: Segments, target: Segments) -> Links:
    """Each target word has at most one link, so a source word may have several."""
    links: Links = [[[] for _ in words] for words in source]
    for words, choices in zip(links, _choose(target, source), strict=True):
        for position, at in enumerate(choices):
            if at:
                words[at - 1].append(position)
    return links


def refined(forward: Links, backward: Links) -> Links:
    """The links on which both directions agree, grown by Och and Ney's (2003) refined method."""
    matrix = import_extra("thot.common", "translation").WordAlignmentMatrix
    links = []
    for both in zip(forward, backward, strict=True):
        pairs = [[(word, at) for word, linked in enumerate(way) for at in linked] for way in both]
        either = sorted({*pairs[0], *pairs[1]})
        width = 1 + max((at for _, at in either), default=0)
        there, back = matrix(len(both[0]), width), matrix(len(both[0]), width)
        for cells, way in zip((there, back), pairs, strict=True):
            for pair in way:
                cells.set(*pair)
        grown = there.och_symmetrize(back)
        words: list[list[int]] = [[] for _ in both[0]]
        for word, at in either:
            if grown[word, at]:
                words[word].append(at)
        links.append(words)
    return links

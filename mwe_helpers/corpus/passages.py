"""Cut plain text, in paragraphs or a sentence a line, into passages for the parser."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ..languages import Language
from . import hyphens, typography
from .files import Shard

MAX_PASSAGE = 10_000  # characters given to the parser at once; its memory grows with them
MAX_WRAP_WIDTH = 200
FULL_STOP = re.compile(r"[.!?…][\s\"'»)\]]*$")
LEIPZIG_NUMBER = re.compile(r"^\d+\t")


def passages(shard: Shard, language: Language) -> Iterator[tuple[str, tuple[int, list[int]]]]:
    """Each passage, with its first row and the offsets at which its further rows begin."""
    source = shard.text().split("\n")
    bounds = accumulate((origin.lines for origin in shard.origins), initial=0)
    pieces = (
        piece for span in pairwise(bounds) for piece in _pieces(source[slice(*span)], language)
    )
    lines: list[str] = []
    for row, (line, runs_on) in enumerate(pieces):
        lines.append(line)
        if runs_on:
            continue
        passage, first = "".join(lines), row + 1 - len(lines)
        offsets = list(accumulate(map(len, lines[:-1])))
        for start, end in _spans(passage):
            skipped = bisect_right(offsets, start)
            inside = offsets[skipped : bisect_right(offsets, end)]
            yield passage[start:end], (first + skipped, [at - start for at in inside])
        lines = []


def _cleaned(line: str) -> str:
    # Single spaces only: spaCy makes tokens of any other white space.
    words = " ".join(LEIPZIG_NUMBER.sub("", typography.plain(line)).split())
    is_broken = words[-1:].isalpha() and line.rstrip().endswith(typography.SOFT_HYPHEN)
    return words + typography.SOFT_HYPHEN * is_broken


def _pieces(source: list[str], language: Language) -> list[tuple[str, bool]]:
    """Each line of a file as it stands in its passage, and whether that goes on in the next."""
    lines = [_cleaned(line) for line in source]
    filled = [row for row, line in enumerate(lines) if line]
    # Empty lines end a paragraph, unless they lie at the end of a page or within a word.
    following = {
        row: after
        for row, after in pairwise(filled)
        if after == row + 1
        or "\f" in "".join(source[row : after + 1])
        or (hyphens.is_broken(lines[row], lines[after]) and lines[after][0].islower())
    }
    pieces = [(line.removesuffix(typography.SOFT_HYPHEN), False) for line in lines]
    for row in _run_on(lines, following):
        line, after = lines[row], following[row]
        is_broken = hyphens.is_broken(line, lines[after])
        joined = hyphens.mended(line, lines[after], language) if is_broken else pieces[row][0] + " "
        pieces[row:after] = [(joined, True)] + [("", True)] * (after - row - 1)
    return pieces


def _run_on(lines: list[str], following: dict[int, int]) -> set[int]:
    """The rows of a file that were wrapped in mid-sentence at a fixed width."""
    width = sorted(map(len, lines))[len(lines) * 95 // 100]
    unfinished = {
        row: lines[after]
        for row, after in following.items()
        if not FULL_STOP.search(lines[row][-8:])
    }
    broken = {row for row, after in unfinished.items() if hyphens.is_broken(lines[row], after)}
    full = {
        row
        for row, after in unfinished.items()
        if len(lines[row]) + 1 + len(after.partition(" ")[0]) > 0.7 * width
    }
    # Headlines and transcripts lack full stops too, but they do not fill their lines and go on.
    evidence = {row for row in full if _continues(unfinished[row])} | broken
    punctuated = any(FULL_STOP.search(line[-8:]) for line in lines)
    if width <= MAX_WRAP_WIDTH and punctuated and 3 * len(evidence) > len(unfinished):
        return full | broken
    return {row for row in broken if unfinished[row][0].islower()}


def _continues(line: str) -> bool:
    """Whether a line seems to start in mid-sentence. In capitals, its first letter cannot tell."""
    return line[0].islower() or (line.isupper() and ". " in line)


def _spans(passage: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(passage):
        end = start + MAX_PASSAGE
        if end < len(passage):
            stop, space = passage.rfind(". ", start, end), passage.rfind(" ", start, end)
            end = stop + 1 if stop > start else space if space > start else end
        yield start, end
        start = end + (passage[end : end + 1] == " ")

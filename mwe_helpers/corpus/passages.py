"""Cut plain text, in paragraphs or a sentence a line, into passages for the parser."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from .files import Shard

MAX_PASSAGE = 10_000  # characters given to the parser at once; its memory grows with them
MAX_WRAP_WIDTH = 200
FULL_STOP = re.compile(r"[.!?…][\s\"'’”»)\]]*$")
LEIPZIG_NUMBER = re.compile(r"^\d+\t")


def passages(shard: Shard) -> Iterator[tuple[str, tuple[int, list[int]]]]:
    """Each passage, with its first row and the offsets at which its further rows begin."""
    text = unicodedata.normalize("NFC", shard.text().replace("\ufeff", ""))
    # Single spaces only: spaCy makes tokens of any other white space.
    lines = [" ".join(LEIPZIG_NUMBER.sub("", line).split()) for line in text.split("\n")]
    bounds = accumulate((origin.lines for origin in shard.origins), initial=0)
    first = 0
    for row, runs_on in enumerate(
        runs_on for start, end in pairwise(bounds) for runs_on in _run_on(lines[start:end])
    ):
        if runs_on:
            continue
        passage = " ".join(lines[first : row + 1])
        offsets = list(accumulate(len(line) + 1 for line in lines[first:row]))
        for start, end in _spans(passage):
            skipped = bisect_right(offsets, start)
            inside = offsets[skipped : bisect_right(offsets, end)]
            yield passage[start:end], (first + skipped, [at - start for at in inside])
        first = row + 1


def _run_on(lines: list[str]) -> list[bool]:
    """For each line of a file, whether it was wrapped in mid-sentence at a fixed width."""
    width = sorted(map(len, lines))[len(lines) * 95 // 100]
    pairs = list(pairwise([*lines, ""]))
    unfinished = [bool(line and after and not FULL_STOP.search(line[-8:])) for line, after in pairs]
    full = [len(line) + 1 + len(after.partition(" ")[0]) > 0.7 * width for line, after in pairs]
    runs_on = [open_end and filled for open_end, filled in zip(unfinished, full, strict=True)]
    # Headlines and transcripts lack full stops too, but they do not fill their lines and go on.
    evidence = sum(on and after[0].islower() for on, (_, after) in zip(runs_on, pairs, strict=True))
    punctuated = any(FULL_STOP.search(line[-8:]) for line in lines)
    wrapped = width <= MAX_WRAP_WIDTH and punctuated and 3 * evidence > sum(unfinished)
    return runs_on if wrapped else [False] * len(lines)


def _spans(passage: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(passage):
        end = start + MAX_PASSAGE
        if end < len(passage):
            stop, space = passage.rfind(". ", start, end), passage.rfind(" ", start, end)
            end = stop + 1 if stop > start else space if space > start else end
        yield start, end
        start = end + (passage[end : end + 1] == " ")

"""Read ready word alignments in Pharaoh format: a line of `source-target` pairs per segment."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..corpus import typography
from ..runtime.errors import InputError


def links(line: str, sources: int, targets: int) -> list[list[int]]:
    """For each of so many source tokens, the positions of its target tokens. Both count from 0."""
    linked: list[set[int]] = [set() for _ in range(sources)]
    for item in line.split():
        # Hand alignments mark a link as merely possible with ? or p.
        if not (pair := re.fullmatch(r"(\d{1,9})[-?p](\d{1,9})", item)):
            raise InputError(f"{item[:20]!r} is not a link such as 0-1")
        source, target = int(pair[1]), int(pair[2])
        if source >= sources or target >= targets:
            raise InputError(
                f"link {item} points outside {sources} source and {targets} target tokens. "
                "Links give the source first, and count from 0 the tokens between spaces"
            )
        linked[source].add(target)
    return [sorted(positions) for positions in linked]


def token_numbers(forms: Sequence[str], line: str) -> list[int]:
    """For each of the parser's words, the space-separated token of `line` in which it stands."""
    tokens = [typography.plain(token) for token in line.split()]
    ends, letters = list(accumulate(map(len, tokens))), "".join(tokens)
    # The line may start with a sentence number, and start or end with half of a broken word.
    whole = "".join(forms)
    start = letters.rfind(whole if letters.endswith(whole) else "".join(forms[:-1]))
    start = min(start, len(letters) - 1)
    return [bisect_right(ends, at) for at in accumulate(map(len, forms[:-1]), initial=start)]

"""Precision and recall of sentence alignment, on line-aligned files damaged on purpose.

    python tests/benchmarks/sentence_alignment.py FOLDER

FOLDER holds NTREX (Federmann et al. 2022) as ntrex.nl, ntrex.en, ntrex.de and ntrex.es.
A pairing is right if both sides hold exactly the same original lines. Recall is the share of the
original lines left on both sides that stand in a right pairing. The `galechurch` package is
measured too if it is installed.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from stopwatch import has_module

from mwe_helpers.parallel.sentences import align_sentences

# Shares of lines merged and dropped on each side, and the share cut from the translation's start.
DAMAGE = {
    "5% merged, 1% dropped": (0.05, 0.01, 0),
    "10% merged, 5% dropped": (0.10, 0.05, 0),
    "5% merged, 1% dropped, first half missing": (0.05, 0.01, 0.5),
}


def damage(count, merged, dropped, cut, random):
    """For each new line, the numbers of the original lines in it."""
    groups = []
    for number in range(int(cut * count), count):
        draw = random.random()
        if draw < merged and groups:
            groups[-1].append(number)
        elif draw < 1 - dropped:
            groups.append([number])
    return groups


def workbook(source, target):
    return [
        (range(a, b), range(c, d))
        for a, b, c, d, _ in align_sentences(source, target).itertuples(index=False)
    ]


def gale_church(source, target):
    import json

    import galechurch

    beads = (line.split(":") for line in galechurch.align(source, target).to_pharaoh_lines())
    return [pair for bead in beads if all(pair := [json.loads(side) for side in bead])]


def measure(aligner, texts, groups):
    pairings = aligner(
        *(
            [" ".join(text[number] for number in group) for group in side]
            for text, side in zip(texts, groups, strict=True)
        )
    )
    originals = [
        [
            {number for line in lines for number in side[line]}
            for lines, side in zip(pairing, groups, strict=True)
        ]
        for pairing in pairings
    ]
    right = [source for source, target in originals if source == target]
    shared = set.intersection(*({number for group in side for number in group} for side in groups))
    return {"precision": len(right) / len(pairings), "recall": sum(map(len, right)) / len(shared)}


def main(folder):
    aligners = [workbook, gale_church] if has_module(sys.executable, "galechurch") else [workbook]
    rows = []
    for language in ("en", "de", "es"):
        texts = [
            (folder / f"ntrex.{code}").read_text("utf-8").splitlines() for code in ("nl", language)
        ]
        for name, (merged, dropped, cut) in DAMAGE.items():
            random = np.random.default_rng(0)
            groups = [damage(len(texts[0]), merged, dropped, share, random) for share in (0, cut)]
            rows += [
                {"damage": name, "aligner": aligner.__name__, "language": language}
                | measure(aligner, texts, groups)
                for aligner in aligners
            ]
    table = pd.DataFrame(rows).pivot(index=["damage", "aligner"], columns="language")
    print(table.round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))

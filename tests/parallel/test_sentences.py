import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_helpers.parallel import align_sentences, sentences


def generated(count, seed=0):
    """Lines and their "translations", a fifth longer. Every tenth pair shares a number."""
    random = np.random.default_rng(seed)
    lengths = random.integers(20, 300, count)
    marks = [f" {number}" * (number % 10 == 5) for number in range(count)]
    source = ["a" * length + mark for length, mark in zip(lengths, marks, strict=True)]
    noisy = (1.2 * lengths + random.normal(0, 3, count)).astype(int)
    return source, ["b" * length + mark for length, mark in zip(noisy, marks, strict=True)]


def spans(source, target, **settings):
    table = align_sentences(source, target, **settings)
    return set(table.drop(columns="probability").itertuples(index=False, name=None))


def test_merged_lines_are_found_on_either_side():
    source, target = generated(60)
    target[20:22] = [" ".join(target[20:22])]
    source[40:42] = [" ".join(source[40:42])]
    found = spans(source, target)
    assert {(19, 20, 19, 20), (20, 22, 20, 21), (40, 41, 39, 41), (58, 59, 58, 59)} <= found
    assert len(found) == 58


@pytest.mark.parametrize("missing", [range(700), range(300, 1000), range(200, 600)])
@pytest.mark.parametrize("swap", [False, True])
def test_a_missing_part_does_not_derail_the_rest(missing, swap):
    source, target = generated(1000)
    kept = [number for number in range(1000) if number not in missing]
    texts = source, [target[number] for number in kept]
    found = spans(*texts[::-1]) if swap else spans(*texts)
    found = {(c, d, a, b) for a, b, c, d in found} if swap else found
    right = {(number, number + 1, at, at + 1) for at, number in enumerate(kept)}
    assert len(found & right) >= 0.99 * len(found)
    assert len(found & right) >= 0.9 * len(right)


def test_empty_lines_keep_their_numbers():
    source, target = generated(3)
    assert spans(["", *source], [target[0], " ", *target[1:]]) == {
        (1, 2, 0, 1),
        (2, 3, 2, 3),
        (3, 4, 3, 4),
    }
    assert spans([], target) == spans(source, [""]) == set()


def test_probabilities_equal_a_sum_over_all_alignments():
    source, target = ["a" * n for n in (30, 50, 40, 90)], ["b" * n for n in (35, 80, 45, 50)]
    usual = sum(map(len, target)) / 4

    def ways(i, j):
        if (i, j) == (4, 4):
            yield 1.0, ()
        for a, b in [*sentences.SHAPES, (1, 0), (0, 1)]:
            if i + a > 4 or j + b > 4:
                continue
            if a and b:
                lengths = (len("".join(lines)) for lines in (source[i : i + a], target[j : j + b]))
                evidence = sentences._evidence(*map(np.array, lengths), b * usual, b)
                weight = sentences.SHAPES[a, b] * np.exp(evidence)
            else:
                edge = (j if a else i) in (0, 4)
                weight = sentences.UNTRANSLATED_AT_EDGE if edge else sentences.UNTRANSLATED
            for rest, steps in remembered[i + a, j + b]:
                yield weight * rest, ((i, i + a, j, j + b), *steps)

    remembered = {}
    for cell in sorted(np.ndindex(5, 5), reverse=True):
        remembered[cell] = list(ways(*cell))
    total = sum(weight for weight, _ in remembered[0, 0])
    table = align_sentences(source, target, min_probability=0.01)
    assert len(table) > 5
    for *span, probability in table.itertuples(index=False):
        through = sum(weight for weight, steps in remembered[0, 0] if tuple(span) in steps)
        assert probability == pytest.approx(through / total)


LINES = st.lists(st.text("ab 12", max_size=60), max_size=40)


@given(LINES, LINES)
def test_pairings_never_overlap_or_cross(source, target):
    table = align_sentences(source, target)
    for side, lines in (("source", source), ("target", target)):
        bounds = table[[f"{side}_start", f"{side}_stop"]].to_numpy().ravel()
        assert (np.diff([0, *bounds, len(lines)]) >= 0).all()
    assert table.probability.between(0.7, 1 + 1e-9).all()

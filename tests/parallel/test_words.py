import random

from mwe_helpers.parallel import words


def generated(count=300):
    """Word-for-word "translations" in which the first two words change places."""
    draw = random.Random(0)
    numbers = [draw.sample(range(40), draw.randint(3, 8)) for _ in range(count)]
    source = [[f"s{number}" for number in line] for line in numbers]
    target = [[f"t{number}" for number in (line[1], line[0], *line[2:])] for line in numbers]
    return source, target


def test_both_directions_recover_a_known_dictionary():
    source, target = generated()
    right = [[[1], [0], *([at] for at in range(2, len(line)))] for line in source]
    for align in (words.source_to_target, words.target_to_source):
        links = align(source, target)
        assert sum(found == line for found, line in zip(links, right, strict=True)) > 290


def test_directions_differ_in_which_side_may_have_several_links():
    source, _ = generated()
    target = [[half + word for word in line for half in "ab"] for line in source]
    forward, backward = (
        [len(linked) for line in align(source, target) for linked in line]
        for align in (words.source_to_target, words.target_to_source)
    )
    assert max(forward) == 1
    assert backward.count(2) > 0.9 * len(backward)


def test_alignment_is_repeatable_where_the_data_decide_nothing():
    source, target = generated(60)
    assert words.source_to_target(source, target[::-1]) == words.source_to_target(
        source, target[::-1]
    )


def test_refined_links_grow_from_the_agreed_ones():
    # 1-1 is a neighbour of the agreed 0-1. 2-0 would be a second link for 2, far from its first.
    forward = [[[1], [1], [3], []]]
    backward = [[[1], [], [0, 3], []]]
    assert words.refined(forward, backward) == [[[1], [1], [3], []]]
    assert words.refined([[[]]], [[[]]]) == [[[]]]

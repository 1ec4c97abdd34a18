"""Generated sentences in which words belong to topics, for tests of distributional meaning."""

import numpy as np

TOPICS, NOUNS = 6, 40


def sentence(verb, noun, *context, particle=None):
    """A verb with *in* + noun. The context words hang loose, and so form no candidates."""
    words = [f"{verb}//VERB/0/root/fin", "in//ADP/3/case", f"{noun}//NOUN/1/obl/sg"]
    words += [f"{word}//NOUN/1/dep" for word in context]
    return " ".join(words + ([f"{particle}//ADP/1/compound:prt"] if particle else []))


def topical(seed=0):
    """Verb t goes with the nouns of topic t. Two things stray into another topic.

    They are the idiom *in n2x0 verb0* and the particle verb *afverb0*, both found in topic 1.
    """
    random = np.random.default_rng(seed)

    def nouns(topic, count):
        # As in real text, some words come from anywhere. Without them no axis is shared.
        topics = [topic] * count + list(random.integers(TOPICS, size=2))
        return [f"n{source}x{random.integers(NOUNS)}" for source in topics]

    free = [sentence(f"verb{t}", *nouns(t, 7)) for t in range(TOPICS) for _ in range(200)]
    idiom = [sentence("verb0", "n2x0", *nouns(1, 6)) for _ in range(8)]
    phrasal = [
        sentence("verb0", *nouns(topic, 7), particle=particle)
        for particle, topic in (("uit", 0), ("af", 1))
        for _ in range(20)
    ]
    return free + idiom + phrasal

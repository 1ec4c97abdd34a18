"""Find a pattern in all of a shard's trees at once. Each step is a look-up in arrays."""

import numpy as np

from .definitions import Pattern, Role
from .links import Graph, Links
from .trees import Mask, Words

type Matches = dict[str, Links]  # by role, with an entry for each match


def spread(starts: Words, lengths: Words) -> tuple[Words, Words]:
    """All the numbers in these ranges, after the range that each is in."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]


def _fits(graph: Graph, role: Role, words: Words) -> Mask:
    return graph.trees.upos.among(*role.classes, at=words) | (not role.classes)


def _taken(links: Links, chosen: Words) -> Links:
    return Links(*(column[chosen] for column in links))


def match(graph: Graph, pattern: Pattern) -> Matches:
    """Every way to fill the pattern's roles."""
    head, *others = pattern.roles
    governors = graph.links(others[0].relations).governor
    heads = governors[np.diff(governors, prepend=-1) > 0]
    heads = heads[_fits(graph, head, heads) & (heads != graph.trees.none)]
    found = {head.name: Links(graph.trees.parent[heads], heads, heads, heads)}
    for role in others:
        links, governors = graph.links(role.relations), found[role.of].word
        first = np.searchsorted(links.governor, governors)
        owner, link = spread(first, np.searchsorted(links.governor, governors, "right") - first)
        kept = _fits(graph, role, links.word[link])
        # A word may be its own marker (*daarmee*), but two sisters are two words.
        for sister in (other for other in others if other.of == role.of and other.name in found):
            kept &= found[sister.name].word[owner] != links.word[link]
        found = {name: _taken(earlier, owner[kept]) for name, earlier in found.items()}
        found[role.name] = _taken(links, link[kept])
    return found

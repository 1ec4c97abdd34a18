"""Turn Alpino's phrases into UD dependencies, for all the trees of a shard at once.

Each phrase gets one child as its head, by UD's rule that content words head function words.
The other children then depend on the word that those heads lead down to.
"""

import numpy as np
import polars as pl

from .labels import Labels, Mask, Words

# The child that comes first here heads its phrase. After `hd` come the heirs of a gapped verb.
HEADS = ("body", "nucl", "cnj", "mwp", "dp", "hd", "vc", "predc", "su", "obj1", "pc", "ld", "mod")
AUXILIARIES = ("hebben", "zijn", "worden", "zullen", "kunnen", "moeten", "mogen")
MAIN_CLAUSES = ("smain", "sv1", "whq", "du")
FINITE_CLAUSES = (*MAIN_CLAUSES, "ssub", "cp", "whsub", "rel", "whrel")
VERB_PHRASES = ("smain", "sv1", "ssub", "inf", "ppart")
RELATIONS = {
    "su": "nsubj",
    "sup": "expl",
    "pobj1": "expl",
    "se": "expl:pv",
    "obj1": "obj",
    "obj2": "iobj",
    "pc": "obl:arg",
    "predc": "xcomp",
    "vc": "xcomp",
    "predm": "advcl",
    "obcomp": "advcl",
    "svp": "compound:prt",
    "det": "det",
    "app": "appos",
    "cnj": "conj",
    "crd": "cc",
    "dlink": "cc",
    "cmp": "mark",
    "hd": "case",
    "hdf": "case",
    "mwp": "fixed",
    **dict.fromkeys(("mod", "ld", "me", "rhd", "whd"), "advmod"),
}


def _follow(step: Words) -> Words:
    """Where each node ends up by taking `step` until it stays put."""
    while not np.array_equal(further := step[step], step):
        step = further
    return step


class Phrases:
    """Alpino's nodes as arrays. A last, empty node stands for "none", and is above each tree."""

    def __init__(self, nodes: pl.DataFrame) -> None:
        self.none = len(nodes)
        self.nodes = pl.concat([nodes, nodes.clear(1)], rechunk=True)
        self.index = np.arange(self.none + 1)
        self.parent = self.nodes["parent"].fill_null(self.none).to_numpy().copy()
        self.is_word = self.nodes["form"].is_not_null().to_numpy()
        self.rel, self.cat, self.upos = (
            Labels(self.nodes[name].fill_null("")) for name in ("rel", "cat", "upos")
        )
        self._settle_shared_nodes()
        # Each node's first word. It stays `nowhere` for nodes with nothing but gaps under them.
        nowhere = np.iinfo(np.int32).max
        self.begin = self.nodes["begin"].fill_null(nowhere).to_numpy().copy()
        moving = np.flatnonzero(self.is_word)
        while len(moving):
            is_earlier = self.begin.take(moving) < self.begin.take(self.parent.take(moving))
            moving = moving[is_earlier]
            moving = moving[self.parent[moving] != self.none]
            np.minimum.at(self.begin, self.parent[moving], self.begin[moving])
            moving = self.parent[moving]
        self.filled = self.is_word | (self.begin != nowhere)

    def _settle_shared_nodes(self) -> None:
        """A node with an `index` has several places. Move it to the one that UD gives it."""
        shared = self.nodes.select("node", "tree", "index").drop_nulls()
        content = self.is_word | self.has(self.index < self.none)
        full = pl.Series(content[shared["node"].to_numpy()])
        pairs = (
            shared.filter(full)
            .unique(["tree", "index"], keep="first")
            .join(shared.filter(~full), on=["tree", "index"])
        )
        node, gap = pairs["node"].to_numpy(), pairs["node_right"].to_numpy()
        depth = (self.index < self.none).astype(np.intp)
        above = self.parent
        while (above != self.none).any():
            depth, above = depth + depth[above], above[above]
        # A relative pronoun belongs inside its clause, and a subject with its finite verb.
        moves = self.rel.among("rhd", "whd", at=node)
        moves |= self.rel.among("su", at=gap) & (depth[gap] < depth[node])
        order = np.lexsort((gap[moves], depth[gap[moves]]))
        node, first = np.unique(node[moves][order], return_index=True)
        gap = gap[moves][order][first]
        parent, codes = self.parent.copy(), self.rel.codes.copy()
        for column in (parent, codes):
            column[node], column[gap] = column[gap], column[node]
        # A gap inside the node that fills it would cut that node loose from its tree.
        above = parent
        for _ in range(self.none.bit_length()):
            if not (loose := above != self.none).any():
                break
            above = above[above]
        damaged = self.nodes["tree"].is_in(self.nodes["tree"].filter(loose).implode())
        keep = damaged.fill_null(False).to_numpy()
        self.parent = np.where(keep, self.parent, parent)
        self.rel.codes = np.where(keep, self.rel.codes, codes)

    def has(self, chosen: Mask) -> Mask:
        found = np.zeros(self.none + 1, bool)
        found[self.parent[chosen]] = True
        found[self.none] = False
        return found

    def child(self, chosen: Mask, rank: Words | None = None) -> Words:
        """For each node, its chosen child of the lowest rank; of equals, the leftmost."""
        children = np.flatnonzero(chosen & self.filled)
        order = self.begin[children].astype(np.int64)
        if rank is not None:
            order += rank[children].astype(np.int64) << 32
        best = np.full(self.none + 1, np.iinfo(np.int64).max)
        np.minimum.at(best, self.parent[children], order)
        is_best = order == best.take(self.parent.take(children))
        children = children[is_best]
        first = np.full(self.none + 1, self.none)
        first[self.parent[children]] = children
        first[self.none] = self.none
        return first

    def is_verb(self, *lemmas: str) -> Mask:
        """The verbs with one of these lemmas that head a phrase."""
        found = self.rel.among("hd") & self.upos.among("VERB")
        found[found] = self.nodes["lemma"].filter(found).is_in(lemmas).to_numpy()
        return found


def convert(nodes: pl.DataFrame) -> pl.DataFrame:
    """The words in order, with `id`, `head`, `deprel`, and Alpino's own label as `relation`."""
    phrases = Phrases(nodes)
    none, index, parent = phrases.none, phrases.index, phrases.parent
    rel, cat = phrases.rel, phrases.cat

    # Coordinated phrases count as what the first of them is.
    conjunct = phrases.child(rel.among("cnj"))
    like = _follow(np.where(conjunct == none, index, conjunct))
    complement = like[phrases.child(rel.among("vc"))][parent]
    auxiliary = phrases.is_verb(*AUXILIARIES) & cat.among("inf", "ppart", at=complement)
    passive = phrases.is_verb("zijn") & ~phrases.has(rel.among("su"))[complement]
    passive = (passive | phrases.is_verb("worden")) & cat.among("ppart", at=complement)
    copula = phrases.is_verb("zijn") & phrases.has(rel.among("predc") & phrases.filled)[parent]
    copula &= ~auxiliary

    rank = np.array([[*HEADS, label].index(label) for label in rel.values])[rel.codes]
    rank[rel.among("vc") & phrases.has(auxiliary)[parent]] = -1
    rank[rel.among("predc") & phrases.has(copula)[parent]] = -1
    in_pp = cat.among("pp")[parent]
    rank[in_pp & rel.among("vc", "predc")] = -1
    rank[in_pp & rel.among("obj1", "pobj1", "se")] = -2
    rank[phrases.upos.among("PUNCT") & ~rel.among("hd", "mwp")] = len(HEADS) + 1
    head_child = phrases.child(phrases.filled, rank)

    word = _follow(np.where(head_child == none, index, head_child))
    words = _in_order(phrases)
    # A word's relation is that of the largest phrase that it heads.
    largest = _follow(np.where(head_child[parent] == index, parent, index))[words]
    heads = word[parent[largest]]
    is_passive = np.zeros(none + 1, bool)
    is_passive[word[parent[passive]]] = True
    passive_subject = rel.among("su", at=largest) & is_passive[heads]
    verbs = {"aux:pass": passive[words], "aux": auxiliary[words], "cop": copula[words]}
    deprel = _relations(
        phrases, words, largest, like, head_child, verbs | {"nsubj:pass": passive_subject}
    )

    # Extraction reads the label of a copular phrase from its verb, and that of *ervoor dat ...*
    # from its adverb. A root is labelled by its top phrase.
    labelled = np.where(in_pp[largest] & rel.among("hd", at=largest), parent[largest], largest)
    relation = pl.Series(rel.values).gather(rel.codes[labelled])
    relation = relation.scatter(np.flatnonzero(copula[words]), "predc")
    relation = relation.scatter(np.flatnonzero(passive_subject), "obj1")

    table = phrases.nodes.select("tree", "row", "form", "lemma", "upos", "xpos", "feats")[words]
    tree = table["tree"].to_numpy()
    ids = np.zeros(none + 1, np.int32)
    ids[words] = np.arange(len(words)) - np.searchsorted(tree, tree) + 1
    upos = table["upos"].scatter(np.flatnonzero((auxiliary | copula)[words]), "AUX")
    return table.with_columns(
        id=ids[words], head=ids[heads], deprel=deprel, relation=relation, upos=upos
    )


def _in_order(phrases: Phrases) -> Words:
    words = np.flatnonzero(phrases.is_word)
    tree = phrases.nodes["tree"].gather(words).to_numpy()
    return words[np.argsort((tree << 32) + phrases.begin[words], kind="stable")]


def _relations(
    phrases: Phrases,
    words: Words,
    largest: Words,
    like: Words,
    head_child: Words,
    settled: dict[str, Mask],
) -> pl.Series:
    """Each word's UD relation: the first rule that holds, or else that of Alpino's label."""
    above = phrases.parent[largest]

    def rel(*labels: str) -> Mask:
        return phrases.rel.among(*labels, at=largest)

    def cat(*labels: str) -> Mask:
        return phrases.cat.among(*labels, at=like[largest])

    def upos(*labels: str) -> Mask:
        return phrases.upos.among(*labels, at=words)

    clause = cat(*FINITE_CLAUSES, "ti", "oti", "ahi")
    nominal = cat("pp", "np") | upos("NOUN", "PROPN", "PRON", "NUM", "SYM", "X")
    nominal |= cat("mwu") & upos("ADP", "DET")
    of_noun = phrases.cat.among("np", at=above) & rel("mod", "pc", "vc", "ld", "me", "obj1")
    gapped = phrases.cat.among(*VERB_PHRASES, at=above)
    gapped &= ~phrases.rel.among("hd", "vc", "predc", at=head_child[above])
    name = phrases.upos.among("PROPN", "X", "SYM", "NUM")
    possessive = phrases.nodes["feats"].gather(words).eq("Poss=Yes").to_numpy()
    follows = phrases.begin[largest] > phrases.begin[head_child[above]]
    rules = [
        ("root", above == phrases.none),
        ("flat", rel("mwp") & phrases.has(name & phrases.rel.among("mwp"))[above]),
        ("punct", upos("PUNCT") & ~rel("mwp")),
        ("csubj", rel("su") & clause & ~cat("whrel")),
        *settled.items(),
        ("orphan", gapped),
        ("acl:relcl", of_noun & cat("rel", "whrel")),
        ("parataxis", rel("mod") & cat(*MAIN_CLAUSES)),
        ("acl", of_noun & (clause | (upos("VERB") & ~cat("pp", "np", "mwu") & follows))),
        ("nummod", (of_noun | rel("det")) & upos("NUM") & ~cat("pp")),
        ("nmod", of_noun & nominal),
        ("amod", of_noun),
        ("nmod:poss", rel("det") & (possessive | upos("PROPN"))),
        ("nmod", rel("det") & upos("NOUN")),
        ("expl", rel("svp") & phrases.nodes["lemma"].gather(words).eq("er").to_numpy()),
        ("ccomp", rel("vc", "obj1") & cat(*FINITE_CLAUSES) & ~cat("whrel")),
        ("advcl", rel("mod", "ld") & (clause | cat("inf", "ppart", "ppres"))),
        ("obl", rel("mod", "ld", "me") & nominal),
    ]
    plain = [RELATIONS.get(label, "parataxis") for label in phrases.rel.values]
    otherwise = len(rules) + phrases.rel.codes[largest].astype(np.intp)
    chosen = np.select([holds for _, holds in rules], list(range(len(rules))), otherwise)
    return pl.Series([*(label for label, _ in rules), *plain]).gather(chosen)

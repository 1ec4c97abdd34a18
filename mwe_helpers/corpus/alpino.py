"""Read Alpino XML into the token table.

lxml checks each tree without building it. In well-formed XML every `<` starts a tag, so polars can
then take the attributes from all tags at once, in less time than a Python object per node costs.
"""

import html
import re
from collections.abc import Iterator

import numpy as np
import polars as pl
from lxml import etree

from ..languages import Language
from ..runtime.errors import InputError
from . import alpino_tags, alpino_trees, tokens
from .files import Shard

MAX_DEPTH = 256  # libxml2's own limit
END = b"</alpino_ds"
# What matters between trees. The rest, a DOCTYPE with its entities too, never meets the parser.
LANDMARK = re.compile(rb"<!--|<alpino_ds[\s>/]|</alpino_ds|</?node[\s>]")
NOT_MARKUP = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>", re.DOTALL)
PARSER_ERRORS = {
    "Excessive depth": f"elements are nested more than {MAX_DEPTH} deep",
    "Entity '": "entities are not expanded; write the character itself",
}


def read(shard: Shard, language: Language) -> pl.DataFrame:
    nodes = _nodes(shard)
    is_word = pl.col("form").is_not_null()
    words = nodes.filter(is_word)
    if words.is_empty():
        return pl.DataFrame(schema=tokens.SCHEMA)
    for wrong, cause in (
        (pl.col("begin").is_null(), "the word has no number in `begin`"),
        (~pl.struct("tree", "begin").is_first_distinct(), "two words have the same `begin`"),
        (pl.coalesce("lemma", "root").is_null(), "the word has neither `lemma` nor `root`"),
        (pl.coalesce("postag", "pos").is_null(), "the word has neither `postag` nor `pos`"),
        (pl.col("rel") == "", "the word has no relation in `rel`"),
        (pl.col("node").is_in(nodes["parent"].implode()), "a word has nodes under it"),
    ):
        if len(rows := words["row"].filter(words.select(wrong).to_series())):
            raise shard.error(rows[0], cause)
    return tokens.conform(alpino_trees.convert(alpino_tags.tag(nodes, language)))


class _BuildNothing:
    def close(self) -> None:
        pass


def _trees(shard: Shard) -> Iterator[bytes]:
    """The trees, checked, with only the line ends of comments and of whatever is between trees."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, target=_BuildNothing())
    data, done, end = shard.data, 0, 0

    def refuse(cause: str, line: int = 1) -> InputError:
        return shard.error(data.count(b"\n", 0, start) + line - 1, cause)

    while found := LANDMARK.search(data, end):
        start = found.start()
        if found[0] == b"<!--":
            if not (end := data.find(b"-->", start) + 1):
                raise refuse("the comment that starts here is not closed")
            continue
        if not found[0].startswith(b"<alpino_ds"):
            raise refuse("this stands outside any <alpino_ds> tree")
        end = data.find(b">", data.find(END, start)) + 1 or len(data)
        try:
            etree.fromstring(tree := data[start:end], parser)
        except etree.XMLSyntaxError as error:
            shard.text()
            if END not in tree or tree.count(b"<alpino_ds") > 1:
                raise refuse("the tree that starts here is not closed") from None
            cause = re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()
            known = (ours for theirs, ours in PARSER_ERRORS.items() if cause.startswith(theirs))
            cause = next(known, f"the XML is not well-formed ({cause:.100})")
            raise refuse(cause, error.lineno or 1) from None
        if b"!" in tree or b"?" in tree:  # one-byte searches are nearly free
            tree = NOT_MARKUP.sub(lambda found: b"\n" * found[0].count(b"\n"), tree)
        yield b"\n" * data.count(b"\n", done, start)
        yield tree
        done = end


def _attribute(tags: pl.Series, name: str) -> pl.Series:
    quoted = tags.str.extract(rf"""\s{name}\s*=\s*("[^"]+|'[^']+)""")
    values = quoted.str.slice(1).alias(name)
    escaped = values.filter(values.str.contains("&", literal=True)).unique()
    return values.replace(escaped, list(map(html.unescape, escaped))) if len(escaped) else values


def _node_tags(shard: Shard) -> pl.DataFrame:
    """Each node's start tag, with its `tree`, its `row` and its `depth`."""
    xml = b"".join([b"header", *_trees(shard)])
    characters = np.frombuffer(xml, np.uint8)
    newlines, starts = (np.flatnonzero(characters == ord(mark)) for mark in "\n<")
    tags = pl.read_csv(
        xml,
        new_columns=["tag"],
        eol_char="<",
        separator="\x01",
        quote_char=None,
        infer_schema=False,
    )
    tag = pl.col("tag").str
    tags = tags.with_columns(is_node=tag.contains(r"^node[\s/>]"))
    tags = tags.with_columns(opens=pl.col("is_node") & ~tag.contains("/>[^>]*$"))
    opens = pl.col("opens").cast(pl.Int64)
    return tags.with_columns(
        row=np.searchsorted(newlines, starts),
        tree=tag.starts_with("alpino_ds").cast(pl.Int64).cum_sum(),
        depth=(opens - tag.contains(r"^/node[\s>]")).cum_sum() - opens,
    ).filter("is_node")


def _nodes(shard: Shard) -> pl.DataFrame:
    """A row for each node, in document order."""
    tags = _node_tags(shard)
    columns = [_attribute(tags["tag"], name) for name in ("word", "rel", "index")]
    columns.append(_attribute(tags["tag"].set(~tags["opens"], None), "cat"))
    words = tags["tag"].set(columns[0].is_null(), None)
    columns += [_attribute(words, name) for name in ("begin", "postag", "lemma")]
    old = words.set(columns[-1].is_not_null() & columns[-2].is_not_null(), None)
    columns += [_attribute(old, name) for name in ("root", "pos", "num")]
    nodes = tags.select("tree", "row").hstack(columns).rename({"word": "form"})
    if b"\xcc" in shard.data or b"\xcd" in shard.data:
        nodes = nodes.with_columns(pl.col("form", "lemma", "root").str.normalize("NFC"))
    return nodes.with_columns(
        pl.col("rel", "cat").fill_null(""),
        pl.col("begin").cast(pl.Int32, strict=False),
        node=pl.int_range(pl.len()),
        parent=_parents(tags["depth"].to_numpy()),
    )


def _parents(depth: np.ndarray) -> pl.Series:
    """For each node, the last one before it that is one level higher."""
    places = depth * len(depth) + np.arange(len(depth))
    order = np.argsort(places)
    parents = order[np.searchsorted(places[order], places - len(depth)) - 1]
    return pl.Series(parents).scatter(np.flatnonzero(depth == 0), None)

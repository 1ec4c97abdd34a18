"""Find a corpus's expressions with a lexicon, a training file, or both."""

import logging
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from tqdm import tqdm

from .. import corpus as corpora
from ..corpus import Corpus, Sources, gold
from ..corpus.gold import PLACE
from ..languages import Language
from ..reference.lists import ducame_path, is_cupt
from ..runtime import cache, workers
from ..runtime.errors import InputError, missing_extra
from ..study import Study
from . import cupt, literal, lookup
from .lexicon import read, read_ducame

SCHEMA = pl.Schema(
    {
        "shard": pl.UInt32(),
        "sentence": pl.UInt32(),
        "ids": pl.List(pl.Int32),
        "category": pl.String(),
        "expression": pl.String(),
        "source": pl.String(),  # lexicon, seen or unseen
        "idiomatic": pl.Boolean(),
        "departures": pl.String(),
        "leaning": pl.Float64(),
        "score": pl.Float64(),
    }
)
EMBEDDABLE = ["IRV", "VPC.full", "VPC.semi"]


def _entries(lexicon: str | Path, language: Language, min_score: float | None) -> pl.DataFrame:
    if lexicon != "ducame":
        return read(Path(lexicon).expanduser(), language, min_score)
    if language.code != "nl":
        raise InputError(f"DUCAME is Dutch. For {language.code!r}, give --lexicon or --train")
    if (path := ducame_path()) is None:
        raise missing_extra("Give --lexicon or --train, or install the lexicon DUCAME", "ducame")
    target = cache.path("entries", read_ducame.__module__, path.read_bytes(), language)
    return cache.table(target, lambda: read_ducame(path, language))


def _longest(matches: pl.DataFrame) -> pl.DataFrame:
    """Drop a match that repeats another, or that lies within an idiomatic one."""
    # Annotated uses know best, then the lexicon. Of entries that differ in their open slots
    # alone, the shortest is shown.
    trust = pl.col("source").replace_strict({"seen": 0, "lexicon": 1, "unseen": 2})
    length = pl.col("expression").str.len_chars()
    matches = matches.sort(
        trust, ~pl.col("idiomatic"), "departures", length, "expression", maintain_order=True
    )
    matches = matches.unique([*PLACE, "ids"], keep="first", maintain_order=True).with_row_index()
    words = matches.select(
        "index", *PLACE, "idiomatic", "category", "source", id="ids", size=pl.col("ids").list.len()
    )
    words = words.filter(pl.len().over(PLACE) > 1).explode("id")
    pairs = words.join(words.filter("idiomatic"), on=[*PLACE, "id"])
    pairs = pairs.filter(pl.col("size") < pl.col("size_right"))
    pairs = pairs.filter(pl.len().over("index", "index_right") == pl.col("size"))
    embedded = pl.col("category").is_in(EMBEDDABLE) & (pl.col("category_right") == "VID")
    # The classifier has settled its own overlaps.
    embedded |= (pl.col("source") != "lexicon") & (pl.col("source_right") != "lexicon")
    taught = (pl.col("source") == "seen") & pl.col("idiomatic")
    loser = pl.when(taught).then("index_right").otherwise("index").alias("index")
    within = pairs.filter(~embedded).select(loser)
    return matches.join(within, on="index", how="anti").drop("index")


def _listed(corpus: Corpus, entries: pl.DataFrame) -> pl.DataFrame:
    version = cache.key(entries.write_csv().encode(), corpus.language)

    def match(number: int) -> pl.DataFrame:
        tokens = corpus.stored[number].path
        found = cache.table(
            cache.path("matches", lookup.__name__, tokens.stem, version),
            lambda: lookup.matches(pl.read_parquet(tokens, glob=False), corpus.language, entries),
        )
        return found.with_columns(shard=pl.lit(number, pl.UInt32))

    found = workers.ordered_map(match, range(len(corpus.stored)))
    matches = pl.concat(tqdm(found, "Matching", len(corpus.stored), unit="shard", delay=2))
    return literal.judge(matches).with_columns(source=pl.lit("lexicon"))


def _learned(corpus: Corpus, train: Sources, seed: int, unseen: bool) -> Iterator[pl.DataFrame]:
    from . import learning

    training = gold.annotated(corpora.load(train, corpus.language.code))
    logging.getLogger(__name__).info("Learning from %s annotated words", f"{len(training):,}")

    def shards() -> Iterator[pl.DataFrame]:
        blind = (tokens.drop("mwe") for tokens in corpus.shards())
        yield from tqdm(blind, "Matching", len(corpus.stored), unit="shard", delay=2)

    for number, found in enumerate(
        learning.annotate(training, shards, corpus.language, seed, unseen)
    ):
        source = pl.when("seen").then(pl.lit("seen")).otherwise(pl.lit("unseen"))
        yield found.with_columns(shard=pl.lit(number, pl.UInt32), source=source)


def find(study: Study, train: Sources = None, min_score: float | None = None) -> pl.DataFrame:
    """Every use of an expression, `idiomatic` or not, in the order of the text.

    With neither a lexicon nor a file to `train` on, the lexicon is DUCAME.
    """
    corpus, lexicon = study.text, study.lexicon or ("none" if train else "ducame")
    if lexicon == "none" and not train:
        raise InputError("With no lexicon, there must be a file to learn from: give --train")
    if min_score is not None and (lexicon in ("none", "ducame") or is_cupt(lexicon)):
        raise InputError("--min-score chooses among the rows of a lexicon that has a score column")
    found = [pl.DataFrame(schema=SCHEMA)]
    if is_cupt(lexicon):
        found += _learned(corpus, lexicon, study.seed, unseen=False)
    elif lexicon != "none":
        found.append(_listed(corpus, _entries(lexicon, corpus.language, min_score)))
    if train:
        found += _learned(corpus, train, study.seed, unseen=True)
    marks = _longest(pl.concat(found, how="diagonal").select(*SCHEMA))
    return marks.sort(*PLACE, pl.col("ids").list.first(), pl.col("ids").list.sum(), "expression")


def annotate(
    study: Study, train: Sources, min_score: float | None, out: Path | None
) -> pl.DataFrame:
    """Find the uses, and write the idiomatic ones into a CUPT copy of the corpus."""
    if out:
        taught = corpora.load(train, study.language).files if train else ()
        cupt.check(out, [*study.text.files, *taught, Path(study.lexicon or "").expanduser()])
    marks = find(study, train, min_score)
    if out:
        cupt.write(study.text, marks.filter("idiomatic"), out)
    return marks

"""The work on one shard. It is the same function in a thread, in a process and on a cluster."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache as remember
from importlib import metadata
from pathlib import Path

import polars as pl

from .. import cache, workers
from .. import language as languages
from ..errors import InputError
from ..language import Language
from . import conllu, relations, text
from .files import Shard

_parser = threading.Lock()  # a cluster's worker may have threads, and they share one pipeline


@dataclass(frozen=True)
class Step:
    """A function of a shard's tokens, and the files whose code it runs."""

    function: Callable[[pl.DataFrame, Language], pl.DataFrame]
    code: tuple[str, ...]


@dataclass(frozen=True)
class Stored:
    """Where a shard's table lies in the cache."""

    path: Path
    shard: Shard  # without its data
    bytes: int


@dataclass(frozen=True)
class Job:
    shard: Shard
    language: str
    step: Step | None
    version: tuple[object, object]
    tokens: Path
    result: Path
    has_tokens: bool
    has_result: bool


@remember
def _reader_version(format: str, language: Language) -> object:
    shared = ("corpus/tokens.py", f"corpus/{format}.py")
    if format == "conllu":
        return cache.code_version(*shared)
    if format == "alpino":
        code = cache.code_version(*shared, "corpus/alpino_*.py", "corpus/l*.py")
        return code, language, metadata.version("simplemma")
    rules: tuple[object, ...] = (
        language.particles,
        language.adverbial_pronouns,
        language.repair_lemmas,
    )
    rules += (language.not_abbreviations,)
    code = cache.code_version(*shared, "corpus/passages.py", "corpus/lemmas.py")
    if language.spacy_relations:
        labels = language.spacy_relations, language.spacy_function_words
        code = cache.key(code, labels, cache.code_version("corpus/relations.py"))
    return code, rules, text.parser_version(language)


def _version(format: str, language: Language, step: Step | None) -> tuple[object, object]:
    own = (repr(language), cache.code_version(*step.code)) if step else None
    return repr(_reader_version(format, language)), own


def plan(shard: Shard, language: Language, step: Step | None, tokens: Path | None = None) -> Job:
    """If the path of its `tokens` is known and they are there, the shard needs no data."""
    version = _version(shard.format, language, step)
    if tokens is None:
        lengths = [origin.lines for origin in shard.origins]
        reader = _reader_version(shard.format, language)
        tokens = cache.path("tokens", shard.data, shard.columns, lengths, reader)
    result = cache.path(step.function.__name__, tokens.stem, version[1]) if step else tokens
    has_result = cache.has(result)
    has_tokens = not has_result and cache.has(tokens)
    if not (shard.data or has_result or has_tokens):
        raise InputError("The cache changed during this run. Run it again")
    return Job(shard, language.code, step, version, tokens, result, has_tokens, has_result)


def place(job: Job) -> workers.Place:
    if job.has_result or job.has_tokens:
        return "thread"
    if workers.scheduler():
        return "cluster"
    return "thread" if job.shard.format == "conllu" else "process"


def run(job: Job) -> tuple[Stored, dict[Path, bytes]]:
    """The shard's place in the cache, and the files that have yet to be put there."""
    stored = Stored(job.result, replace(job.shard, data=b""), len(job.shard.data))
    if job.has_result:
        return stored, {}
    language = languages.load(job.language)
    if _version(job.shard.format, language, job.step) != job.version:
        raise InputError("A worker has another version of the workbook or its parser than this one")
    tokens = (
        pl.read_parquet(job.tokens, glob=False) if job.has_tokens else _read(job.shard, language)
    )
    tables = {job.result: job.step.function(tokens, language) if job.step else tokens}
    # CoNLL-U is so quick to read again that its tokens are kept only on demand.
    if job.shard.format != "conllu" and not job.has_tokens:
        tables[job.tokens] = tokens
    return stored, {path: cache.parquet(table) for path, table in tables.items()}


def _read(shard: Shard, language: Language) -> pl.DataFrame:
    if shard.format == "conllu":
        return conllu.read(shard)
    if shard.format == "text":
        with _parser:
            parsed = text.read(shard, language)
        return relations.to_ud(parsed, language) if language.spacy_relations else parsed
    from . import alpino

    return alpino.read(shard, language)

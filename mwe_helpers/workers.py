"""Run one function over many shards, on all cores, with few shards in memory at once."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from .errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


def count() -> int:
    """`$MWE_WORKERS`, or else the cores that this process may use."""
    if setting := os.environ.get("MWE_WORKERS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise InputError(f"MWE_WORKERS must be a positive whole number, not {setting!r}")
        return int(setting)
    from loky import cpu_count

    return cpu_count()


def _processes(size: int) -> Executor:
    # loky, unlike the standard pool, works from notebooks and scripts without a main guard.
    from loky import ProcessPoolExecutor

    limits = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS")
    return ProcessPoolExecutor(size, env=dict.fromkeys(limits, "1"))


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], needs_process: Callable[[Item], bool]
) -> Iterator[Result]:
    """Results in the order of the items.

    Polars and NumPy release the interpreter lock, so threads serve them. Work in plain Python
    goes to processes, which start only if an item needs them.
    """
    size = count()
    pools: dict[bool, Executor] = {}
    pending: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        for item in items:
            heavy = needs_process(item)
            if heavy not in pools:
                pool = _processes(size) if heavy else ThreadPoolExecutor(size)
                pools[heavy] = stack.enter_context(pool)
            pending.append(pools[heavy].submit(function, item))
            if len(pending) > 2 * size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

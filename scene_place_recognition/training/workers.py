"""A map over all cores that keeps the order and holds only a few items at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 64
_MOST_WORKERS = 8  # one process reads the recording, and it cannot feed more

_function: Callable[[Any], Any]


def parallel_map(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`. The workers are forked, so `function` may be a closure; items and results are pickled."""
    items = iter(items)
    batches = iter(lambda: list(islice(items, _BATCH)), [])
    first = list(islice(batches, 2))
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS)
    if workers == 1 or len(first) < 2:
        yield from map(function, chain(*first, items))
        return
    pending: deque[Future[list[Any]]] = deque()
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (function,)) as pool:
        for batch in chain(first, batches):
            pending.append(pool.submit(_run_batch, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function  # noqa: PLW0603
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_batch(batch: list[Any]) -> list[Any]:
    return [_function(item) for item in batch]

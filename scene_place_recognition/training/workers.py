"""Maps over all cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

import cv2

from ..errors import PlacesError

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 64
_MOST_WORKERS = 8  # one process reads the recording, and it cannot feed more

_function: Callable[[Any], Any]


def thread_map(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """For a few large numpy operations, which let other threads run."""
    with ThreadPoolExecutor(_workers()) as pool:
        return list(pool.map(function, items))


def process_map(function: Callable[[T], R], items: Iterable[T], batch_size: int = _BATCH) -> Iterator[R]:
    """For a stream of small jobs. It keeps their order, and holds only a few at a time.

    The workers are forked, so `function` may be a closure; items and results are pickled.
    """
    items = iter(items)
    batches = in_batches(items, batch_size)
    first = list(islice(batches, 2))
    workers = _workers()
    if workers == 1 or len(first) < 2:
        yield from map(function, chain(*first, items))
        return
    cv2.setNumThreads(1)  # some builds ignore the environment, and their thread pools do not survive a fork
    pending: deque[Future[list[Any]]] = deque()
    try:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (function,)) as pool:
            for batch in chain(first, batches):
                pending.append(pool.submit(_run_batch, batch))
                if len(pending) > 2 * workers:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
    except BrokenExecutor as error:
        raise PlacesError("a worker process was killed, most likely because memory ran out") from error


def in_batches(items: Iterable[T], size: int = _BATCH) -> Iterator[list[T]]:
    items = iter(items)
    return iter(lambda: list(islice(items, size)), [])


def _workers() -> int:
    return min(len(os.sched_getaffinity(0)), _MOST_WORKERS)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    os.setpgid(0, 0)  # Ctrl-C and `timeout` signal a whole process group, and are the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a pool that has lost a worker ends the others with it
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_batch(batch: list[Any]) -> list[Any]:
    return [_function(item) for item in batch]

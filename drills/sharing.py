"""A long run in batches, which other processes help with once that would pay."""

import gc
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Batch = TypeVar("Batch")
T = TypeVar("T")

_WORTH_SHARING = 0.6  # seconds of work left; a new process takes half of that to start


def in_turn(
    batches: Sequence[Batch],
    here: Callable[[Batch], T],
    elsewhere: Callable[[Batch], T],
    most_processes: int,
) -> Iterator[T]:
    """Each batch's result, in order. `elsewhere` does what `here` does, and can be pickled."""
    helpers = min(os.cpu_count() or 1, most_processes) - 1
    yield here(batches[0])  # no guide to the pace, since it fills the caches
    for done, batch in enumerate(batches[1:], 2):
        start = time.perf_counter()
        yield here(batch)
        if helpers and (time.perf_counter() - start) * (len(batches) - done) > _WORTH_SHARING:
            yield from _shared(batches[done:], here, elsewhere, helpers)
            return


def _shared(
    batches: Sequence[Batch],
    here: Callable[[Batch], T],
    elsewhere: Callable[[Batch], T],
    helpers: int,
) -> Iterator[T]:
    """Helpers are offered every batch. Rather than wait for one, this process takes another."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would lose Typst's threads.
    pool = ProcessPoolExecutor(helpers, get_context("spawn"), _settle_in, gc.get_threshold())
    try:
        offers = [pool.submit(elsewhere, each) for each in batches]
        unclaimed = (at for at, offer in enumerate(offers) if offer.cancel())
        own: dict[int, T] = {}
        for at, offer in enumerate(offers):
            while not offer.done() and (later := next(unclaimed, None)) is not None:
                own[later] = here(batches[later])
            yield own.pop(at) if at in own else offer.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in(*thresholds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the first process to answer
    gc.set_threshold(*thresholds)

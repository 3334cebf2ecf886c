"""Drawing and rendering a few versions at a time, which keeps memory flat and can use more cores.

Where a batch ends depends on the exam alone, so the files do not depend on who rendered what.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import click

from drills.export.blueprint import Blueprint
from drills.export.order import Order

_PROBLEMS_IN_A_BATCH = 12
_WORTH_SHARING = 1.0  # seconds of work left; a new process takes half of that to start


def render_all(blueprint: Blueprint, progress_bar: bool, parallel: bool) -> Iterator[Any]:
    """Every batch in order, as the format's writer renders it."""
    numbers = range(1, blueprint.order.versions + 1)
    size = max(1, _PROBLEMS_IN_A_BATCH // len(blueprint.kinds))
    batches = [numbers[at : at + size] for at in range(0, len(numbers), size)]
    processes = min(os.cpu_count() or 1, blueprint.order.format.most_processes) if parallel else 1
    rendered = _rendered(blueprint, batches, helpers=processes - 1)
    hidden = not progress_bar or len(batches) < 3
    with click.progressbar(rendered, len(batches), "Writing", hidden, file=sys.stderr) as counted:
        yield from counted


def _rendered(blueprint: Blueprint, batches: Sequence[range], helpers: int) -> Iterator[Any]:
    """In this process, until the pace shows that helpers would pay."""
    yield _render(blueprint, batches[0])  # no guide to the pace, since it fills the caches
    for done, batch in enumerate(batches[1:], 2):
        start = time.perf_counter()
        yield _render(blueprint, batch)
        left = batches[done:]
        if helpers and (time.perf_counter() - start) * len(left) > _WORTH_SHARING:
            yield from _shared(blueprint, left, helpers)
            return


def _shared(blueprint: Blueprint, batches: Sequence[range], helpers: int) -> Iterator[Any]:
    """Helpers are offered every batch. Rather than wait for one, this process takes another."""
    import signal
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would lose Typst's threads. Ctrl-C is for this process to answer.
    pool = ProcessPoolExecutor(
        helpers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        offers = {each: pool.submit(_help, blueprint.order, each) for each in batches}
        unclaimed = (each for each in batches if offers[each].cancel())
        own: dict[range, Any] = {}
        for batch in batches:
            while not offers[batch].done() and (later := next(unclaimed, None)):
                own[later] = _render(blueprint, later)
            yield own[batch] if batch in own else offers[batch].result()
    finally:
        pool.shutdown(cancel_futures=True)


def _render(blueprint: Blueprint, numbers: range) -> Any:
    versions = [blueprint.version(number) for number in numbers]
    return blueprint.order.format.writer.render(blueprint, versions)


_helpers_blueprint = cache(Blueprint)


def _help(order: Order, numbers: range) -> Any:
    return _render(_helpers_blueprint(order), numbers)

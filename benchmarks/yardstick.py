"""The unit that all speeds are given in, and the timing that the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

BYHAND = str(Path(sys.executable).with_name("byhand"))
_SCRIPT = (
    "import sympy, scipy.stats; print(scipy.stats.chi2.sf(float(sympy.S('(0.528/0.219)**2')), 1))"
)


def seconds(job: Callable[[], object], runs: int = 5) -> float:
    """The median time of a job, after one run to warm up."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def process_seconds(command: Sequence[str], runs: int = 5) -> float:
    """The same for a whole process. Status 1 is a verdict, and so no failure."""

    def run() -> None:
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            sys.exit(f"{' '.join(command)} failed: {done.stderr.decode()}")

    return seconds(run, runs)


@cache
def yardstick() -> float:
    """Seconds for the script that a Python user would write to get one p-value."""
    taken = process_seconds([sys.executable, "-c", _SCRIPT])
    print(f"one yardstick is {taken:.3f} s")
    return taken


def report(job: str, figure: float, limit: float | None = None, unit: str = "yardsticks") -> None:
    verdict = "" if limit is None else f"  ({'within' if figure <= limit else 'OVER'} {limit:g})"
    print(f"{job:<60}{figure:>9.3g} {unit}{verdict}")

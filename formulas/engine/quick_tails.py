"""The t, χ² and F distributions from mpmath, which loads ten times as fast as SciPy.

Each value takes far longer than SciPy's, so these serve only the first few of a process.
"""

import math
from collections.abc import Callable
from functools import cache, partial

from mpmath import MPContext

_EXACT = MPContext()  # of our own, so that a user's setting of the precision does not matter
_EXACT.dps = 30
_MOST_VALUES = 700  # these take about as long as loading SciPy does
_MOST_DF = 1000  # beyond it, the series converge slowly


@cache
def _f_tail(f: float, df1: float, df2: float) -> float:
    share = df2 / (df2 + df1 * _EXACT.mpf(f))
    return float(_EXACT.betainc(df2 / 2, df1 / 2, 0, share, regularized=True))


@cache
def _chi2_tail(chi2: float, df: float) -> float:
    return float(_EXACT.gammainc(df / 2, chi2 / 2, regularized=True))


def _t_tail(t: float, df: float) -> float:
    return _f_tail(t * t, 1, df) / 2


def _critical(tail: Callable[..., float], area: float, *df: float) -> float:
    """Halve the range of its logarithm until it is one float wide."""
    low, high = 1e-12, 1e20
    while low < (middle := math.sqrt(low * high)) < high:
        low, high = (middle, high) if tail(middle, *df) > area else (low, middle)
    return middle


_TAILS: dict[str, Callable[..., float]] = {"t": _t_tail, "chi2": _chi2_tail, "f": _f_tail}
DISTRIBUTIONS: dict[str, Callable[..., float]] = {
    **{f"{law}_tail": tail for law, tail in _TAILS.items()},
    **{f"{law}_critical": partial(_critical, tail) for law, tail in _TAILS.items()},
}


def offers(name: str, x: float, *df: float) -> bool:
    """Whether a value is an ordinary one, and SciPy is not yet worth loading."""
    low, high = (0, 1e9) if name.endswith("tail") else (1e-9, 0.49 if name[0] == "t" else 0.999)
    spent = _f_tail.cache_info().currsize + _chi2_tail.cache_info().currsize
    return low <= x <= high and 1 <= min(df) <= max(df) <= _MOST_DF and spent < _MOST_VALUES

"""Phrases that the entries' sentences share, and the cut-offs that they rely on."""

from collections.abc import Sequence

from formulas.display.numbers import prose, readable
from formulas.errors import listed

ALPHA = 0.05
LOG10 = "log10", "The logarithm was taken to base 10. It should be the natural logarithm, ln."


def decision(p_value: float, null: str, alpha: float = ALPHA) -> str:
    """The decision of a test whose H0 is that `null`."""
    shown = next(
        (text for extra in range(9) if float(text := readable(p_value, extra)) != alpha),
        prose(alpha),
    )
    p = "p" if p_value < 0.001 else f"p = {shown}"
    if p_value < alpha:
        return f"As {p} is below {prose(alpha)}, reject H0 that {null}."
    return f"As {p} is not below {prose(alpha)}, do not reject H0 that {null}."


def table_reading(p_value: float | None, critical: float, alpha: float, sides: int) -> str:
    edge = f"{'±' if sides == 2 else ''}{prose(critical)}"
    if p_value is None:
        return f"At the {prose(alpha)} level, reject H0 when the statistic lies beyond {edge}."
    verdict = "lies beyond" if p_value < alpha else "does not pass"
    action = "reject H0" if p_value < alpha else "do not reject H0"
    return (
        f"The statistic {verdict} the critical value {edge}, so {action} at the {prose(alpha)} "
        "level."
    )


def which(noun: str, flagged: Sequence[bool]) -> str:
    """'item 2' or 'items 2 and 5'; empty if none is flagged."""
    numbers = [at + 1 for at, flag in enumerate(flagged) if flag]
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""


def in_deviations(z: float) -> str:
    if z == 0:
        return "at the mean"
    return (
        f"{prose(abs(z))} standard deviation{'s' * (abs(z) != 1)} "
        f"{'below' if z < 0 else 'above'} the mean"
    )

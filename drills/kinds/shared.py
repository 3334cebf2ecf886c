"""Tables and questions that kinds of several topics have in common."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import formulas
from drills.draft import Draft, Wrong
from formulas.display.document import Span, Table
from formulas.display.numbers import fixed, spss


class Question(NamedTuple):
    """A question in words, for `Draft.choose`."""

    prompt: str
    right: str
    wrong: Wrong
    because: str


def ask_some(q: Draft, questions: Sequence[Question], count: int = 1) -> None:
    for question in q.dice.some(questions, count):
        q.choose(*question)


@cache
def chi2_critical_values(most: int = 6) -> Table:
    dfs = range(1, most + 1)
    rows = [
        [
            spss(alpha, 2),
            *(fixed(formulas.chi2_table(df=df, alpha=alpha).critical, 3) for df in dfs),
        ]
        for alpha in (0.10, 0.05, 0.01)
    ]
    spans = [Span("Degrees of freedom", 1, most)]
    return Table("Critical values of χ²", ["Level", *map(str, dfs)], rows, spans=spans)


def chi2_critical(q: Draft, df: float, alpha: float = 0.05) -> float:
    """Ask for the critical value, from the table above."""
    prompt = f"Look up the critical value for this test at the {alpha:.0%} level."
    return q.work(formulas.chi2_table, df=df, alpha=alpha).ask("critical", prompt, 2)


@cache
def t_critical_values(df: int) -> Table:
    """The rows about this df, but not always with it in the middle."""
    levels, first = (0.10, 0.05, 0.01), df - df % 3 - 1
    rows = [
        [str(each), *(fixed(formulas.t_table(df=each, alpha=x).critical, 3) for x in levels)]
        for each in range(first, first + 5)
    ]
    columns = ["Degrees of freedom", *(spss(each, 2) for each in levels)]
    return Table("Critical values of t", columns, rows, spans=[Span("Two-sided level", 1, 3)])


def conclude(
    q: Draft, statistic: float, critical: float, found: str, denied: str, level: str = "5%"
) -> None:
    """Ask for a test's decision. `found` is what rejecting H0 shows, and `denied` its opposite."""
    q.decide(
        f"What do you conclude at the {level} level?",
        statistic,
        critical,
        above=f"Reject H0: there is evidence that {found}",
        below=f"Do not reject H0: it is not shown that {found}",
        wrong={
            f"Reject H0: there is evidence that {denied}": "H0 and H1 swapped",
            f"Do not reject H0: it is proved that {denied}": "H0 taken as proved",
        },
        because="H0 is rejected when the statistic lies beyond the critical value. "
        "A test that does not reject H0 does not prove it.",
        size=True,
    )


def conclude_from_sig(q: Draft, prompt: str, sig: float, found: str, denied: str) -> None:
    """The same decision, from a printed p-value."""
    q.require(not 0.04 <= sig <= 0.06, "a clear decision")
    options = {
        f"Reject H0: there is evidence that {found}": "decision reversed",
        f"Do not reject H0: it is not shown that {found}": "decision reversed",
        f"Reject H0: there is evidence that {denied}": "H0 and H1 swapped",
        f"Do not reject H0: it is proved that {denied}": "H0 taken as proved",
    }
    right = list(options)[sig > 0.05]
    del options[right]
    side = "not below .05, so H0 stands, though it is not proved" if sig > 0.05 else "below .05"
    q.choose(f"{prompt} Test at the 5% level.", right, options, f"Sig. is {spss(sig)}, {side}.")

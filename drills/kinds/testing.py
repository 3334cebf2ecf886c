"""The test of one mean."""

import formulas
from drills.draft import Draft
from drills.kind import kind
from drills.kinds.choices import choose
from drills.kinds.shared import conclude, crossed, t_critical_values
from drills.printout import Printout
from drills.samples import values_of
from drills.settings import LinearStudy
from formulas.analysis.moments import Moments
from formulas.analysis.tables.shared import descriptive_rows
from formulas.display.document import Table


def _mean_of(group: str, claim: str) -> tuple[str, str]:
    return f"The {group} mean {claim}", f"The mean of the whole {group} {claim}"


@kind("testing")
def one_sample_t(q: Draft, study: LinearStudy) -> None:
    """A t test of one mean."""
    outcome, n = study.outcome, q.dice.whole(12, 30)
    shift = q.dice.pick([-1, 1]) * q.dice.pick([0.2, 0.75])
    q.data = {outcome.name: values_of(outcome, q.dice.normals(n) + shift)}
    rows = descriptive_rows(Moments(q.data[outcome.name][None], [outcome.name]))
    table = Printout(Table("One-Sample Statistics", ["", "Mean", "Std. Deviation", "N"], rows))
    usual, mean = outcome.amount(outcome.mean), f"the mean {outcome.label}"
    q.show(
        f"{study.told(n)} They are a random sample of {study.population}, where {mean} "
        f"was {usual} ten years ago. The question is whether it has changed.",
        table.table(),
        t_critical_values(n - 1),
    )
    choose(
        q,
        "What is H0 in the one-sample t test?",
        _mean_of("population", f"is {usual}"),
        {
            _mean_of("sample", f"is {usual}"): "hypothesis about the sample",
            _mean_of("population", f"is not {usual}"): "H0 and H1 swapped",
            _mean_of("sample", f"is not {usual}"): "H0 and H1 swapped",
        },
        "A hypothesis is about the population, and H0 is the one that says nothing has changed.",
    )
    test = q.work(
        formulas.one_sample_t,
        mean=table[0, "Mean"],
        mu=outcome.mean,
        sd=table[0, "Std. Deviation"],
        n=n,
    )
    t = test.ask("t", "Find the t statistic.", 2)
    df = test.ask("df", "How many degrees of freedom does the t test have?", 0)
    critical = q.work(formulas.t_table, df=df).ask(
        "critical", "Look up the two-sided critical value of t at the 5% level."
    )
    options = crossed("the change is significant", "the change is not significant")
    conclude(q, "the t test", t, critical, options)

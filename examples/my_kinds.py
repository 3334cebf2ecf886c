"""A teacher's own kind. Try it: byhand drill two-groups --with my_kinds.py --solutions"""

import formulas
from drills import BinaryStudy, Draft, kind
from drills.samples import BinarySample


@kind("logistic", level=2)
def two_groups(q: Draft, study: BinaryStudy) -> None:
    """The risk in two groups."""
    group = q.dice.pick(study.dummies)
    sample = BinarySample(q, study, [group])  # simulates the cases, and fits the model
    sample.introduce()
    q.show(sample.equation.table())

    risks = []
    for member in (1, 0):
        model = q.work(formulas.logistic_probability, **sample.model, x=[member])
        who = f"{study.a_unit} {study.who} {group.described(member)}"
        risks.append(model.ask("p", f"Find the probability of {study.event} for {who}."))

    q.decide(
        "Going by (a) and (b), is the odds ratio above or below 1?",
        *risks,
        above="Above 1, as the first probability is the higher",
        below="Below 1, as the first probability is the lower",
        wrong={"Below 1, as both probabilities are below 1": "odds ratio read as a probability"},
        because="Odds rise and fall with the probability.",
    )

"""Logistic regression: tests of whole models."""

import numpy as np

import formulas
from drills.draft import Draft
from drills.kind import kind
from drills.kinds.shared import (
    Question,
    ask_some,
    chi2_critical,
    chi2_critical_values,
    conclude,
    conclude_from_sig,
)
from drills.printout import Printout
from drills.samples import BinarySample, choose_predictors
from drills.settings import BinaryStudy
from formulas.analysis.tables import logistic
from formulas.display.document import Span, Table
from formulas.display.numbers import fixed, rounded
from formulas.errors import listed


@kind("logistic", level=2)
def likelihood_ratio(q: Draft, study: BinaryStudy) -> None:
    """The likelihood-ratio test of two nested models."""
    strength = q.dice.pick([0.2, 0.7])
    kept, *added = choose_predictors(q.dice, study, q.dice.whole(1, 2), 1)
    added = q.dice.some(added, q.dice.whole(0, len(added)))
    strengths = {each.name: strength for each in added}
    sample = BinarySample(q, study, [kept, *added], strengths, category=strength)
    reduced, full = (rounded(fit.deviance, 3) for fit in (sample.fit_first(1), sample.fit))
    category = study.category
    new = [*(each.name for each in added), category.name]
    sample.introduce("Two logistic regressions were fitted to the same cases.")
    rows = [
        ["1", kept.name, fixed(reduced, 3)],
        ["2", ", ".join([kept.name, *new]), fixed(full, 3)],
    ]
    q.show(
        Table("Models", ["Model", "Predictors", "-2 Log likelihood"], rows, 2),
        chi2_critical_values(),
    )
    df = q.read(
        "How many degrees of freedom does the test of model 2 against model 1 have?",
        len(sample.names) - 1,
        f"Count the added coefficients. The {len(category.levels)} categories of {category.name} "
        f"take {len(category.levels) - 1} dummies.",
    )
    test = q.work(formulas.lr_test, reduced=reduced, full=full, df=df)
    lr = test.ask("lr", "Find the likelihood-ratio statistic.")
    adding = f"adding {listed(new)}"
    conclude(
        q, lr, chi2_critical(q, df), f"{adding} improves the model", f"{adding} makes no difference"
    )
    ask_some(q, _ABOUT_THE_LR_TEST)


_ABOUT_THE_LR_TEST = [
    Question(
        "What is H0 in this test?",
        "All of the added coefficients are 0",
        {
            "All of the coefficients in model 2 are 0": "omnibus H0 for a partial test",
            "At least one added coefficient is 0": "H0 misstated",
            "Model 2 fits the data as it should": "goodness-of-fit H0",
        },
        "Under H0, the larger model comes down to the smaller one.",
    ),
    Question(
        "What must hold for a likelihood-ratio test between two models to be valid?",
        "One model is nested in the other, on the same cases",
        {
            "The models have equally many predictors and cases": "nesting misunderstood",
            "The models were fitted to two independent samples": "different cases allowed",
            "Every predictor of the smaller model is significant alone": "significance demanded",
        },
        "The smaller model must be the larger with some coefficients set to 0. If a new predictor "
        "has missing values, both must be fitted to the cases that are left.",
    ),
    Question(
        "How does the likelihood-ratio test of one coefficient compare with its Wald test?",
        "It is more reliable, but it needs two fits",
        {
            "It is less reliable, but it needs only one fit": "LR and Wald swapped",
            "It always gives the very same p-value": "LR taken to equal Wald",
            "It tests whether the coefficient is 1, not 0": "H0 misstated",
        },
        "Both test that the coefficient is 0. With a large B or few cases the standard error "
        "swells, which makes the Wald statistic too small.",
    ),
]


@kind("logistic", level=3)
def omnibus_blocks(q: Draft, study: BinaryStudy) -> None:
    """Predictors entered in blocks."""
    predictors = q.dice.shuffled(choose_predictors(q.dice, study, 3, 1))
    first, strength = q.dice.whole(1, 2), q.dice.pick([0.22, 0.6])
    sample = BinarySample(q, study, predictors, {x.name: strength for x in predictors[first:]})
    before = sample.fit_first(first)
    after = sample.fit_first(len(predictors), before)
    omnibus = Printout(logistic.omnibus(after))
    for row in ("Step", "Block", "Model"):
        omnibus.ask(row, "Chi-square")
    fits = [rounded(x, 3) for x in (after.null_deviance, before.deviance, after.deviance)]
    entered = ["the constant", listed(sample.names[:first]), listed(sample.names[first:])]
    rows = [[str(at), entered[at], fixed(fit, 3)] for at, fit in enumerate(fits)]
    sample.introduce("The predictors entered a logistic regression in two blocks.")
    q.show(
        Table("Blocks", ["Block", "Entered", "-2 Log likelihood"], rows, stub=2),
        omnibus.table(title="Block 2: Omnibus Tests of Model Coefficients"),
    )
    for row, reduced in (("Block", fits[1]), ("Model", fits[0])):
        test = q.work(formulas.lr_test, reduced=reduced, full=fits[2], df=omnibus[row, "df"])
        test.ask("lr", f"Find the chi-square in the {row} row.")
    conclude_from_sig(
        q,
        "Does block 2 add anything to block 1?",
        omnibus["Block", "Sig."],
        "block 2 improves the model",
        "block 2 makes no difference",
    )
    ask_some(q, _ABOUT_THE_OMNIBUS_TABLE, 2)


_ABOUT_THE_OMNIBUS_TABLE = [
    Question(
        "What is H0 for the Model row?",
        "The coefficients of all the predictors are 0",
        {
            "The coefficients of block 2's predictors are 0": "Block row read as Model",
            "The constant and all the coefficients are 0": "constant taken as tested",
            "The predictions agree with the outcomes": "goodness-of-fit H0",
        },
        "The Model row compares the whole model with the one that has only a constant.",
    ),
    Question(
        "Why are the Step and Block rows the same here?",
        "The block's predictors all entered in one step",
        {
            "The two rows are the same under every method": "stepwise entry overlooked",
            "The two blocks are uncorrelated with each other": "Step row misread",
            "The first block added nothing to the constant": "Step row read as Model",
        },
        "Step is the gain from the last step, and Block from the whole block. They "
        "differ only when "
        "a stepwise method brings a block in piece by piece.",
    ),
    Question(
        "What is a good reason to enter predictors in blocks?",
        "To test what some add once others are controlled for",
        {
            "To let the data decide which predictors to keep": "blocks taken as stepwise",
            "To get a better final fit than entering all at once gives": "order taken to matter",
            "To remove the correlation between the predictors": "blocks taken to cure collinearity",
        },
        "The researcher sets the order, from theory. The final model is the same in any order.",
    ),
]


@kind("logistic", level=2)
def score_test(q: Draft, study: BinaryStudy) -> None:
    """Block 0 and stepwise entry."""
    predictors = choose_predictors(q.dice, study, 3, 1)
    strengths = dict(
        zip((x.name for x in predictors), q.dice.shuffled([1, 0.8, 0.3, 0.2]), strict=True)
    )
    sample = BinarySample(q, study, predictors, strengths)
    table = Printout(logistic.not_in_equation(sample.fit))
    best, *others = sorted(sample.names, key=lambda name: -table[name, "Score"])
    q.require(table[best, "Score"] > max(1.1 * table[others[0], "Score"], 5), "a clear first step")
    sample.introduce(
        f"The outcome was Yes for {sample.events} of them. This is output from block 0."
    )
    q.show(table.table())
    null = q.work(formulas.null_deviance, events=sample.events, n=sample.n)
    null.ask("deviance", "Find −2LL for the model with only a constant.", 1)
    name = q.dice.pick(sample.names)
    conclude_from_sig(
        q,
        f"What does the score test for {name} show?",
        table[name, "Sig."],
        f"{name} would improve on the constant alone",
        f"{name} would add nothing to the constant",
    )
    q.choose(
        "Which predictor would forward stepwise selection enter first?",
        best,
        dict.fromkeys(others, "score test misread"),
        "It takes the most significant score test, which at equal df is the largest score.",
    )
    ask_some(q, _ABOUT_SELECTION)


_ABOUT_SELECTION = [
    Question(
        "A predictor that theory calls for is not significant in the final model. What follows?",
        "It may stay in, as it can still control for confounding",
        {
            "It must go, as its effect has been shown to be zero": "H0 taken as proved",
            "It must go, as it invalidates the tests of the other "
            "predictors": "deletion taken as required",
            "It may stay in, but only if its coefficient is positive": "sign taken as importance",
        },
        "A test that does not reject H0 does not show that there is no effect, and leaving a "
        "confounder out biases the other coefficients.",
    ),
    Question(
        "What is the main risk of stepwise selection, against entering all predictors at once?",
        "It picks up chance patterns that will not replicate",
        {
            "It keeps every predictor, however weak it may be": "stepwise taken as forced entry",
            "It gives p-values that are too large to be of use": "bias of stepwise reversed",
            "It fits by least squares, not by maximum likelihood": "selection taken as estimation",
        },
        "The same data choose the model and test it, so the p-values come out too small.",
    ),
]


@kind("logistic", level=3)
def g_squared(q: Draft, study: BinaryStudy) -> None:
    """The likelihood-ratio test of a crosstabulation."""
    levels, n = study.category.levels[:3], q.dice.whole(60, 90)
    gap = q.dice.pick([0.13, 0.2])
    codes = (q.dice.uniforms(n) * 3).astype(int)
    y = q.dice.uniforms(n) < (study.rate + 0.5) / 2 + gap * (codes - 1)
    q.data = {study.outcome: y.astype(float), study.category.name: np.array(levels)[codes]}
    counts = np.bincount(2 * codes + ~y, minlength=6).reshape(3, 2).tolist()
    q.require(min(map(min, counts)) >= 3, "no sparse cell")
    totals = [sum(column) for column in zip(*counts, strict=True)]
    rows = [
        [label, *map(str, [*row, sum(row)])]
        for label, row in zip([*levels, "Total"], [*counts, totals], strict=True)
    ]
    q.show(
        f"{study.told(n)} The table sets the outcome against {study.category.label}. Yes stands "
        f"for {study.event}.",
        Table(
            "Crosstabulation",
            [study.category.name, "Yes", "No", "Total"],
            rows,
            spans=[Span(study.outcome, 1, 2)],
        ),
        chi2_critical_values(),
    )
    test = q.work(formulas.g_squared, table=counts)
    g2 = test.ask("g2", "Find the likelihood-ratio statistic G² for independence.", 2)
    df = test.ask("df", "How many degrees of freedom does the test of independence have?", 0)
    name = study.category.name
    conclude(
        q,
        g2,
        chi2_critical(q, df),
        f"the outcome is related to {name}",
        f"the outcome is unrelated to {name}",
    )


@kind("logistic", level=3)
def hosmer_lemeshow(q: Draft, study: BinaryStudy) -> None:
    """The Hosmer-Lemeshow test."""
    bend = q.dice.pick([0, 0.75])
    sample = BinarySample(q, study, choose_predictors(q.dice, study, 2, 0), bend=bend)
    tenths = np.array(sample.fit.risk_groups)
    q.require(tenths.shape[1] == 10, "ten groups of risk")
    observed, expected, totals = tenths.reshape(3, 5, 2).sum(axis=2).round(3).tolist()
    rows = [
        [str(at), fixed(n - seen, 0), fixed(n - due, 3), fixed(seen, 0), fixed(due, 3), fixed(n, 0)]
        for at, (seen, due, n) in enumerate(zip(observed, expected, totals, strict=True), 1)
    ]
    columns = ["Group", *["Observed", "Expected"] * 2, "Total"]
    spans = [Span(f"{study.outcome} = No", 1, 2), Span(f"{study.outcome} = Yes", 3, 2)]
    sample.introduce(
        "After a logistic regression, the cases were put in five groups of predicted risk."
    )
    q.show(
        Table("Contingency Table for Hosmer and Lemeshow Test", columns, rows, spans=spans),
        chi2_critical_values(),
    )
    test = q.work(formulas.hosmer_lemeshow, observed=observed, expected=expected, totals=totals)
    chi2 = test.ask("chi2", "Find the Hosmer-Lemeshow statistic.", 2)
    df = test.ask("df", "How many degrees of freedom does the Hosmer-Lemeshow test have?", 0)
    conclude(q, chi2, chi2_critical(q, df), "the model fits poorly", "the model fits well")
    ask_some(q, _ABOUT_GOODNESS_OF_FIT)


_ABOUT_GOODNESS_OF_FIT = [
    Question(
        "What is H0 in the Hosmer-Lemeshow test?",
        "The predicted probabilities match the true ones",
        {
            "The predictors' coefficients are all equal to 0": "omnibus H0",
            "The model's predictions differ from the outcomes": "H0 and H1 swapped",
            "The event is equally frequent in every group": "H0 misstated",
        },
        "H0 is that the model fits, so here a small p-value is bad news.",
    ),
    Question(
        "What should you bear in mind about this test with fewer than about 400 cases?",
        "It has little power, so it often misses a poor fit",
        {
            "It is too sensitive, so it often rejects a good fit": "power reversed",
            "It is exact, so its verdict on the fit can be trusted": "H0 taken as proved",
            "It has one df more, so the critical value changes": "df taken to depend on n",
        },
        "In a small sample, not rejecting H0 is only weak evidence that the model fits.",
    ),
]

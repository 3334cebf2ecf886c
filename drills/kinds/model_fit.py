"""Logistic regression: how well a model fits."""

import formulas
from drills.draft import Draft
from drills.kind import kind
from drills.kinds.shared import Question, ask_some
from drills.printout import Printout
from drills.samples import BinarySample, choose_predictors
from drills.settings import BinaryStudy
from formulas.analysis.logistic import LogisticFit
from formulas.analysis.tables import logistic
from formulas.display.document import Table
from formulas.display.numbers import fixed, rounded, spss


@kind("logistic", level=2)
def deviance_by_hand(q: Draft, study: BinaryStudy) -> None:
    """The likelihood, case by case."""
    sample = BinarySample(q, study)
    cases = q.dice.whole(5, 6)
    y = [int(each) for each in sample.y[:cases]]
    p = [rounded(each, 2) for each in sample.fit.probabilities[:cases].tolist()]
    q.require(1 < sum(y) < cases - 1 and 2 * sum(y) != cases, "both outcomes, unequally often")
    q.require(all(0.05 <= each <= 0.95 for each in p), "no certain prediction")
    rows = [[str(at + 1), str(y[at]), spss(p[at], 2)] for at in range(cases)]
    q.show(
        f"{study.told(sample.n)} A logistic regression gave each a probability of {study.event}. "
        f"The table shows the first {cases} {study.units}; an outcome of 1 is {study.event}.",
        Table("Predictions", [study.unit.capitalize(), "Outcome", "Predicted probability"], rows),
    )
    own = q.work(formulas.deviance, y=y, p=p).ask(
        "deviance", f"Find −2LL for these {cases} cases.", 2
    )
    null = q.work(formulas.null_deviance, events=sum(y), n=cases).ask(
        "deviance", f"Find −2LL if all {cases} are instead given the share of 1s among them.", 2
    )
    q.decide(
        "Which fits these cases better: the model in (a), or the share in (b)?",
        own,
        null,
        above="The share, because its −2LL is the smaller",
        below="The model, because its −2LL is the smaller",
        wrong={
            "The share, because its −2LL is the larger": "larger −2LL read as better",
            "The model, because its −2LL is the larger": "larger −2LL read as better",
        },
        because="−2LL measures misfit, so smaller is better.",
    )
    q.choose(
        "How are the coefficients of a logistic regression estimated?",
        "By making the observed outcomes as probable as possible",
        {
            "By making the sum of squared residuals as small as "
            "possible": "least squares for likelihood",
            "By classifying as many cases correctly as possible": "accuracy for likelihood",
            "By making the value of −2LL as large as possible": "larger −2LL read as better",
        },
        "That is maximum likelihood, which makes −2LL smallest. Least squares is for "
        "linear models.",
    )


@kind("logistic", level=2)
def pseudo_r_squared(q: Draft, study: BinaryStudy) -> None:
    """Three pseudo-R²."""
    sample = BinarySample(q, study)
    null, full = rounded(sample.fit.null_deviance, 3), rounded(sample.fit.deviance, 3)
    rows = [["Intercept Only", fixed(null, 3)], ["Final", fixed(full, 3)]]
    sample.introduce()
    q.show(Table("Model Fitting Information", ["Model", "-2 Log Likelihood"], rows))
    fit = q.work(formulas.pseudo_r2, null=null, full=full, n=sample.n)
    fit.ask("cox_snell", "Find Cox and Snell's R².")
    fit.ask("nagelkerke", "Find Nagelkerke's R².")
    fit.ask("mcfadden", "Find McFadden's R².")
    ask_some(q, _ABOUT_PSEUDO_R2)


_ABOUT_PSEUDO_R2 = [
    Question(
        "What does Nagelkerke's R² measure?",
        "The gain in likelihood over the null model, rescaled",
        {
            "The share of the outcome's variance that is explained": "pseudo-R² read as variance",
            "The share of the cases that are classified correctly": "pseudo-R² read as accuracy",
            "The probability that the fitted model is the true one": "pseudo-R² read as a chance",
        },
        "It is built from two likelihoods, and not from sums of squares, so it is no "
        "share of variance.",
    ),
    Question(
        "Why is Nagelkerke's R² larger than Cox and Snell's?",
        "It divides Cox and Snell's by its highest possible value",
        {
            "It adds an allowance for the number of predictors used": "read as adjusted R²",
            "It counts the variance explained by the constant too": "pseudo-R² read as variance",
            "It leaves out the cases that the model predicts worst": "cases taken as dropped",
        },
        "Cox and Snell's R² cannot reach 1 even for a perfect model, and Nagelkerke's mends that.",
    ),
]


@kind("logistic", level=2)
def compare_models(q: Draft, study: BinaryStudy) -> None:
    """Choosing between models by AIC and BIC."""
    predictors = q.dice.shuffled(choose_predictors(q.dice, study, 3, 1))
    strengths = {each.name: 0.55 for each in predictors[1:]}
    sample = BinarySample(q, study, predictors, strengths)
    fits = [sample.fit_first(1), LogisticFit(sample.y, sample.x[:, 1:], sample.names[1:])]
    models = dict(zip("AB", q.dice.shuffled(fits), strict=True))
    rows = [[label, ", ".join(x.names), fixed(x.deviance, 3)] for label, x in models.items()]
    sample.introduce(
        "Two logistic regressions, each with a constant, were fitted to all the cases."
    )
    q.show(Table("Models", ["Model", "Predictors", "-2 Log likelihood"], rows, stub=2))
    criterion = q.dice.pick(["AIC", "BIC"])
    works = {
        label: q.work(
            formulas.information_criteria, deviance=rounded(x.deviance, 3), k=x.k + 1, n=x.n
        )
        for label, x in models.items()
    }
    a, b = (
        x.ask(criterion.lower(), f"Find the {criterion} of model {label}.", 2)
        for label, x in works.items()
    )
    q.decide(
        f"Which model does the {criterion} prefer?",
        a,
        b,
        above=f"Model B, because its {criterion} is the lower",
        below=f"Model A, because its {criterion} is the lower",
        wrong={
            f"Model {label}, because its {criterion} is the higher": "higher read as better"
            for label in models
        },
        because="The criterion adds a penalty to the misfit, so lower is better.",
        clear=2,
    )
    other = "BIC" if criterion == "AIC" else "AIC"
    label = q.dice.pick("AB")
    works[label].ask(other.lower(), f"Find the {other} of model {label}.", 2)
    ask_some(q, _ABOUT_CRITERIA)


_ABOUT_CRITERIA = [
    Question(
        "Why can these two models not be compared by a likelihood-ratio test?",
        "Neither is a special case of the other",
        {
            "They differ in their number of predictors": "nesting misunderstood",
            "They were fitted to the same cases": "different cases taken as required",
            "Both of them contain a constant term": "nesting misunderstood",
        },
        "The likelihood-ratio test needs nested models. AIC and BIC do not.",
    ),
    Question(
        "What must two models share, for their AIC or BIC to be compared?",
        "The same cases and the same outcome",
        {
            "The same number of predictors": "penalty overlooked",
            "The predictors of the smaller model": "nesting taken as required",
            "The same cut value for classifying cases": "cut value taken to matter",
        },
        "Both criteria start from −2LL, which is a sum over the cases for one outcome.",
    ),
]


@kind("logistic")
def classification_table(q: Draft, study: BinaryStudy) -> None:
    """The classification table."""
    sample = BinarySample(q, study)
    table = Printout(logistic.classification(sample.fit))
    for row in range(3):
        table.ask(row, "Percentage Correct")
    counts = sample.fit.counts()
    q.require(min(counts) >= 5, "no sparse cell")
    q.show(
        f"{study.told(sample.n)} A logistic regression classified each of them; Yes stands for "
        f"{study.event}.",
        table.table(),
    )
    rates = q.work(formulas.classification, **counts._asdict())
    rates.ask("sensitivity", "Find the sensitivity, as a proportion.")
    rates.ask("specificity", "Find the specificity, as a proportion.")
    rates.ask("accuracy", f"Find the proportion of all {study.units} classified correctly.")
    commoner = max(sample.events, sample.n - sample.events)
    q.read(
        "What proportion would be right with no model, by always guessing the commoner outcome?",
        commoner / sample.n,
        f"The commoner outcome was observed in {commoner} of the {sample.n} cases. A model's "
        "accuracy is to be judged against this base rate.",
        3,
    )
    cut = q.dice.pick([0.3, 0.7])
    shifts = ["Sensitivity rises and specificity falls", "Sensitivity falls and specificity rises"]
    q.choose(
        f"What is to be expected if the cut value is moved to {cut}?",
        shifts[cut > 0.5],
        {
            shifts[cut < 0.5]: "effect of the cut reversed",
            "Sensitivity and specificity both go up": "trade-off overlooked",
            "Sensitivity and specificity are unchanged": "cut value taken not to matter",
        },
        f"{'Fewer' if cut > 0.5 else 'More'} cases are then predicted Yes, both rightly "
        "and wrongly.",
    )


@kind("logistic", level=2)
def unusual_case(q: Draft, study: BinaryStudy) -> None:
    """The residual of one case."""
    sample = BinarySample(q, study)
    sizes, large = abs(sample.fit.residuals), q.dice.chance()
    at = int(abs(sizes - (2.6 if large else q.dice.between(0.7, 1.6))).argmin())
    case, y = sample.x[at].tolist(), int(sample.y[at])
    sample.introduce()
    q.show(
        sample.equation.table(),
        f"One {study.unit} in the sample {sample.described(case)}. The outcome was "
        f"{'Yes' if y else 'No'}.",
    )
    model = q.work(formulas.logistic_probability, **sample.model, x=case)
    p = model.ask("p", f"Find this {study.unit}'s predicted probability of {study.event}.")
    residual = q.work(formulas.standardized_residual, y=y, p=p).ask(
        "residual", f"Find this {study.unit}'s standardized residual.", 2
    )
    q.decide(
        "Cases beyond ±2 count as unusual. What should be done about this one?",
        residual,
        2,
        above="It is unusual, so check its record and its influence",
        below="It is not unusual, so it needs no special attention",
        wrong={
            "It is unusual, so it must be deleted from the sample": "outlier deleted unseen",
            "It is not unusual, so the model as a whole fits well": "one case taken for the model",
        },
        because="A large residual calls for a look at the case, and at how far the coefficients "
        "move without it. It is never in itself a reason to delete it.",
        size=True,
    )


@kind("logistic")
def enough_events(q: Draft, study: BinaryStudy) -> None:
    """Enough cases for the predictors?"""
    predictors = choose_predictors(q.dice, study, q.dice.whole(2, 3), q.dice.whole(1, 2))
    category = study.category
    k = len(predictors) + len(category.levels) - 1
    n = round(k * q.dice.between(5, 16) / min(study.rate, 1 - study.rate))
    sample = BinarySample(q, study, predictors, n=n, category=1)
    sample.introduce(
        f"The outcome was Yes for {sample.events} of them and No for {n - sample.events}. A "
        "logistic regression on all the predictors below is planned."
    )
    coefficients = q.read(
        "How many coefficients will the model have, apart from the constant?",
        k,
        f"{category.name} has {len(category.levels)} categories, and so takes "
        f"{len(category.levels) - 1} dummies. The other {len(predictors)} predictors take "
        "one each.",
    )
    counts = {"events": sample.events, "non_events": n - sample.events}
    epv = q.work(formulas.events_per_variable, **counts, predictors=coefficients).ask(
        "epv", "Find the events per variable, counting each coefficient in (a) as a variable.", 2
    )
    q.decide(
        "The usual rule asks for at least 10 events per variable. Is the sample large enough?",
        epv,
        10,
        above="Yes, because the rarer outcome has enough cases",
        below="No, because the rarer outcome has too few cases",
        wrong={
            "Yes, because only the total number of cases counts": "all cases counted as events",
            "No, because the two outcomes are unequally frequent": "balance taken as required",
        },
        because="It is the number of cases with the rarer outcome that limits the model.",
    )
    ask_some(q, _ABOUT_THIN_DATA)


_ABOUT_THIN_DATA = [
    Question(
        "Suppose that no case in one category had the outcome Yes. What would the output show?",
        "A huge coefficient with a huge standard error",
        {
            "A huge coefficient with a tiny standard error": "sparse data read as precision",
            "A coefficient of zero with an odds ratio of one": "empty cell read as no effect",
            "A usual coefficient with one df less in its test": "empty cell taken as harmless",
        },
        "With an empty cell there is no finite estimate. Merge categories, or collect more cases.",
    ),
    Question(
        "Suppose that two of the predictors were very highly correlated. What would follow?",
        "Their standard errors would be inflated",
        {
            "Their standard errors would be too small": "effect of collinearity reversed",
            "The model's −2LL would be much larger": "collinearity taken to spoil the fit",
            "Nothing, as the model is not a linear one": "collinearity taken as harmless",
        },
        "Multicollinearity makes it hard to tell the two effects apart, as it does in a "
        "linear model.",
    ),
]

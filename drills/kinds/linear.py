"""Linear regression."""

from functools import cache

import numpy as np

import formulas
from drills.draft import Draft
from drills.kind import kind
from drills.kinds.shared import Question, ask_some, conclude, t_critical_values
from drills.printout import Printout
from drills.samples import WEAK, LinearSample, choose_predictors, values_of
from drills.settings import LinearStudy
from formulas.analysis.tables import linear
from formulas.display.document import Span, Table
from formulas.display.numbers import fixed, spss


@kind("linear")
def linear_prediction(q: Draft, study: LinearStudy) -> None:
    """Predicting from a regression equation."""
    sample = LinearSample(q, study)
    table, case, outcome = sample.coefficients, sample.case(), study.outcome
    sample.introduce()
    q.show(table.table(), f"One {study.unit} {sample.described(case)}.")
    intercept, *b = table.column("B")
    q.work(formulas.linear_prediction, intercept=intercept, b=b, x=case).ask(
        "y_hat", f"Predict this {study.unit}'s {outcome.label}.", 1
    )
    group, case = sample.predictors[-1], [*case[:-1], 1 - case[-1]]
    q.work(formulas.linear_prediction, intercept=intercept, b=b, x=case).ask(
        "y_hat", f"Predict it for one {study.who} is alike, but {group.described(case[-1])}.", 1
    )
    measure = next(each for each in q.dice.shuffled(study.measures) if each in sample.predictors)
    size, way = fixed(abs(table[measure.name, "B"]), 3), "higher" if measure.sign > 0 else "lower"
    q.choose(
        f"Complete the sentence: with a rise of {measure.amount(1)} in {measure.label}, the "
        f"predicted {outcome.label} is …",
        f"{size} {outcome.units} {way}, all else held equal",
        {
            f"{size} per cent {way}, all else held equal": "B read as a percentage",
            f"{size} standard deviations {way}, all else held equal": "B read as Beta",
            f"{size} {outcome.units} {way}, whatever else changes": "other predictors ignored",
        },
        "B is in the outcome's own units, and holds for a change in that one predictor alone.",
    )


@kind("linear", level=2)
def least_squares_line(q: Draft, study: LinearStudy) -> None:
    """The least-squares line, by hand."""
    measure, outcome = q.dice.pick(study.measures), study.outcome
    sample = LinearSample(q, study, [measure], {measure.name: 2.2}, n=5)
    x, y = sample.x[:, 0].tolist(), sample.y.tolist()
    rows = [
        [str(at + 1), fixed(x[at], measure.decimals), fixed(y[at], outcome.decimals)]
        for at in range(sample.n)
    ]
    sample.introduce("These are the data.")
    q.show(Table("Data", [study.unit.capitalize(), measure.name, outcome.name], rows))
    line = q.work(formulas.simple_regression, x=x, y=y)
    q.require(0.5 < line["r"] * measure.sign < 0.98, "a clear, but not a perfect, line")
    line.ask(
        "slope", f"Find the slope of the line that predicts {outcome.name} from {measure.name}."
    )
    line.ask("intercept", "Find the intercept of that line.", 1)
    line.ask("r", "Find the correlation.")
    ask_some(q, _ABOUT_CORRELATION)


_ABOUT_CORRELATION = [
    Question(
        "Suppose that the two variables changed roles. What would stay the same?",
        "The correlation, but not the slope",
        {
            "The slope, but not the correlation": "correlation and slope swapped",
            "Both the correlation and the slope": "regression taken as symmetric",
            "Neither the correlation nor the slope": "correlation taken as directed",
        },
        "A correlation treats both variables alike. A regression predicts one from the other.",
    ),
    Question(
        "What does the least-squares line make as small as possible?",
        "The sum of the squared vertical distances to it",
        {
            "The sum of the squared horizontal distances to it": "x and y swapped",
            "The sum of the absolute vertical distances to it": "squares overlooked",
            "The largest vertical distance of any point to it": "squares overlooked",
        },
        "A residual is the outcome minus its prediction, and it is their squares that are summed.",
    ),
]


@cache
def _f_critical_values(df: int) -> Table:
    first = df - df % 3 - 1
    rows = [
        [str(row), *(fixed(formulas.f_table(df1=k, df2=row).critical, 2) for k in range(1, 6))]
        for row in range(first, first + 5)
    ]
    spans = [Span("Numerator df", 1, 5)]
    return Table(
        "Critical values of F at the 5% level", ["Denominator df", *"12345"], rows, spans=spans
    )


@kind("linear", level=2)
def anova_table(q: Draft, study: LinearStudy) -> None:
    """Completing the ANOVA table."""
    predictors = choose_predictors(q.dice, study, q.dice.whole(2, 3), q.dice.whole(0, 1))
    strengths = dict.fromkeys((each.name for each in predictors), q.dice.pick([0.35, 0.9]))
    sample = LinearSample(q, study, predictors, strengths, n=q.dice.whole(20, 40))
    table, k = Printout(linear.anova(sample.fit)), len(predictors)
    table.ask("Regression", "Mean Square", "F")
    table.ask("Residual", "df", "Mean Square")
    sample.introduce()
    q.show(table.table(without=["Sig."]), _f_critical_values(sample.fit.df_residual))
    ss_regression, ss_residual, _ = table.column("Sum of Squares")
    anova = q.work(
        formulas.regression_anova,
        ss_regression=ss_regression,
        ss_residual=ss_residual,
        n=sample.n,
        k=k,
    )
    df = q.read(
        "Find the residual df.",
        sample.n - k - 1,
        f"It is n − k − 1, with n = {sample.n} and k = {k}.",
    )
    anova.rests_on(df_residual=df)
    anova.ask("ms_residual", "Find the residual mean square.", 2)
    f = anova.ask("f", "Find F.", 2)
    anova.ask("r2", "Find R².")
    anova.ask("adjusted_r2", "Find the adjusted R².")
    critical = q.work(formulas.f_table, df1=k, df2=df).ask(
        "critical", "Look up the critical value of F for this model.", 2
    )
    conclude(
        q, f, critical, "at least one slope differs from 0", "each of the slopes is equal to 0"
    )


@kind("linear", level=2)
def slope_test(q: Draft, study: LinearStudy) -> None:
    """The t test and the interval of one coefficient."""
    predictors = choose_predictors(q.dice, study, 2, 0)
    name = q.dice.pick(predictors).name
    strengths = {name: q.dice.pick([1.5 * WEAK, 1.5])}
    sample = LinearSample(q, study, predictors, strengths, n=q.dice.whole(15, 26))
    table, df = sample.coefficients, sample.fit.df_residual
    table.ask(name, "t", "Sig.")
    sample.introduce()
    q.show(table.table(), t_critical_values(df))
    test = q.work(formulas.coefficient_t, b=table[name, "B"], se=table[name, "Std. Error"], df=df)
    t = test.ask("t", f"Find t for {name}.", 2)
    critical = q.work(formulas.t_table, df=df).ask(
        "critical",
        "Work out the residual df, and look up the two-sided critical value of t at the 5% level.",
        remark=f"The residual df is n − k − 1 = {df}.",
    )
    test.rests_on(critical=critical)
    conclude(
        q, t, critical, f"the slope of {name} differs from 0", f"the slope of {name} is equal to 0"
    )
    for end in ("lower", "upper"):
        test.ask(end, f"Find the {end} limit of the 95% interval for the slope of {name}.")


@kind("linear", level=2)
def standardized_coefficients(q: Draft, study: LinearStudy) -> None:
    """Comparing predictors by their Betas."""
    first, second = predictors = choose_predictors(q.dice, study, 2, 0)
    strengths = dict(zip((first.name, second.name), q.dice.shuffled([0.7, 1.3]), strict=True))
    sample = LinearSample(q, study, predictors, strengths)
    table, spread = sample.coefficients, Printout(linear.descriptives(sample.fit, [0] * 3))
    for name in sample.names:
        table.ask(name, "Beta")
    sample.introduce()
    q.show(spread.table(), table.table(without=["t", "Sig."]))
    sd_y, *sds = spread.column("Std. Deviation")
    betas = [
        q.work(formulas.standardized_coefficient, b=table[name, "B"], sd_x=sd, sd_y=sd_y).ask(
            "beta", f"Find Beta for {name}."
        )
        for name, sd in zip(sample.names, sds, strict=True)
    ]
    q.decide(
        "Which predictor has the stronger effect on the outcome?",
        betas[0],
        betas[1],
        above=f"{first.name}, because its Beta is larger in size",
        below=f"{second.name}, because its Beta is larger in size",
        wrong={
            f"{name}, because its B is larger in size": "B read as Beta" for name in sample.names
        },
        because=(
            "B depends on the predictor's units. Beta is in standard deviations, so it compares."
        ),
        size=True,
    )


@kind("linear")
def multicollinearity(q: Draft, study: LinearStudy) -> None:
    """Tolerance and VIF."""
    predictors = choose_predictors(q.dice, study, 3, 0)
    sample = LinearSample(
        q, study, predictors, n=q.dice.whole(150, 250), overlap=q.dice.pick([0.6, 0.91])
    )
    table = Printout(linear.coefficients(sample.fit, collinearity=True))
    at, other = q.dice.shuffled(range(3))[:2]
    name, r2 = sample.names[at], spss(sample.fit.overlaps[at])
    table.ask(name, "Tolerance", "VIF")
    table.ask(sample.names[other], "Tolerance")
    sample.introduce()
    q.show(
        table.table(without=["Beta", "t", "Sig."]),
        f"When {name} is itself regressed on the other two predictors, R² is {r2}.",
    )
    overlap = q.work(formulas.vif, r2=float(r2))
    overlap.ask("tolerance", f"Find the tolerance of {name}.")
    vif = overlap.ask("vif", f"Find the VIF of {name}.", 2)
    q.decide(
        f"A VIF above 5 counts as a problem. What do you conclude about {name}?",
        vif,
        5,
        above="A problem: it overlaps heavily with the other predictors",
        below="No problem: it overlaps only in part with the other predictors",
        wrong={
            "A problem: it is too weakly related to the outcome "
            "variable": "VIF tied to the outcome",
            "No problem: it is strongly related to the outcome variable": "VIF tied to the outcome",
        },
        because="VIF is the factor by which overlap inflates the variance of a coefficient.",
    )
    prompt = f"What share of the variance of {sample.names[other]} do the other predictors explain?"
    q.backwards(
        f"{prompt} Answer as a proportion.",
        formulas.vif,
        "r2",
        vif=table[sample.names[other], "VIF"],
    )


_PATTERNS = {
    "curve": "The relation is curved, not linear",
    "funnel": "The spread grows with the prediction",
    "outlier": "One case lies far off from the others",
    "none": "No assumption is plainly violated",
}
_PATTERN_SIGNS = {
    "curve": "The residuals lie above 0 at both ends and below it in the middle.",
    "funnel": "The residuals fan out to the right, so their variance is not constant.",
    "outlier": (
        "One residual is beyond ±4. Check that case, and refit without it to see its influence."
    ),
    "none": "The residuals form an even band about 0, with no curve, funnel or outlier.",
}


@kind("linear", level=2, plot=True)
def residual_plot(q: Draft, study: LinearStudy) -> None:
    """Checking the assumptions on a residual plot."""
    measure, pattern = q.dice.pick(study.measures), q.dice.pick(list(_PATTERNS))
    sample = LinearSample(q, study, [measure], n=q.dice.whole(70, 90))
    along, noise = 3.4 * q.dice.uniforms(sample.n) - 1.7, q.dice.normals(sample.n).clip(-2.2, 2.2)
    if pattern == "curve":
        noise = 0.45 * noise + (along**2 - 1)
    elif pattern == "funnel":
        noise *= 0.55 * (along + 1.85)
    elif pattern == "outlier":
        noise *= 0.6
        noise[np.abs(along).argmin()] = q.dice.pick([-4, 4])
    sample.x = values_of(measure, measure.sign * along)[:, None]
    sample.y = values_of(study.outcome, 0.7 * along + 0.5 * noise)
    q.data = {study.outcome.name: sample.y, measure.name: sample.x[:, 0]}
    sample.introduce()
    q.show(linear.residual_plot(sample.fit))
    q.choose(
        "What does the plot show?",
        _PATTERNS[pattern],
        {text: "residual plot misread" for name, text in _PATTERNS.items() if name != pattern},
        _PATTERN_SIGNS[pattern],
    )
    k = q.dice.whole(3, 9)
    q.read(
        f"A follow-up study will have {k} predictors. What is the fewest cases with which its "
        "model could be fitted and tested at all?",
        k + 2,
        "The residual df, n − k − 1, must be at least 1. A trustworthy model needs many more.",
    )
    ask_some(q, _ABOUT_ASSUMPTIONS)


_ABOUT_ASSUMPTIONS = [
    Question(
        "What do the t and F tests of a linear regression take to be normally distributed?",
        "The errors about the line",
        {
            "Each of the predictors": "normal predictors demanded",
            "The outcome, taken on its own": "assumption put on the outcome",
            "The model's predicted values": "normal predictors demanded",
        },
        "The errors are assumed independent and normal, with equal variance. The "
        "predictors are free.",
    ),
    Question(
        "What makes a case influential?",
        "The coefficients change much when it is left out",
        {
            "Its outcome is the largest in the whole sample": "extreme taken as influential",
            "Its residual is nearer to 0 than any other case's": "influence misunderstood",
            "Its predictors all lie very close to their means": "leverage reversed",
        },
        "That is most likely for a case with unusual predictors that also lies off the "
        "others' line.",
    ),
]

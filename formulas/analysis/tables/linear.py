"""The output of REGRESSION."""

import numpy as np

from formulas.analysis.linear import LinearFit
from formulas.analysis.tables.cells import count, figure, figures, small, under
from formulas.analysis.tables.shared import Decimals, descriptive_rows, matrix_rows, places, scatter
from formulas.display.document import Axis, Plot, Series, Span, Table
from formulas.display.numbers import as_given


def descriptives(fit: LinearFit, decimals: Decimals = ()) -> Table:
    columns = ["", "Mean", "Std. Deviation", "N"]
    return Table("Descriptive Statistics", columns, descriptive_rows(fit.moments, decimals))


def correlations(fit: LinearFit) -> Table:
    names = fit.moments.names
    rows = under("Pearson Correlation", matrix_rows(names, fit.moments.correlations))
    return Table("Correlations", ["", "", *names], rows, stub=2)


def model_summary(fit: LinearFit, decimals: Decimals = ()) -> Table:
    anova = fit.anova
    error = figure(anova.se_estimate, places(fit.moments, decimals)[0] + 3)
    return Table(
        "Model Summary",
        ["Model", "R", "R Square", "Adjusted R Square", "Std. Error of the Estimate"],
        [["1", *figures([anova.multiple_r, anova.r2, anova.adjusted_r2]), error]],
        notes=[f"Predictors: (Constant), {', '.join(fit.names)}"],
    )


def anova(fit: LinearFit) -> Table:
    ms_regression, ms_residual, f, p_value = figures(fit.anova[:4])
    rows = [
        ["Regression", figure(fit.ss_regression), count(fit.k), ms_regression, f, p_value],
        ["Residual", figure(fit.ss_residual), count(fit.df_residual), ms_residual, "", ""],
        ["Total", figure(fit.ss_total), count(fit.n - 1), "", "", ""],
    ]
    columns = ["Model", "", "Sum of Squares", "df", "Mean Square", "F", "Sig."]
    return Table("ANOVA", columns, under("1", rows), stub=2, notes=_dependent(fit))


def coefficients(fit: LinearFit, level: float | None = None, collinearity: bool = False) -> Table:
    """With a confidence `level`, the intervals too; with `collinearity`, tolerance and VIF."""
    tests = fit.tests() if level is None else fit.tests(level)
    columns = {
        "": ["(Constant)", *fit.names],
        # A coefficient that is 0 but for rounding must not be shown as 1.11E-016.
        "B": [small(b) for b in np.where(np.abs(tests.t) < 1e-10, 0, fit.b)],
        "Std. Error": figures(fit.se),
        "Beta": ["", *figures(fit.betas)],
        "t": figures(tests.t),
        "Sig.": figures(tests.p_value),
    }
    spans = [Span("Unstandardized Coefficients", 2, 2), Span("Standardized Coefficients", 4, 1)]
    if level is not None:
        spans.append(Span(f"{as_given(100 * level)}% Confidence Interval for B", 7, 2))
        columns |= {"Lower Bound": figures(tests.lower), "Upper Bound": figures(tests.upper)}
    if collinearity:
        spans.append(Span("Collinearity Statistics", len(columns) + 1, 2))
        tolerance, vif = fit.collinearity
        columns |= {"Tolerance": ["", *figures(tolerance)], "VIF": ["", *figures(vif)]}
    rows = under("1", zip(*columns.values(), strict=True))
    return Table("Coefficients", ["Model", *columns], rows, 2, spans, _dependent(fit))


def residual_plot(fit: LinearFit) -> Plot:
    complete = ~np.isnan(fit.residuals)
    predicted = fit.predicted[complete]
    points, thinned = scatter(predicted, fit.residuals[complete] / fit.anova.se_estimate)
    zero = Series("guide", [float(predicted.min()), float(predicted.max())], [0, 0])
    return Plot(
        f"Residuals of {fit.outcome}{thinned}",
        Axis("Predicted value"),
        Axis("Standardized residual"),
        [zero, points],
    )


def _dependent(fit: LinearFit) -> list[str]:
    return [f"Dependent Variable: {fit.outcome}"]

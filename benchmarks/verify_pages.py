"""Fresh pages of output for the verifier, fitted and rounded without the product.

A page is a function of its free parameters, so that a search can tell whether any data at all
would have printed a given set of figures.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special
from scipy.cluster import hierarchy
from scipy.spatial import distance

NAMES = ["Age", "Income", "Weight", "Hours worked", "Score_2", "Smoker(1)", "Trust", "Distance"]


class Value(NamedTuple):
    number: float
    decimals: int = 3  # 0 for a count


class Page(NamedTuple):
    parameters: np.ndarray
    tables: Callable  # from the parameters to (title, headings, rows) for each table


def count(number):
    return Value(number, 0)


def _logistic_fit(rng):
    n, k = int(rng.integers(80, 900)), int(rng.integers(1, 6))
    x = np.column_stack([rng.normal(size=(n, k)) * 10 ** rng.uniform(-0.4, 1.3, k), np.ones(n)])
    y = rng.random(n) < special.expit(x @ (rng.normal(0, 0.5, k + 1) / np.maximum(x.std(0), 0.7)))
    b = np.zeros(k + 1)
    for _ in range(12):
        p = special.expit(x @ b)
        covariance = np.linalg.inv(x.T @ (x * (p * (1 - p))[:, None]))
        b = b + covariance @ x.T @ (y - p)
    return b, np.sqrt(np.diag(covariance)), y, p


def logistic_coefficients(rng):
    b, se, *_ = _logistic_fit(rng)
    labels, limits = [*NAMES[: len(b) - 1], "Constant"], rng.random() < 0.6

    def tables(parameters):
        rows = []
        for label, (b, se) in zip(labels, parameters.reshape(-1, 2), strict=True):
            wald = (b / se) ** 2
            row = [label, Value(b), Value(se), Value(wald), count(1)]
            row += [Value(special.chdtrc(1, wald)), Value(np.exp(b))]
            ends = [Value(np.exp(b + side * special.ndtri(0.975) * se)) for side in (-1, 1)]
            rows.append(row + (["", ""] if label == "Constant" else ends) * limits)
        headings = ["", "B", "S.E.", "Wald", "df", "Sig.", "Exp(B)"] + ["Lower", "Upper"] * limits
        return [("Variables in the Equation", headings, rows)]

    return Page(np.column_stack([b, se]).ravel(), tables)


def logistic_model(rng):
    b, _, y, p = _logistic_fit(rng)
    counts = [np.sum((y == seen) & ((p >= 0.5) == said)) for seen in (0, 1) for said in (0, 1)]
    deviance = -2 * np.sum(np.log(np.where(y, p, 1 - p)))

    def tables(parameters):
        tn, fp, fn, tp, deviance, df = parameters
        n, events = tn + fp + fn + tp, fn + tp
        null = -2 * (events * np.log(events / n) + (n - events) * np.log(1 - events / n))
        test = [Value(null - deviance), count(df), Value(special.chdtrc(df, null - deviance))]
        cox_snell = 1 - np.exp((deviance - null) / n)
        fit = ["1", Value(deviance), Value(cox_snell), Value(cox_snell / (1 - np.exp(-null / n)))]
        hits = [
            ["no", count(tn), count(fp), Value(100 * tn / (tn + fp), 1)],
            ["yes", count(fn), count(tp), Value(100 * tp / events, 1)],
            ["Overall Percentage", "", "", Value(100 * (tn + tp) / n, 1)],
        ]
        lines = [[label, *test] for label in ("Step", "Block", "Model")]
        measures = ["-2 Log likelihood", "Cox & Snell R Square", "Nagelkerke R Square"]
        return [
            ("Omnibus Tests of Model Coefficients", ["", "Chi-square", "df", "Sig."], lines),
            ("Model Summary", ["Step", *measures], [fit]),
            ("Classification Table", ["Observed", "no", "yes", "Percentage Correct"], hits),
        ]

    return Page(np.array([*counts, deviance, len(b) - 1], float), tables)


def hosmer_lemeshow(rng):
    *_, y, p = _logistic_fit(rng)
    groups = np.array_split(np.argsort(p), 10)

    def tables(parameters):
        size, seen, expected = parameters.reshape(3, -1)
        chi2 = np.sum((seen - expected) ** 2 / (expected * (1 - expected / size)))
        rows = [
            [str(at + 1), count(n - o), Value(n - e), count(o), Value(e), count(n)]
            for at, (n, o, e) in enumerate(zip(size, seen, expected, strict=True))
        ]
        test = ["1", Value(chi2), count(8), Value(special.chdtrc(8, chi2))]
        headings = ["", "Observed", "Expected", "Observed", "Expected", "Total"]
        return [
            ("Hosmer and Lemeshow Test", ["Step", "Chi-square", "df", "Sig."], [test]),
            ("Contingency Table for Hosmer and Lemeshow Test", headings, rows),
        ]

    sums = [[each[group].sum() for group in groups] for each in (np.ones(len(y)), y, p)]
    return Page(np.ravel(sums), tables)


def linear(rng):
    n, k = int(rng.integers(15, 400)), int(rng.integers(2, 6))
    x = (rng.normal(size=(n, k)) + rng.normal(size=(n, 1))) * 10 ** rng.uniform(-0.3, 1.3, k)
    y = x @ (rng.normal(0, 0.4, k) / x.std(0)) + rng.normal(size=n)
    y = y * 10 ** rng.uniform(0, 2) + rng.normal(0, 20)
    design = np.column_stack([np.ones(n), x])
    b, (residual,), *_ = np.linalg.lstsq(design, y, rcond=None)
    se = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * residual / (n - k - 1))
    spread = np.log([1, *(x.std(0) / y.std())])
    tolerance = [1, *(1 / np.diag(np.linalg.inv(np.corrcoef(x.T))))]
    limits = rng.random() < 0.5

    def tables(parameters):
        model, error, df1, df2 = parameters[:4]
        f, r2 = model / df1 / (error / df2), model / (model + error)
        adjusted = 1 - (1 - r2) * (df1 + df2) / df2
        summary = ["1", *map(Value, [r2**0.5, r2, adjusted]), Value((error / df2) ** 0.5, 5)]
        test = [Value(f), Value(special.fdtrc(df1, df2, f))]
        anova = [
            ["Regression", Value(model), count(df1), Value(model / df1), *test],
            ["Residual", Value(error), count(df2), Value(error / df2), "", ""],
            ["Total", Value(model + error), count(df1 + df2), "", "", ""],
        ]
        rows = []
        for at, (b, se, spread, tolerance) in enumerate(parameters[4:].reshape(-1, 4)):
            beta = Value(b * np.exp(spread)) if at else ""
            row = [NAMES[at] if at else "(Constant)", Value(b), Value(se), beta, Value(b / se)]
            row.append(Value(2 * special.stdtr(df2, -abs(b / se))))
            row += [Value(b + side * special.stdtrit(df2, 0.975) * se) for side in (-1, 1)] * limits
            rows.append(row + ([Value(tolerance), Value(1 / tolerance)] if at else ["", ""]))
        headings = ["", "B", "Std. Error", "Beta", "t", "Sig."]
        headings += ["Lower Bound", "Upper Bound"] * limits + ["Tolerance", "VIF"]
        measures = ["R", "R Square", "Adjusted R Square", "Std. Error of the Estimate"]
        return [
            ("Model Summary", ["Model", *measures], [summary]),
            ("ANOVA", ["", "Sum of Squares", "df", "Mean Square", "F", "Sig."], anova),
            ("Coefficients", headings, rows),
        ]

    rows = np.column_stack([b, se, spread, tolerance]).ravel()
    return Page(np.array([y.var() * n - residual, residual, k, n - k - 1, *rows]), tables)


def _items(rng):
    n, k = int(rng.integers(40, 400)), int(rng.integers(4, 8))
    common = rng.normal(size=(n, 2)) @ rng.uniform(-0.3, 0.9, (2, k))
    scores = np.clip(np.rint(3 + common + rng.normal(0, 0.8, (n, k))), 1, 5)
    return scores, NAMES[:k], distance.squareform(np.corrcoef(scores.T), checks=False)


def _square(title, names, matrix):
    rows = [[name, *map(Value, row)] for name, row in zip(names, matrix, strict=True)]
    return title, ["", *names], rows


def _correlations(pairs):
    matrix = distance.squareform(pairs)
    return matrix + np.eye(len(matrix))


def adequacy(rng):
    scores, names, pairs = _items(rng)

    def tables(parameters):
        r, k = _correlations(parameters[1:]), len(names)
        inverse = np.linalg.inv(r)
        partials = np.sum(inverse**2 / np.outer(np.diag(inverse), np.diag(inverse))) - k
        shared = np.sum(r**2) - k
        chi2 = -(parameters[0] - 1 - (2 * k + 5) / 6) * np.log(np.linalg.det(r))
        rows = [
            [
                "Kaiser-Meyer-Olkin Measure of Sampling Adequacy.",
                "",
                Value(shared / (shared + partials)),
            ],
            ["Bartlett's Test of Sphericity", "Approx. Chi-Square", Value(chi2)],
            ["", "df", count(len(pairs))],
            ["", "Sig.", Value(special.chdtrc(len(pairs), chi2))],
        ]
        return [_square("Correlation Matrix", names, r), ("KMO and Bartlett's Test", [], rows)]

    return Page(np.array([len(scores), *pairs]), tables)


def components(rng):
    _, names, pairs = _items(rng)
    kept, k = int(rng.integers(2, 4)), len(names)
    values, vectors = (each[..., ::-1] for each in np.linalg.eigh(_correlations(pairs)))

    def tables(parameters):
        # The nearest columns at right angles, and eigenvalues that add up to k.
        basis, triangle = np.linalg.qr(parameters[k:].reshape(k, kept))
        eigenvalues = parameters[:k] * k / parameters[:k].sum()
        loadings = basis * np.sign(np.diag(triangle)) * np.sqrt(eigenvalues[:kept])
        shares = np.column_stack(
            [eigenvalues, *(100 / k * np.array([eigenvalues, eigenvalues.cumsum()]))]
        )
        variance = [
            [str(at + 1), *map(Value, row), *(map(Value, row) if at < kept else [""] * 3)]
            for at, row in enumerate(shares)
        ]
        rows = list(zip(names, loadings, strict=True))
        return [
            (
                "Communalities",
                ["", "Initial", "Extraction"],
                [[n, Value(1), Value(a @ a)] for n, a in rows],
            ),
            (
                "Total Variance Explained",
                ["Component", *["Total", "% of Variance", "Cumulative %"] * 2],
                variance,
            ),
            ("Component Matrix", ["", *"123"[:kept]], [[n, *map(Value, a)] for n, a in rows]),
        ]

    return Page(np.array([*values, *(vectors * np.sqrt(values))[:, :kept].ravel()]), tables)


def reliability(rng):
    scores, names, pairs = _items(rng)
    k = len(names)

    def alpha(covariances):
        size = len(covariances)
        return size / (size - 1) * (1 - np.trace(covariances) / covariances.sum())

    def tables(parameters):
        means, spreads, r = (
            parameters[:k],
            parameters[k : 2 * k],
            _correlations(parameters[2 * k :]),
        )
        covariances = r * np.outer(spreads, spreads)
        deleted = []
        for at, name in enumerate(names):
            rest = np.delete(np.delete(covariances, at, 0), at, 1)
            item_total = (
                (covariances[at].sum() - spreads[at] ** 2) / spreads[at] / rest.sum() ** 0.5
            )
            figures = map(Value, [rest.sum(), item_total, alpha(rest)])
            deleted.append([name, Value(means.sum() - means[at], 2), *figures])
        items = [[n, Value(m, 2), Value(s)] for n, m, s in zip(names, means, spreads, strict=True)]
        alphas = ["Cronbach's Alpha", "Cronbach's Alpha Based on Standardized Items", "N of Items"]
        headings = ["", "Scale Mean if Item Deleted", "Scale Variance if Item Deleted"]
        headings += ["Corrected Item-Total Correlation", "Cronbach's Alpha if Item Deleted"]
        scale = [
            Value(means.sum(), 2),
            Value(covariances.sum()),
            Value(covariances.sum() ** 0.5),
            count(k),
        ]
        return [
            (
                "Reliability Statistics",
                alphas,
                [[Value(alpha(covariances)), Value(alpha(r)), count(k)]],
            ),
            ("Item Statistics", ["", "Mean", "Std. Deviation"], items),
            _square("Inter-Item Correlation Matrix", names, r),
            ("Item-Total Statistics", headings, deleted),
            ("Scale Statistics", ["Mean", "Variance", "Std. Deviation", "N of Items"], [scale]),
        ]

    return Page(np.array([*scores.mean(0), *scores.std(0, ddof=1), *pairs]), tables)


def cluster(rng):
    n, method = int(rng.integers(5, 9)), rng.choice(["single", "complete", "average", "ward"])
    title = "Ward Linkage" if method == "ward" else f"{method.title()} Linkage"

    def tables(parameters):
        ward = method == "ward"
        tree = hierarchy.linkage(np.sqrt(parameters) if ward else parameters, method)
        heights = np.cumsum(tree[:, 2] ** 2 / 2) if ward else tree[:, 2]
        first, rows = list(range(1, n + 1)), []
        for stage, pair in enumerate(tree[:, :2].astype(int)):
            pair = sorted(pair, key=first.__getitem__)
            first.append(first[pair[0]])
            following = np.flatnonzero((tree[:, :2] == n + stage).any(1))
            rows.append(
                [count(stage + 1), *(count(first[each]) for each in pair), Value(heights[stage])]
                + [count(max(each - n + 1, 0)) for each in pair]
                + [count(following[0] + 1 if len(following) else 0)]
            )
        pair = ["Cluster 1", "Cluster 2"]
        return [
            _square("Proximity Matrix", list("ABCDEFGH"[:n]), distance.squareform(parameters)),
            (
                f"Agglomeration Schedule, {title}",
                ["Stage", *pair, "Coefficients", *pair, "Next Stage"],
                rows,
            ),
        ]

    return Page(distance.pdist(rng.normal(size=(n, 3)) * 3, "sqeuclidean"), tables)


KINDS = [
    logistic_coefficients,
    logistic_model,
    hosmer_lemeshow,
    linear,
    adequacy,
    components,
    reliability,
    cluster,
]

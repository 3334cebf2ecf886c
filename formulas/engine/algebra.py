"""Entries as SymPy expressions."""

import operator
from typing import TYPE_CHECKING, Any

import sympy
from sympy.utilities.lambdify import implemented_function

from formulas.engine.calculation import gather
from formulas.engine.floats import FLOATS, square_matrix
from formulas.engine.inputs import Inputs, is_symbolic
from formulas.engine.terms import (
    Constant,
    Given,
    Operations,
    Reduction,
    Step,
    Term,
    evaluate,
    ordered,
)

if TYPE_CHECKING:
    from formulas.engine.formula import Formula


def _number(value: Any) -> Any:
    if is_symbolic(value):
        return value
    return sympy.Integer(value) if isinstance(value, int) else sympy.Float(value)


def _f_tail(f: Any, df1: Any, df2: Any) -> Any:
    return sympy.betainc_regularized(df2 / 2, df1 / 2, 0, df2 / (df2 + df1 * f))


def _partial_correlations(*cells: Any) -> Any:
    # Cofactors stand in for the inverse, since the determinant cancels.
    cofactors = sympy.Matrix(square_matrix(cells)).cofactor_matrix(method="laplace")
    size = range(cofactors.rows)
    return [
        [
            1 if i == j else -cofactors[i, j] / sympy.sqrt(cofactors[i, i] * cofactors[j, j])
            for j in size
        ]
        for i in size
    ]


def _numerically(name: str) -> Any:
    """A function that SymPy has no form for, but can evaluate."""
    return implemented_function(name, lambda *numbers: FLOATS[name](*map(float, numbers)))


SYMBOLS: Operations = {
    "constant": _number,
    "step": lambda x: x,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "abs": sympy.Abs,
    "square": lambda x: x**2,
    "power": operator.pow,
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "ln": sympy.log,
    "log10": lambda x: sympy.log(x, 10),
    "times_ln": lambda weight, x: weight if weight.is_zero else weight * sympy.log(x),
    "sum": sympy.Add,
    "min": sympy.Min,
    "max": sympy.Max,
    "cell": lambda matrix, row, column: matrix[row][column],
    "determinant": lambda *cells: sympy.Matrix(square_matrix(cells)).det(method="laplace"),
    "partial_correlations": _partial_correlations,
    "z_tail": lambda z: sympy.erfc(z / sympy.sqrt(2)) / 2,
    "t_tail": lambda t, df: _f_tail(t**2, sympy.S.One, df) / 2,  # the sheet passes |t|
    "chi2_tail": lambda chi2, df: sympy.uppergamma(df / 2, chi2 / 2) / sympy.gamma(df / 2),
    "f_tail": _f_tail,
    "z_critical": lambda area: sympy.sqrt(2) * sympy.erfinv(1 - 2 * area),
    **{name: _numerically(name) for name in ("t_critical", "chi2_critical", "f_critical")},
}


def calculate(formula: "Formula", inputs: Inputs) -> dict[str, Any]:
    circuit = formula.circuit(inputs)
    numbers = circuit.seed({place: _number(value) for place, value in inputs.cells.items()})
    values = evaluate(ordered(circuit.steps.values()), numbers, SYMBOLS)
    return {
        name: gather(
            (at, values[step]) for (each, at), step in circuit.steps.items() if each == name
        )
        for name in formula.outputs
    }


def general_form(formula: "Formula") -> dict[str, Any]:
    """A list's elements are a[j] for j from 1 to k; a matrix has m rows, indexed by i."""
    i, j, m, k = sympy.symbols("i j m k", integer=True, positive=True)
    limits = {
        "i": [(i, 1, m)],
        "j": [(j, 1, k)],
        "ij": [(i, 1, m), (j, 1, k)],
        "i<j": [(i, 1, j - 1), (j, 1, k)],
    }

    def indexed(term: Given | Step) -> Any:
        base = formula.glossary[term.name].symbol.partition("_")[0].replace("²", "2")
        return sympy.IndexedBase(base)[tuple({"i": i, "j": j}[axis] for axis in term.axes)]

    def convert(term: Term) -> Any:
        match term:
            case Given():
                return indexed(term) if term.axes else sympy.Symbol(term.name)
            case Step(body=Term(operation="partial_correlations")):
                return indexed(term)
            case Constant():
                return _number(term.value)
            case Reduction(operation="count"):
                return sympy.Mul(*(size for *_, size in limits[term.over]))
            case Reduction(operation="sum", over="i≠j"):
                return sympy.Sum(
                    convert(term.operands[0]) * (1 - sympy.KroneckerDelta(i, j)), (i, 1, k)
                )
            case Reduction(operation="sum"):
                return sympy.Sum(convert(term.operands[0]), *limits[term.over])
            case Reduction():
                return sympy.Function(term.operation)(convert(term.operands[0]))
            case Term(operation="cell", operands=[matrix, row, column]):
                return convert(matrix).base[convert(row) + 1, convert(column) + 1]
            case Term(operation="determinant"):
                return sympy.Determinant(sympy.MatrixSymbol("R", k, k))
        return SYMBOLS[term.operation](*map(convert, term.operands))

    return {step.name: convert(step) for step in formula.graph(frozenset()).outputs}

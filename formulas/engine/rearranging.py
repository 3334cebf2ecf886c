"""A formula turned round step by step, as on paper. This works when the unknown occurs once."""

from collections.abc import Callable, Iterator

from formulas.engine.circuit import Circuit
from formulas.engine.terms import Given, Place, Step, Term, exp, ln, ordered, sqrt

Inverse = Callable[..., list[Term]]

# From an operation, and which operand holds the unknown, to what that operand must be. Each
# function takes the operation's result and then its other operands.
_INVERSES: dict[tuple[str, int], Inverse] = {
    ("add", 0): lambda y, b: [y - b],
    ("add", 1): lambda y, a: [y - a],
    ("subtract", 0): lambda y, b: [y + b],
    ("subtract", 1): lambda y, a: [a - y],
    ("multiply", 0): lambda y, b: [y / b],
    ("multiply", 1): lambda y, a: [y / a],
    ("divide", 0): lambda y, b: [y * b],
    ("divide", 1): lambda y, a: [a / y],
    ("negate", 0): lambda y: [-y],
    ("abs", 0): lambda y: [y, -y],
    ("square", 0): lambda y: [sqrt(y), -sqrt(y)],
    ("sqrt", 0): lambda y: [y**2],
    ("exp", 0): lambda y: [ln(y)],
    ("ln", 0): lambda y: [exp(y)],
}


def _inverse(term: Term, at: int) -> Inverse | None:
    family, _, role = term.operation.partition("_")
    if term.operation == "sum":
        return lambda y, *rest: [y - (Term("sum", *rest) if len(rest) > 1 else rest[0])]
    if role in ("tail", "critical") and at == 0:
        opposite = f"{family}_{'critical' if role == 'tail' else 'tail'}"
        return lambda y, *df: [Term(opposite, y, *df)]
    return _INVERSES.get((term.operation, at))


def rearranged(circuit: Circuit, unknown: Place, target: Place) -> list[Circuit]:
    """One circuit for each branch (a root has two), in which `target` is given and `unknown` is
    the last step. There are none if the formula cannot be turned round in this way.
    """
    key = ("rearranged", unknown, target)
    if key not in circuit.memo:
        sought, root = circuit.givens.get(unknown), circuit.steps[target]
        once = sought and circuit.routes_to(target).get(sought) == 1
        path: set[Term] = {sought} if sought else set()
        for term in circuit.needs(target):
            if path.intersection(term.operands):
                path.add(term)
        ends = _undo(root.body, Given(root.name, index=root.index), path) if once else ()
        circuit.memo[key] = [
            Circuit(s for s in ordered([end]) if isinstance(s, Step)) for end in ends
        ]
    found: list[Circuit] = circuit.memo[key]
    return found


def _undo(term: Term, result: Term, path: set[Term]) -> Iterator[Step]:
    if isinstance(term, Given):
        yield Step(term.name, result, term.index)
    elif isinstance(term, Step):
        yield from _undo(term.body, Step(term.name, result, term.index), path)
    else:
        at = next(at for at, operand in enumerate(term.operands) if operand in path)
        inverse = _inverse(term, at)
        for branch in (
            inverse(result, *term.operands[:at], *term.operands[at + 1 :]) if inverse else ()
        ):
            yield from _undo(term.operands[at], branch, path)

"""From terms to a layout, in the order written and with just the brackets that are needed."""

from collections.abc import Callable
from functools import reduce

from formulas.display.maths import Layout, Math
from formulas.display.numbers import as_given
from formulas.engine.terms import Constant, Named, Reduction, Term

_SUM, _SIGMA, _PRODUCT, _POWER, _ATOM = range(5)
_BINDING = {
    "add": _SUM,
    "subtract": _SUM,
    "sum": _SUM,
    "multiply": _PRODUCT,
    "divide": _PRODUCT,
    "times_ln": _PRODUCT,
    "negate": _PRODUCT,
    "square": _POWER,
    "power": _POWER,
    "exp": _POWER,
    "sqrt": _POWER,
}
_DISTRIBUTIONS = {"z": "Z", "t": "t", "chi2": "χ²", "f": "F"}
_FUNCTIONS = {"log10": "log_10", "determinant": "det", "partial_correlations": "partial"}
_COUNTS = {"i": "rows", "j": "columns"}


def in_symbols(term: Term, symbol_of: Callable[[Named], str]) -> Math:
    """A term down to the inputs and earlier steps in it, which appear as symbols."""

    def leaf(each: Term, guard: str) -> Layout | None:
        return Layout("symbol", symbol_of(each)) if isinstance(each, Named) else None

    return Math(_Typesetter(leaf, lambda each: isinstance(each, Named), "dot").lay(term))


def with_slots(term: Term, is_slot: Callable[[Term], bool]) -> tuple[Layout, list[Term]]:
    """A term with a slot for each part that `is_slot`, and those parts in order."""
    slots: list[Term] = []

    def leaf(each: Term, guard: str) -> Layout | None:
        if isinstance(each, Constant) or not is_slot(each):
            return None
        slots.append(each)
        return Layout("slot", str(len(slots) - 1), guard)

    return _Typesetter(leaf, is_slot, "times").lay(term), slots


class _Typesetter:
    """`guard` is what a negative number is put in. It is empty where nothing stands to the left."""

    def __init__(
        self,
        leaf: Callable[[Term, str], Layout | None],
        is_leaf: Callable[[Term], bool],
        times: str,
    ) -> None:
        self._leaf, self._is_leaf, self._times = leaf, is_leaf, times

    def lay(self, term: Term, guard: str = "") -> Layout:
        if leaf := self._leaf(term, guard):
            return leaf
        if isinstance(term, Constant):
            number = Layout("number", as_given(term.value))
            return Layout(guard, number) if guard and term.value < 0 else number
        if isinstance(term, Reduction):
            return self._reduction(term)
        first, *others = term.operands
        match term.operation:
            case "add" | "subtract":
                spread = term.operation == "add" and others[0].operation == "sum"
                right = self._part(others[0], _SUM if spread else _SIGMA)
                return Layout(
                    "plus" if term.operation == "add" else "minus",
                    self._part(first, _SUM, guard),
                    right,
                )
            case "sum":
                parts = [
                    self._part(first, _SIGMA, guard),
                    *(self._part(each, _SIGMA) for each in others),
                ]
                return reduce(lambda left, right: Layout("plus", left, right), parts)
            case "multiply":
                return Layout(
                    self._times, self._part(first, _PRODUCT, guard), self._part(others[0], _SIGMA)
                )
            case "times_ln":
                return Layout(
                    self._times, self._part(first, _PRODUCT, guard), self._call("ln", *others)
                )
            case "divide":
                above = self._part(first, _PRODUCT, guard and "group", "group")
                return Layout("fraction", above, self._part(others[0], _POWER, "group", "group"))
            case "negate":
                negative = Layout("negative", self._part(first, _POWER))
                return Layout(guard, negative) if guard else negative
            case "square":
                return Layout("square", self._part(first, _ATOM))
            case "power":
                return Layout(
                    "power",
                    self._part(first, _ATOM),
                    self._part(others[0], _ATOM, "group", "group"),
                )
            case "exp" | "sqrt":
                return Layout(
                    "exp" if term.operation == "exp" else "root",
                    self._part(first, _ATOM, "group", "group"),
                )
            case "abs":
                return Layout("abs", self.lay(first))
            case "cell":
                base = str(self.lay(first).parts[0]).partition("_")[0]
                at = "".join(
                    str(int(each.value) + 1) for each in others if isinstance(each, Constant)
                )
                return Layout("symbol", f"{base}_{at}")
        family, _, role = term.operation.partition("_")
        if role == "tail":
            variable = self._call(_DISTRIBUTIONS[family], *others)
            return Layout("call", Layout("symbol", "P"), Layout("above", variable, self.lay(first)))
        if role == "critical":
            return self._call(_DISTRIBUTIONS[family].replace("Z", "z") + "_crit", *term.operands)
        return self._call(_FUNCTIONS.get(term.operation, term.operation), *term.operands)

    def _part(
        self, term: Term, binding: int, guard: str = "brackets", shape: str = "brackets"
    ) -> Layout:
        """An operand, in brackets if it binds more loosely than its place needs."""
        if self._is_leaf(term):
            own = _ATOM
        elif isinstance(term, Reduction):
            own = _SIGMA if term.operation == "sum" else _ATOM
        else:
            own = _BINDING.get(term.operation, _ATOM)
        return Layout(shape, self.lay(term)) if own < binding else self.lay(term, guard)

    def _call(self, name: str, *operands: Term) -> Layout:
        if not operands:
            return Layout("symbol", name)
        inside = reduce(lambda left, right: Layout("comma", left, right), map(self.lay, operands))
        return Layout("call", Layout("symbol", name), inside)

    def _reduction(self, term: Reduction) -> Layout:
        (body,) = term.operands
        whole = term.over == body.axes
        if term.operation != "sum":
            return self._call(
                _COUNTS[term.over] if term.operation == "count" and not whole else term.operation,
                body,
            )
        inside = self._part(body, _PRODUCT)
        return (
            Layout("sum", inside)
            if whole
            else Layout("sum_over", Layout("symbol", term.over), inside)
        )

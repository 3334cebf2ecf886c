"""Checking a student's answers to one entry, step by step."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from formulas.checking.slips import Attempt
from formulas.checking.verdicts import (
    TONES,
    Verdict,
    as_answer,
    bound_holds,
    follows_from,
    shown_beside,
    wrong,
)
from formulas.display.document import Block, Heading, Paragraph
from formulas.display.maths import symbol
from formulas.display.numbers import fixed, prose
from formulas.display.terminal import to_text
from formulas.engine.calculation import Calculation, gather
from formulas.engine.intervals import Interval
from formulas.engine.ranges import span
from formulas.engine.terms import Place
from formulas.errors import InputError, listed, unknown
from formulas.reading.numbers import Figure
from formulas.reading.values import as_typed, cells_of, read_answer, read_figures, values_of
from formulas.sheet import entry

_MOST_ROUNDED_INPUTS = 400  # the search over their ranges grows faster than their number


class Answer(NamedTuple):
    name: str
    given: Any  # a number, or a list where the step is one
    expected: Any
    verdict: str
    mistake: str | None
    message: str


class Checked:
    """The verdicts on some answers, judged in the order of the working."""

    def __init__(
        self,
        calculation: Calculation,
        givens: Mapping[Place, Figure],
        figures: Mapping[Place, Figure],
    ) -> None:
        self.calculation, self._givens, self._figures = calculation, givens, figures
        self._verdicts: dict[Place, Verdict] = {}
        for place in calculation.circuit.steps:
            if place in figures:
                self._verdicts[place] = self._judge(place, figures[place])
        self.answers = [self._answer(name) for name in dict.fromkeys(name for name, _ in figures)]
        self.ok = all(each.verdict in ("correct", "rounding") for each in self.answers)

    def _judge(self, place: Place, answer: Figure) -> Verdict:
        right = self.calculation[place]
        statement = f"The value of {self._name(place)} is {shown_beside(answer, right)}."
        if bound_holds(answer, right) if answer.bound else answer.is_telling_of(right):
            return Verdict("correct", statement)
        allowed = self.calculation.allowed(place)
        if not answer.bound and answer.is_precise and allowed.overlaps(answer.range):
            ends = " to ".join(shown_beside(answer._replace(value=right), end) for end in allowed)
            return Verdict("rounding", f"{statement} Rounding the steps can give {ends}.")
        earlier = self._earlier(place)
        faulty = [at for at in earlier if self._verdicts[at].word in ("wrong", "follows")]
        settled = {at: self.calculation[at] for at in earlier}
        settled |= {at: self._figures[at].value for at in faulty}
        spelled = {
            at: fixed(x.value, x.decimals or 0) for at, x in self._givens.items() if _is_fine(x)
        }
        attempt = Attempt(self.calculation, place, settled, spelled)
        if faulty and follows_from(
            attempt, answer, {at: self._figures[at].carried for at in faulty}
        ):
            yours = listed(f"{self._name(at)} = {self._figures[at].text}" for at in faulty)
            return Verdict("follows", f"That is the right method on your {yours}. {statement}")
        verdict = wrong(attempt, answer, right, statement)
        return verdict._replace(message=verdict.message + self._if_rounded(place, answer))

    def _earlier(self, place: Place) -> list[Place]:
        """The answered steps that this one rests on, by any route."""
        used = {at for each in self.calculation.circuits() for at in each.rests_on(place)}
        return [at for at in self._verdicts if at in used and not self._figures[at].bound]

    def _if_rounded(self, place: Place, answer: Figure) -> str:
        parameters = self.calculation.formula.parameters
        printed = {
            at: figure.range.within(parameters[at[0]].domain.low, parameters[at[0]].domain.high)
            for at, figure in self._givens.items()
            if _is_fine(figure) and not parameters[at[0]].is_setting
        }
        if not 0 < len(printed) <= _MOST_ROUNDED_INPUTS or answer.bound or not answer.is_precise:
            return ""
        exact = {at: Interval.exactly(x) for at, x in self.calculation.inputs.cells.items()}
        reach = span(self.calculation.circuit, place, exact | printed)
        if not reach.overlaps(answer.range):
            return ""
        return (
            " If the givens are rounded software output, your answer could be right: their "
            f"rounding allows {prose(reach.low)} to {prose(reach.high)}."
        )

    def _name(self, place: Place) -> str:
        if not place[1]:
            return place[0]
        return str(
            symbol(self.calculation.formula.symbol_of(self.calculation.circuit.steps[place]))
        )

    def _answer(self, name: str) -> Answer:
        verdicts = [each for (step, _), each in self._verdicts.items() if step == name]
        worst = max(verdicts, key=lambda each: list(TONES).index(each.word))
        given = gather(
            (place[1], values_of(self._figures.get(place)))
            for place in self.calculation.circuit.steps
            if place[0] == name
        )
        message = " ".join(each.message for each in verdicts if each.word == worst.word)
        mistake = next((each.mistake for each in verdicts if each.mistake), None)
        return Answer(name, given, self.calculation.named(name), worst.word, mistake, message)

    @property
    def first_wrong(self) -> Place | None:
        return next((at for at, each in self._verdicts.items() if each.word == "wrong"), None)

    def document(self) -> list[Block]:
        working = self.calculation.working()
        blocks: list[Block] = [Heading(self.calculation.formula.name), *working.givens()]
        for place, verdict in self._verdicts.items():
            blocks.append(verdict.paragraph(f"{self._name(place)} = {self._figures[place].text}"))
        if self.first_wrong and len(self._verdicts) > 1:
            first = self._name(self.first_wrong)
            blocks.append(Paragraph(f"The first step that went wrong is {first}."))
        if not self.ok:
            steps = self.calculation.working(self._verdicts).equations()
            blocks += [Heading("The right working", 2), *steps]
        return [*blocks, Paragraph(working.interpretation)]

    def as_json(self) -> dict[str, Any]:
        return {
            "formula": self.calculation.formula.name,
            "inputs": self.calculation.inputs.values,
            "ok": self.ok,
            "answers": [each._asdict() for each in self.answers],
            "first_wrong": self.first_wrong and self.first_wrong[0],
        }

    def __repr__(self) -> str:
        return to_text(self.document())


def _is_fine(figure: Figure) -> bool:
    """Whether it has decimals, as an estimate does and a count does not."""
    return figure.decimals is not None and 0 < figure.decimals < 16


def check(
    name: str, inputs: Mapping[str, Any], answers: Mapping[str, Any], files: bool = False
) -> Checked:
    """Judge answers to an entry. Values are numbers, or typed text, which keeps trailing zeros."""
    formula = entry(name)
    givens = read_figures(formula, {key: as_typed(x) for key, x in inputs.items()}, files)
    calculation = formula.given(**{key: values_of(x) for key, x in givens.items()})
    figures: dict[Place, Figure] = {}
    for key, typed in answers.items():
        step = _step_called(calculation, key)
        if any(name == step for name, _ in figures):
            raise InputError(f"{step} is answered twice, once as {key}. Keep one.", step)
        found = read_answer(step, as_typed(typed), calculation.named(step))
        figures |= {
            at: as_answer(x, calculation, step) for at, x in cells_of({step: found}).items()
        }
    if not figures:
        outputs = listed(calculation.outputs, "or")
        raise InputError(f"There is no answer to check. Give one for {outputs}.")
    return Checked(calculation, cells_of(givens), figures)


def _step_called(calculation: Calculation, name: str) -> str:
    """The output or the step in between that goes by this name or symbol."""
    formula = calculation.formula
    steps = list(dict.fromkeys([*calculation.outputs, *calculation.circuit.general]))
    by_symbol = [step for step in steps if formula.glossary[step].symbol.lower() == name.lower()]
    if name in steps or len(by_symbol) == 1:
        return name if name in steps else by_symbol[0]
    if name in formula.outputs:
        needed = listed(sorted(calculation.inputs.absent))
        raise InputError(f"{name} cannot be worked out without {needed}. Give that too.", name)
    raise unknown("output", name, steps, f"{formula.name} gives {listed(steps)}.")

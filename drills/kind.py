"""A kind of problem: a function that writes one on a draft, for a setting."""

import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from drills import ids
from drills.dice import Dice
from drills.draft import Draft, Unfair
from drills.problem import Problem, substance
from drills.settings import Setting
from formulas.errors import InputError

_MOST_DRAWS = 400


class FaultyFile(InputError):
    """A fault in a teacher's code. It is no bad draw, so drawing again is no use."""


@dataclass(frozen=True)
class Kind:
    write: Callable[[Draft, Any], None]
    topic: str
    level: int
    plot: bool

    def __post_init__(self) -> None:
        if self.level not in (1, 2, 3):
            raise ValueError(f"{self.name} has level {self.level}, and the levels are 1, 2 and 3")
        if not (inspect.isclass(self.family) and issubclass(self.family, Setting)):
            raise TypeError(f"annotate {self.name}'s second parameter with a sort of setting")

    @cached_property
    def name(self) -> str:
        return self.write.__name__.replace("_", "-").lower()

    @cached_property
    def title(self) -> str:
        return (inspect.getdoc(self.write) or self.name).partition("\n")[0].removesuffix(".")

    @cached_property
    def family(self) -> type[Setting]:
        """The sort of setting that it needs, from the annotation of its second parameter."""
        *_, last = inspect.signature(self.write, eval_str=True).parameters.values()
        family: type[Setting] = last.annotation
        return family

    def draw(self, seed: int, setting: Setting) -> Problem:
        """The first fair draw from this seed."""
        dice, refusals = Dice(self.name, seed), Counter[str]()
        for _ in range(_MOST_DRAWS):
            draft = Draft(dice)
            try:
                self.write(draft, setting)
            except FaultyFile:
                raise
            except (Unfair, InputError) as refusal:  # the second, as when a sample is separated
                refusals[str(refusal)] += 1
                continue
            return Problem(
                ids.make(self.name, seed, substance(draft.story, draft.parts)),
                *(self.name, self.topic, self.level, self.title, setting.name),
                *(draft.story, draft.parts, draft.planted_fault, draft.data),
            )
        raise InputError(
            f"{self.name} found no fair problem in the setting {setting.name} in {_MOST_DRAWS} "
            f"draws. What failed most: {refusals.most_common(1)[0][0]}. Check the numbers of both."
        )

    def as_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("name", "topic", "title", "level", "plot")}


def kind(
    topic: str, level: int = 1, plot: bool = False
) -> Callable[[Callable[[Draft, Any], None]], Kind]:
    """Make a kind of a function. Its name is the kind's, and its docstring the title."""
    return lambda write: Kind(write, topic.lower(), level, plot)

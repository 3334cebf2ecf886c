"""What `byhand drill` prints: some problems, or the list of kinds."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from drills import sharing
from drills.course import Course, new_seed, own_seeds
from drills.kind import Kind
from drills.problem import Problem
from drills.settings import Setting
from drills.spreadsheet import to_csv
from formulas.display.document import Block, Heading, Items, Paragraph, Verbatim
from formulas.display.saving import save
from formulas.errors import InputError

_IN_A_BATCH, _MOST_PROCESSES = 25, 8
Order = tuple[str, int]  # a kind's name, and a problem's own seed


class Handout:
    """The problem with an id, or else those that the other options choose."""

    def __init__(
        self,
        course: Course,
        names: Sequence[str],
        id: str | None,
        solutions: bool,
        n: int | None,
        seed: int | None,
        level: int | None,
        setting: str | None,
    ) -> None:
        self._course, self._solutions, self._setting, self._seed = course, solutions, setting, seed
        self._orders: list[Order] = []
        if id is None:
            self._seed = new_seed() if seed is None else seed
            plan = course.within(setting).plan(*names, n=n, seed=self._seed, level=level)
            self._orders += own_seeds(plan, self._seed)
        elif names or {n, seed, level, setting} != {None}:
            raise InputError(
                "An id settles the whole problem. Leave out what else would choose one."
            )
        else:
            self.problems = [course.rebuild(id)]

    @cached_property
    def problems(self) -> list[Problem]:
        return [self._course.draw_one(*each, self._setting) for each in self._orders]

    def save_data(self, folder: Path, force: bool) -> None:
        """A file for each problem that has simulated cases, named by its id."""
        files = {
            f"{each.id}.csv": to_csv([each.data, *zip(*each.data.values(), strict=True)])
            for each in self.problems
            if each.data
        }
        if not files:
            raise InputError("No problem here rests on simulated cases. Leave out --data.")
        save(folder, files, force)

    def document(self) -> list[Block]:
        several = len(self.problems) > 1
        blocks = [
            block
            for at, problem in enumerate(self.problems, 1)
            for block in problem.document(self._solutions, at if several else None)
        ]
        last = self.problems[-1]
        answers = " ".join(f"{part.label}=…" for part in last.parts)
        answers += "".join(f' --with "{file}"' for file in self._course.files)
        again = "" if self._seed is None else f"Drawn with --seed {self._seed}. "
        return [
            *blocks,
            Paragraph(f"{again}To have your answers marked:", "quiet"),
            Verbatim(f"byhand mark {'ID' if several else last.id} {answers}"),
        ]

    def as_json(self) -> dict[str, Any]:
        if len(self._orders) <= _IN_A_BATCH:
            return {"seed": self._seed, "problems": [each.as_json() for each in self.problems]}
        starts = range(0, len(self._orders), _IN_A_BATCH)
        done = sharing.in_turn(
            [self._orders[at : at + _IN_A_BATCH] for at in starts],
            partial(_as_json, self._course, self._setting),
            partial(_help, self._course.files, self._setting),
            _MOST_PROCESSES,
        )
        return {"seed": self._seed, "problems": list(chain.from_iterable(done))}


def _as_json(course: Course, setting: str | None, orders: list[Order]) -> list[dict[str, Any]]:
    return [course.draw_one(*each, setting).as_json() for each in orders]


_helpers_course = cache(Course)


def _help(files: Sequence[str | Path], setting: str | None, orders: list[Order]) -> Any:
    return _as_json(_helpers_course(*files), setting, orders)


class Listing(NamedTuple):
    kinds: list[Kind]
    settings: list[Setting]

    @classmethod
    def of(cls, course: Course, *names: str, level: int | None = None) -> "Listing":
        return cls(course.select(*names, level=level), list(course.settings.values()))

    def document(self) -> list[Block]:
        blocks: list[Block] = []
        for topic in dict.fromkeys(each.topic for each in self.kinds):
            own = [each for each in self.kinds if each.topic == topic]
            items = [(each.name, f"{each.title} (level {each.level})") for each in own]
            blocks += [Heading(topic), Items(items)]
        families: dict[str, list[str]] = {}
        for each in self.settings:
            families.setdefault(each.family, []).append(each.name)
        names = [(family, ", ".join(own)) for family, own in families.items()]
        return [*blocks, Heading("settings"), Items(names)]

    def as_json(self) -> dict[str, Any]:
        return {
            "kinds": [each.as_json() for each in self.kinds],
            "settings": [{"name": each.name, "family": each.family} for each in self.settings],
        }

"""What `byhand drill` prints: some problems, or the list of kinds."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from drills.course import Course, new_seed
from drills.kind import Kind
from drills.problem import Problem
from drills.settings import Setting
from drills.spreadsheet import to_csv
from formulas.display.document import Block, Heading, Items, Paragraph, Verbatim
from formulas.display.saving import save
from formulas.errors import InputError


class Handout(NamedTuple):
    problems: Sequence[Problem]
    solutions: bool
    seed: int | None

    @classmethod
    def of(
        cls, course: Course, names: Sequence[str], id: str | None, solutions: bool, **chosen: Any
    ) -> "Handout":
        if id is None:
            chosen["seed"] = new_seed() if chosen["seed"] is None else chosen["seed"]
            return cls(course.generate(*names, **chosen), solutions, chosen["seed"])
        if names or any(value is not None for value in chosen.values()):
            raise InputError(
                "An id settles the whole problem. Leave out what else would choose one."
            )
        return cls([course.rebuild(id)], solutions, None)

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
            for block in problem.document(self.solutions, at if several else None)
        ]
        last = self.problems[-1]
        answers = " ".join(f"{part.label}=…" for part in last.parts)
        again = "" if self.seed is None else f"Drawn with --seed {self.seed}. "
        return [
            *blocks,
            Paragraph(f"{again}To have your answers marked:", "quiet"),
            Verbatim(f"byhand mark {'ID' if several else last.id} {answers}"),
        ]

    def as_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "problems": [each.as_json() for each in self.problems]}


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

"""Randomised problems: drawing, marking and exporting them."""

from typing import Any

from drills import marking
from drills.course import Course, standard_course
from drills.draft import Draft
from drills.kind import kind
from drills.marking import Marked
from drills.problem import Problem
from drills.settings import BinaryStudy, LinearStudy, Profiles, Setting, Survey

__all__ = [
    "BinaryStudy",
    "Course",
    "Draft",
    "LinearStudy",
    "Problem",
    "Profiles",
    "Setting",
    "Survey",
    "exam",
    "generate",
    "kind",
    "mark",
    "rebuild",
]


def generate(*names: str, **options: Any) -> list[Problem]:
    """Problems from topics or kinds. The options are `n`, `seed`, `level` and `setting`."""
    return standard_course().generate(*names, **options)


def exam(*names: str, **options: Any) -> Any:
    """Write an exam's files. The options are the command's, with `folder` for -o."""
    from drills import export

    return export.exam(*names, **options)


def rebuild(id: str) -> Problem:
    """The problem that has this id."""
    return standard_course().rebuild(id)


def mark(problem: Problem | str, /, **answers: object) -> Marked:
    """Mark a problem, or the one with this id: `mark(problem, a=1.862, b="C")`."""
    return marking.mark(rebuild(problem) if isinstance(problem, str) else problem, answers)

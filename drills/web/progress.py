"""Progress, with its charts."""

from collections.abc import Sequence

from flask import Blueprint, current_app, render_template

from drills.practice.progress import Day, Progress
from formulas.display.document import Axis, Plot, Series

pages = Blueprint("progress", __name__)

_PLOTTED_DAYS = 30


@pages.get("/progress")
def show() -> str:
    progress = Progress.of(current_app.config["COURSE"], current_app.config["STORE"])
    days = progress.days[-_PLOTTED_DAYS:]
    trend = [_trend(days)] if len(days) > 1 else []
    return render_template("progress.html", progress=progress, trend=trend)


def _trend(days: Sequence[Day]) -> Plot:
    places = range(len(days))
    shares = [100 * each.earned / each.answered for each in days]
    return Plot(
        "Marks earned on each day of practice",
        Axis("", [(at, f"{each.day.day} {each.day:%b}") for at, each in enumerate(days)]),
        Axis("Share of the marks", [(at, f"{at}%") for at in range(0, 101, 25)]),
        [Series("line", places, shares), Series("points", places, shares)],
    )

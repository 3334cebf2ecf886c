from math import nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formulas.display.document import Axis, Plot, Series
from formulas.display.text_plot import plot_lines


def test_a_point_lies_level_with_its_ticks():
    plot = Plot("", Axis("x"), Axis("y"), [Series("points", [0, 30, 80], [0, 6, 8])])
    lines = plot_lines(plot, 80)
    row = next(line for line in lines if line.startswith("6 ┤"))
    assert row.index("o") == lines[-2].index("30") + 1


def test_a_dendrogram_is_drawn_in_joined_lines():
    cases = Axis("Case", [(3, "A"), (2, "B"), (1, "C")])
    joins = Series("line", [0, 1, 1, 0, nan, 1, 4, 4, 0], [3, 3, 2, 2, nan, 2.5, 2.5, 1, 1])
    plot = Plot("Tree", Axis("d", [(0, "0"), (4, "4")]), cases, [joins])
    assert plot_lines(plot, 18)[3:-1] == [
        "A ┤ ───┐",
        "  │    ├────────┐",
        "B ┤ ───┘        │",
        "  │             │",
        "C ┤ ────────────┘",
        "  └─┬───────────┬",
        "    0           4",
    ]


numbers = st.floats(-1e20, 1e20).map(lambda x: round(x, 20)) | st.just(nan)


@pytest.mark.parametrize("style", ["points", "line", "guide"])
@given(st.lists(st.tuples(numbers, numbers), max_size=6))
def test_any_numbers_fit_the_width(style, points):
    series = Series(style, [x for x, _ in points], [y for _, y in points])
    lines = plot_lines(Plot("t " * 60, Axis("x" * 99), Axis("y" * 99), [series]), 80)
    assert max(map(len, lines)) <= 80

"""Square tables: correlations and distances."""

from collections.abc import Sequence
from itertools import combinations

from formulas.checking.verifying.network import Assumption, Network, Quantity, range_of
from formulas.engine.intervals import EVERYTHING, Interval
from formulas.reading.page.table import Row

CORRELATION = Interval(-1.0, 1.0)


class Symmetric:
    """A matrix of which each cell is printed on one side of the diagonal, or on both."""

    def __init__(
        self,
        network: Network,
        rows: Sequence[Row],
        diagonal: float | None = None,
        domain: Interval = EVERYTHING,
    ) -> None:
        self.rows = rows
        self.pairs: dict[tuple[int, int], Quantity] = {}
        doubt = "the two halves of the matrix differ, as when they hold two groups"
        mirrored = Assumption(doubt, faults=max(2, len(rows) // 2))
        for i, j in combinations(range(len(rows)), 2):
            above, below = rows[i].cells[j], rows[j].cells[i]
            self.pairs[i, j] = network.of(above or below, domain)
            if above and below:
                network.equate(network.of(below, domain), self.pairs[i, j], mirrored)
        for at, row in enumerate(rows):
            if diagonal is not None and row.cells[at]:
                network.expect(
                    network.of(row.cells[at]), Interval.exactly(diagonal), "the diagonal"
                )

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, pair: tuple[int, int]) -> Quantity:
        return self.pairs[min(pair), max(pair)]

    def ranges(self, diagonal: float) -> list[list[Interval]] | None:
        """Every cell's range, unless one is missing or differs from its mirror image."""
        ranges = [[Interval.exactly(diagonal)] * len(self) for _ in self.rows]
        for i, j in self.pairs:
            twins = [cell for cell in (self.rows[i].cells[j], self.rows[j].cells[i]) if cell]
            if len({cell.value for cell in twins}) != 1 or twins[0].figure.slack > 0.006:
                return None
            ranges[i][j] = ranges[j][i] = range_of(twins[0])
        return ranges


def is_square(rows: Sequence[Row]) -> bool:
    return len(rows) == len(rows[0].cells)


def matched(rows: Sequence[Row], others: Sequence[Row]) -> dict[Row, Row]:
    """The row of `others` for each variable that both name. Wrapping may add to a label."""
    if rows is others:
        return {row: row for row in rows}
    exact = {other.key: other for other in others if other.key}
    found = {row: exact[row.key] for row in rows if row.key in exact}
    spare = [other for other in others if other not in found.values() and other.key]
    for row in [row for row in rows if row not in found and row.key][:20]:
        near = [other for other in spare if _extends(row, other) or _extends(other, row)]
        if len(near) == 1:
            found[row] = near[0]
    return found


def _extends(longer: Row, shorter: Row) -> bool:
    words, part = longer.label.split(), shorter.label.split()
    return part in (words[: len(part)], words[-len(part) :]) and not words[-1].isdigit()

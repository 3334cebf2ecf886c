"""The tables of a page, each in the reading that accounts for most of it."""

from collections.abc import Sequence
from itertools import chain

from formulas.errors import InputError
from formulas.reading.page import by_order, by_position
from formulas.reading.page.blocks import Block, find_blocks, is_row
from formulas.reading.page.lines import Line, cut_lines
from formulas.reading.page.printed import settle_thousands
from formulas.reading.page.table import Row, Table
from formulas.reading.page.vocabulary import WHOLE_ROLES

MOST_CELLS = 50_000  # in one table
_RECURRING = {"", "total", "percent", "cumulative", "cluster", "observed", "expected", "other"}


def read_tables(texts: Sequence[str], name: str) -> list[Table]:
    lines = cut_lines(texts)
    following = dict(zip(lines, (lines[at + 1 : at + 4] for at in range(len(lines))), strict=True))
    tables: list[Table] = []
    for block in find_blocks(lines):
        size = len(block.body) * max(len(line.cells) for line in block.body)
        if size > MOST_CELLS:
            raise InputError(
                f"The table at line {block.body[0].number + 1} of {name} has {size:,} cells, and "
                f"the limit is {MOST_CELLS:,}. Leave it out, or give a part of it."
            )
        table = _best_reading(block)
        if len(table.figures) < 2 or (len(table.rows) == 1 and not any(table.roles)):
            continue
        table.caption = "\n".join(line.text for line in _caption(block))
        table.notes = "\n".join(line.text for line in _notes(following[block.body[-1]]))
        table.lines = {cell.line for line in block.body if is_row(line) for cell in line.cells}
        if tables and _continues(tables[-1], table, block):
            _append_panel(tables[-1], table)
        else:
            tables.append(table)
    for table in tables:
        _finish(table)
    return tables


def _best_reading(block: Block) -> Table:
    """Position is the better witness, so order is trusted only where it explains more."""
    return max(chain(by_position.readings(block), by_order.readings(block)), key=_merit)


def _merit(table: Table) -> tuple[int, int]:
    """How many figures stand under a known heading, and then whether any stand at all."""
    counted = [at for at, role in enumerate(table.roles) if role in WHOLE_ROLES - {"observed"}]
    counts = [cell for row in table.rows for at in counted if (cell := row.cells[at])]
    if sum(bool(cell.value % 1) and not cell.figure.thousands for cell in counts) > len(counts) / 2:
        return 0, 0  # the headings have slipped sideways
    known = sum(
        bool(column.role and cell)
        for row in table.rows
        for column, cell in zip(table.columns, row.cells, strict=True)
    )
    return known, bool(table.figures)


def _caption(block: Block) -> list[Line]:
    """The headings and the title, which may stand a blank line above them."""
    if block.body[0].layout == "stacked":
        return block.above
    gaps = [at for at, line in enumerate(block.above) if line.after_gap]
    if not gaps:
        return block.above
    apart = gaps[-1] - 1 in (0, *gaps) and len(block.above[gaps[-1] - 1].text) < 60
    return block.above[gaps[-1] - apart :]


def _notes(following: list[Line]) -> list[Line]:
    ends = (at for at, line in enumerate(following) if line.after_gap or is_row(line))
    return following[: next(ends, len(following))]


def _continues(table: Table, panel: Table, block: Block) -> bool:
    """Whether a table too wide for the page goes on below, with the same rows and no title."""
    if block.body[0].layout != "spaced" or not block.above or not block.above[0].after_gap:
        return False
    if any(line.after_gap for line in block.above[1:]):
        return False
    same_rows = {_identity(row) for row in panel.rows} <= {_identity(row) for row in table.rows}
    titled = len(block.above) > 1 and block.above[0].cells[0].start <= 1 and not _is_wide(block)
    return same_rows and not titled and set(table.roles) & set(panel.roles) <= _RECURRING


def _is_wide(block: Block) -> bool:
    """Whether the first line has words in several columns, as no title has."""
    cells = block.above[0].cells
    return any(
        after.start - before.end > 1 for before, after in zip(cells, cells[1:], strict=False)
    )


def _identity(row: Row) -> str:
    """A panel's labels may run on into those of rows that are empty in it."""
    return row.key.split(" ")[0]


def _append_panel(table: Table, panel: Table) -> None:
    table.columns = [*table.columns, *panel.columns]
    waiting = panel.rows[::-1]
    for row in table.rows:
        row.columns = table.columns
        if waiting and _identity(waiting[-1]) == _identity(row):
            rest = waiting.pop()
            row.cells, row.asked = row.cells + rest.cells, row.asked or rest.asked
        else:
            row.cells = row.cells + [None] * len(panel.columns)
    table.caption += "\n" + panel.caption
    table.notes = panel.notes
    table.lines |= panel.lines


def _finish(table: Table) -> None:
    settle_thousands(table.figures)
    for row in table.rows:
        for at, (column, cell) in enumerate(zip(table.columns, row.cells, strict=True)):
            if not cell:
                continue
            if column.role in WHOLE_ROLES - {"df", "df2", "observed"}:
                cell.read_as_thousands()
            heading = column.heading if column.role else f"column {at + 1}"
            named = row.label and not row.label.isdigit()
            cell.name = f"{heading} of {row.label}" if named else heading
            cell.in_table = True

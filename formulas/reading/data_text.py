"""Data in delimited text: CSV, TSV and their kin."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from formulas.errors import InputError
from formulas.reading.data_cells import Notation
from formulas.reading.data_column import Column
from formulas.reading.data_grid import (
    HEAD,
    Header,
    filled,
    find_header,
    is_summary,
    positions,
    read_rows,
    uneven,
)

_SEPARATORS = "\t;,| "  # of two that fit equally well, the earlier is taken
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
WORTH_POLARS = 1_000_000  # bytes; a smaller file is read before Polars has loaded


class _Layout(NamedTuple):
    separator: str
    header: Header
    head: list[list[str]]

    @property
    def fit(self) -> tuple[int, bool, int]:
        width = len(self.header.names)
        even = sum(len(row) >= width and not filled(row[width:]) for row in self.head)
        return self.header.matches, self.header.plausible and width > 1, even


class TextFile:
    """`content` is UTF-8."""

    def __init__(self, content: bytes, name: str, decimal: str | None) -> None:
        self.content, self.name, self.decimal = content, name, decimal

    def names(self) -> list[str]:
        return self._layout(()).header.names

    def columns(self, wanted: Sequence[str]) -> list[Column]:
        separator, header, head = layout = self._layout(wanted)
        body = chain.from_iterable(head[header.at + 1 :])
        notation = Notation.of(body, self.decimal, usual="" if separator == ";" else ".")
        if len(self.content) > WORTH_POLARS and (bulk := self._in_bulk(layout, wanted, notation)):
            return bulk
        place = partial(_place, self.name)
        return read_rows(self._body(layout), header, wanted, notation, self.name, place)

    def _rows(self, separator: str) -> Iterator[list[str]]:
        lines = (line[0].decode("utf-8") for line in _LINE.finditer(self.content))
        if separator == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    def _layout(self, wanted: Sequence[str]) -> _Layout:
        layouts = []
        for separator in _SEPARATORS:
            head: list[list[str]] = []
            with suppress(csv.Error):  # reading the body will name the row
                head.extend(islice(self._rows(separator), HEAD))
            layouts.append(_Layout(separator, find_header(head, wanted), head))
        return max(layouts, key=lambda layout: layout.fit)

    def _body(self, layout: _Layout) -> Iterator[tuple[int, list[str]]]:
        """The numbered rows below the header, none of which has slipped out of its columns."""
        separator, header, head = layout
        width, number = len(head[header.at]), header.at + 1
        try:
            for row in islice(self._rows(separator), number, None):
                if _has_swallowed_rows(row, separator, width):
                    raise csv.Error
                number += 1
                if filled(row[width:]):
                    raise uneven(number, row, header, self.name)
                yield number, row
        except csv.Error:
            raise InputError(
                f"A quote in row {number + 1} of {self.name} is not closed, and takes in the rows "
                "below. Close or delete it."
            ) from None

    def _in_bulk(self, layout: _Layout, wanted: Sequence[str], notation: Notation) -> list[Column]:
        """The columns of a large file, or none unless each line is simply a case."""
        from formulas.reading.data_bulk import Bulk

        separator, header, head = layout
        ending = self.content[-2000:].decode("utf-8", "ignore")
        if separator == " " or any(map(is_summary, re.split(f'[\n"{separator}]', ending))):
            return []
        found = positions(header.names, wanted, self.name)
        header_line = next(islice(_LINE.finditer(self.content), header.at, None))
        bulk = Bulk(self.content, header_line.end(), separator, len(head[header.at]))
        place = partial(_place, self.name)
        return [
            Column(header.names[at], cells, lambda case: place(header.at + 2 + case, 0), notation)
            for at, cells in bulk.columns(found, notation.mark)
        ]


def _place(name: str, row: int, column: int) -> str:
    return f"row {row} of {name}"


def _has_swallowed_rows(row: list[str], separator: str, width: int) -> bool:
    """Whether a cell has a line in it that could be a whole row."""
    if "\n" not in "".join(row):
        return False
    lines = (line for cell in row for line in cell.splitlines()[1:])
    return any(line.count(separator) == width - 1 and re.search("[0-9]", line) for line in lines)

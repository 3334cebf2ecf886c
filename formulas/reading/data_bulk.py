"""The fast way through a large text file, where every line below the header is one case."""

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from formulas.reading.data_cells import Cells

_BYTES_AT_A_TIME = 4_000_000
_BARE_RETURN = re.compile(rb"\r(?!\n)")


class Bulk(NamedTuple):
    content: bytes
    start: int  # of the first case
    separator: str
    width: int

    def columns(self, wanted: Sequence[int], mark: str) -> list[tuple[int, Cells]]:
        """Nothing if any line is irregular: reading row by row then skips it or names the fault."""
        end = len(self.content)
        while end > self.start and self.content[end - 1] in b"\r\n":
            end -= 1
        most = self.content.count(b"\n", self.start, end) + 1
        columns = {at: Cells(np.empty(most), {}) for at in wanted}
        start, done = self.start, 0
        while start < end:
            stop = self.content.find(b"\n", start + _BYTES_AT_A_TIME, end) + 1 or end
            texts = self._split(self.content[start:stop])
            if texts is None:
                return []
            numbers = texts.select(_plain_numbers(str(at), mark) for at in columns)
            for at, cells in columns.items():
                _add(cells, done, numbers[str(at)], texts[str(at)])
            start, done = stop, done + texts.height
        return [(at, columns[at]) for at in wanted] if done else []

    def _split(self, lines: bytes) -> pl.DataFrame | None:
        if b"\r" in lines and _BARE_RETURN.search(lines):
            return None
        schema = {str(at): pl.String for at in range(self.width)}
        try:
            texts = pl.read_csv(lines, has_header=False, separator=self.separator, schema=schema)
        except pl.exceptions.PolarsError:
            return None
        letters = np.frombuffer(lines, dtype=np.uint8)
        separators = np.count_nonzero(letters == ord(self.separator))
        if b'"' in lines:
            if texts.select(pl.any_horizontal(pl.all().str.contains('^ +"')).any()).item():
                return None  # Polars takes a quote after a space for a letter
            inside = pl.all().str.count_matches(self.separator, literal=True).sum()
            separators -= sum(texts.select(inside).row(0))
        rows = np.count_nonzero(letters[:-1] == ord("\n")) + 1
        empty_rows = texts.select(pl.all_horizontal(pl.all().is_null()).any()).item()
        regular = texts.height == rows and separators == rows * (self.width - 1)
        return texts if regular and not empty_rows else None


def _plain_numbers(column: str, mark: str) -> pl.Expr:
    """Null for a cell that is anything else."""
    text = pl.col(column)
    if mark != ".":
        text = pl.when(~text.str.contains(".", literal=True)).then(text)
    if mark == ",":
        text = text.str.replace(",", ".", literal=True)
    number = text.cast(pl.Float64, strict=False)
    return pl.when(number.is_finite()).then(number).alias(column)


def _add(cells: Cells, first: int, numbers: pl.Series, texts: pl.Series) -> None:
    cells.numbers[first : first + len(numbers)] = numbers.to_numpy()
    if numbers.null_count() > texts.null_count():
        others = pl.DataFrame({"text": texts}).with_row_index("case", first)
        groups = others.filter(numbers.is_null()).drop_nulls().group_by("text", maintain_order=True)
        for text, cases in groups.agg("case").iter_rows():
            cells.texts.setdefault(text, array("q")).extend(cases)

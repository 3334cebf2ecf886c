"""The fast way through a large text file, where every line below the header is one case."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from formulas.reading.data_cells import Cells

_BYTES_AT_A_TIME = 8_000_000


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
        parts, start = [], self.start
        while start < end:
            stop = self.content.find(b"\n", start + _BYTES_AT_A_TIME, end) + 1 or end
            texts = self._split(self.content[start:stop])
            if texts is None:
                return []
            parts.append(texts.select(each for at in set(wanted) for each in _parsed(at, mark)))
            start = stop
        if not parts:
            return []
        table = pl.concat(parts)
        return [(at, _cells(table[f"number {at}"], table[f"text {at}"])) for at in wanted]

    def _split(self, lines: bytes) -> pl.DataFrame | None:
        schema = {str(at): pl.String for at in range(self.width)}
        try:
            texts = pl.read_csv(lines, has_header=False, separator=self.separator, schema=schema)
        except pl.exceptions.PolarsError:
            return None
        letters = np.frombuffer(lines, dtype=np.uint8)
        separators = np.count_nonzero(letters == ord(self.separator))
        if b'"' in lines:
            inside = pl.all().str.count_matches(self.separator, literal=True).sum()
            separators -= sum(texts.select(inside).row(0))
        rows = np.count_nonzero(letters[:-1] == ord("\n")) + 1
        empty_rows = texts.select(pl.all_horizontal(pl.all().is_null()).any()).item()
        regular = texts.height == rows and separators == rows * (self.width - 1)
        return texts if regular and not empty_rows else None


def _parsed(at: int, mark: str) -> tuple[pl.Expr, pl.Expr]:
    """A column's plain numbers, and the text of its other cells."""
    text = plain = pl.col(str(at))
    if mark != ".":
        plain = pl.when(~text.str.contains(".", literal=True)).then(text)
    if mark == ",":
        plain = plain.str.replace(",", ".", literal=True)
    number = plain.cast(pl.Float64, strict=False)
    finite = number.is_finite().fill_null(False)
    rest = pl.when(~finite).then(text).cast(pl.Categorical)
    return pl.when(finite).then(number).alias(f"number {at}"), rest.alias(f"text {at}")


def _cells(numbers: pl.Series, texts: pl.Series) -> Cells:
    others = texts.rename("text").to_frame().with_row_index("case").drop_nulls()
    groups = others.group_by("text", maintain_order=True).agg("case")
    return Cells(numbers.to_numpy(writable=True), dict(groups.iter_rows()))

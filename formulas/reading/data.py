"""Columns of data, from a file as it was saved or from a data frame."""

import io
import os
import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from formulas.errors import InputError, quoted, unknown
from formulas.reading.data_cells import Cells, Notation, collect
from formulas.reading.data_column import Codebook, Column, key, tidied
from formulas.reading.data_grid import HEAD, Header, Row, find_header, positions, read_rows
from formulas.reading.data_text import TextFile
from formulas.reading.files import decode, read_bytes, workbook_cells

MOST_BYTES = 500_000_000
_WORKBOOK_STARTS, _SPSS_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), (b"$FL2", b"$FL3")
_MARKS = {"point": ".", ".": ".", "comma": ",", ",": ","}


class Upload(NamedTuple):
    """A file that is not on disk."""

    name: str
    content: bytes


class Source(Protocol):
    def names(self) -> list[str]: ...
    def columns(self, wanted: Sequence[str]) -> list[Column]: ...


def column_names(data: Any, sheet: str | None = None) -> list[str]:
    return [name for name in _open(data, sheet, None).names() if name]


def read_columns(
    data: Any, wanted: Sequence[str], sheet: str | None = None, decimal: str | None = None
) -> list[Column]:
    """`data` is a path, an `Upload`, a pandas or Polars data frame, or a mapping of columns."""
    if decimal and decimal.lower() not in _MARKS:
        raise unknown("decimal mark", decimal, ["point", "comma"])
    return _open(data, sheet, _MARKS[decimal.lower()] if decimal else None).columns(wanted)


def _open(data: Any, sheet: str | None, decimal: str | None) -> Source:
    if isinstance(data, Upload):
        name, content = data
    elif isinstance(data, str | os.PathLike):
        name, content = Path(data).name, read_bytes(Path(data), MOST_BYTES)
    elif isinstance(data, Mapping) or (hasattr(data, "shape") and hasattr(data, "columns")):
        return _Frame(data, "the data", decimal)
    else:
        raise InputError(
            f"The data are of type {type(data).__name__}. Give a file's path, a data frame, or a "
            "mapping of names to columns."
        )
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_BYTES:,} bytes. Give a part of it.")
    if content.startswith(_WORKBOOK_STARTS):
        return _Workbook(content, name, sheet, decimal)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave --sheet out.")
    if content.startswith(_SPSS_STARTS):
        return _spss_file(content, name, decimal)
    text = decode(content, name)
    del content  # a large file should not be in memory three times over
    return TextFile(text.encode("utf-8"), name, decimal)


class _Frame:
    """Columns that are in memory already."""

    def __init__(
        self,
        data: Any,
        name: str,
        decimal: str | None,
        codebooks: Mapping[str, Codebook] | None = None,
    ) -> None:
        self.data, self.name, self.decimal, self.codebooks = data, name, decimal, codebooks or {}
        self.keys = list(data if isinstance(data, Mapping) else data.columns)

    def names(self) -> list[str]:
        return [tidied(each) for each in self.keys]

    def columns(self, wanted: Sequence[str]) -> list[Column]:
        columns = [self._column(self.keys[at]) for at in positions(self.names(), wanted, self.name)]
        for column in columns:
            if len(column) != len(columns[0]):
                raise InputError(
                    f"{column.name} has {len(column)} values, but {columns[0].name} has "
                    f"{len(columns[0])}. Give one for each case, with None for a missing value."
                )
        return columns

    def _column(self, name: Any) -> Column:
        values = self.data[name]
        array = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
        if array.ndim != 1:
            raise InputError(f"{name} is not a column of values. Give one for each case.")
        if array.dtype.kind in "biuf":
            cells = Cells(np.where(np.ma.getmask(values), np.nan, array.astype(float)), {})
        else:
            cells = collect(array)
        codebook = self.codebooks.get(name) or Codebook(
            value_labels={0: "False", 1: "True"} if array.dtype.kind == "b" else {},
            order=list(getattr(getattr(values, "dtype", None), "categories", ())),
        )
        notation = Notation.of((), self.decimal)
        return Column(tidied(name), cells, partial(_case_in, self.name), notation, codebook)


def _case_in(name: str, case: int) -> str:
    return f"case {case + 1} of {name}"


def _spss_file(content: bytes, name: str, decimal: str | None) -> _Frame:
    """User-missing values come back as missing."""
    import pyreadstat

    try:
        data, about = pyreadstat.read_sav(io.BytesIO(content), output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError) as error:
        raise InputError(f"{name} is not a readable SPSS file ({error}). Save it again.") from None

    def codebook(variable: str) -> Codebook:
        form = re.fullmatch(r"F\d+(?:\.(\d+))?", about.original_variable_types.get(variable) or "")
        return Codebook(
            tidied(about.column_names_to_labels.get(variable) or ""),
            about.variable_value_labels.get(variable, {}),
            int(form[1] or 0) if form else None,
        )

    return _Frame(data, name, decimal, {variable: codebook(variable) for variable in data})


class _Sheet(NamedTuple):
    name: str
    rows: Sequence[Row]
    header: Header


class _Workbook:
    def __init__(self, content: bytes, name: str, sheet: str | None, decimal: str | None) -> None:
        self.name, self.decimal = name, decimal
        every = workbook_cells(content, name)
        self.sheets = {k: x for k, x in every.items() if sheet is None or key(k) == key(sheet)}
        if not self.sheets:
            raise unknown("sheet", str(sheet), every)

    def _sheets(self, wanted: Sequence[str]) -> list[_Sheet]:
        """Those that fit best come first."""
        sheets = [
            _Sheet(name, rows, find_header(rows[:HEAD], wanted))
            for name, rows in self.sheets.items()
        ]
        return sorted(sheets, key=lambda each: (-each.header.matches, len(each.header.names) < 2))

    def names(self) -> list[str]:
        return self._sheets(())[0].header.names

    def columns(self, wanted: Sequence[str]) -> list[Column]:
        (name, rows, header), *others = self._sheets(wanted)
        source = f"sheet {quoted(name)} of {self.name}" if others else self.name
        body = islice(enumerate(rows, 1), header.at + 1, None)
        notation = Notation.of(chain.from_iterable(rows[header.at + 1 : HEAD]), self.decimal)
        columns = read_rows(body, header, wanted, notation, source, partial(_cell_in, source))
        if others and others[0].header.matches == header.matches:
            columns[0].notes.append(
                f"The data are from {source}. Sheet {quoted(others[0].name)} has these columns "
                "too; choose it with --sheet."
            )
        return columns


def _cell_in(source: str, row: int, column: int) -> str:
    letters = ""
    while column >= 0:
        letters, column = chr(ord("A") + column % 26) + letters, column // 26 - 1
    return f"cell {letters}{row} of {source}"

"""The ways in which a typed list, a typed matrix or a saved one can be cut into cells."""

import re
from collections.abc import Iterator
from pathlib import Path

from formulas.errors import InputError
from formulas.reading import files
from formulas.reading.numbers import parse_figure

Grid = list[list[str]]

_FOOTNOTE = re.compile(r"(?<=\d)(\*{1,3}|\(?[a-c]\)?)$")
_TOTAL = re.compile(r"(grand )?(tota+l[es]?|sum(me)?|all|gesamt|Σ):?", re.IGNORECASE)
_CASE_NUMBER = re.compile(
    r"(\w*[ _])?id|#|n[or]\.?|case|row|respondent|participant|subject|person|student", re.IGNORECASE
)


def list_cuts(text: str) -> Iterator[list[str]]:
    """A list with its commas as decimal commas, and with them as separators."""
    text = text.strip().removeprefix("c(").strip("[]() ")
    if ";" in text:
        yield [cell.strip() for cell in text.rstrip("; ").split(";")]
        return
    spaced = re.split(r",?\s+", text.rstrip(","))
    by_commas = re.split(r"\s*,\s*|\s+", text.removesuffix(","))
    commas_last = len(spaced) > 1 and ", " not in text  # spaces already do the separating
    if commas_last and all(parse_figure(cell) or cell == "_" for cell in spaced):
        yield spaced
        return
    # 083 is the end of a decimal, and no number of its own.
    if not any(re.match(r"0\d", cell) for cell in by_commas[1:]) or "." in text:
        yield by_commas
    if spaced != by_commas and not any("," in cell and "." in cell for cell in spaced):
        yield spaced


def typed_grids(text: str, name: str) -> Iterator[Grid]:
    """Rows between semicolons, or on lines of their own as a spreadsheet pastes them."""
    if "\n" in text.strip():
        yield from _text_grids(text, name)
        return
    rows = [row for row in re.split(r";|\]\s*,?\s*\[", text) if row.strip("[] ")]
    cuts = [list(list_cuts(row)) or [[row]] for row in rows]
    yield [row[0] for row in cuts]
    yield [row[-1] for row in cuts]


def file_grids(path: str) -> Iterator[Grid]:
    content = files.read_bytes(Path(path).expanduser())
    if path.lower().endswith(files.WORKBOOKS):
        sheets = [rows for rows in files.workbook_sheets(content, path) if rows]
        if len(sheets) != 1:
            raise InputError(f"{path} has {len(sheets)} sheets in use. Save the one sheet alone.")
        yield sheets[0]
    else:
        yield from _text_grids(files.decode(content, path), path)


def _text_grids(text: str, name: str) -> Iterator[Grid]:
    text = re.sub(r"\Asep=.\s|^#.*$", "", text, flags=re.MULTILINE)
    for separator in "\t;|,":
        if re.search(rf"{re.escape(separator)}[^\r\n]", text):
            yield files.split_rows(text, separator, name)
            if separator != ",":
                break
    yield [_spaced_row(line) for line in text.splitlines()]


def _spaced_row(line: str) -> list[str]:
    """Cells between spaces, with a label of several words kept as one."""
    cells = re.split(r",?\s+", line.strip(" ;"))
    lead = _leading_labels([_FOOTNOTE.sub("", cell) for cell in cells])
    return [" ".join(cells[:lead]), *cells[lead:]] if 1 < lead < len(cells) else cells


def without_labels(grid: Grid) -> tuple[Grid, list[str]]:
    """The cells that should hold numbers, and the names of the columns if there are any."""
    rows = [[_FOOTNOTE.sub("", cell.strip()) for cell in row] for row in grid]
    width = max(map(len, rows), default=0)
    used = [at for at in range(width) if any(row[at : at + 1] not in ([], [""]) for row in rows)]
    rows = [[row[at] for at in used if at < len(row)] for row in rows if any(row)]
    header: list[str] = []
    while len(rows) > 1 and (not any(map(_is_number, rows[0])) or _is_numbering(rows)):
        header = rows.pop(0)
    if header and _TOTAL.fullmatch(header[-1]):
        header, rows = header[:-1], [row[:-1] for row in rows]
    if len(rows) > 1 and any(map(_TOTAL.fullmatch, rows[-1][:2])):
        rows.pop()
    if len(header) == len(rows[0] if rows else ()) > 1 and _CASE_NUMBER.fullmatch(header[0]):
        header, rows = header[1:], [row[1:] for row in rows]
    lead = min(map(_leading_labels, rows), default=0)
    if lead and any(row[lead - 1] for row in rows) and any(len(row) > lead for row in rows):
        rows = [row[lead:] for row in rows]
    elif header[:1] == [""] and len(header) == len(rows[0]):
        rows = [row[1:] for row in rows]  # numbered rows, as R and pandas write them
    return rows, [label for label in header if label][-max(map(len, rows), default=0) :]


def _is_number(cell: str) -> bool:
    return cell == "_" or all(parse_figure(part) for part in cell.split("/", 1))


def _is_numbering(rows: Grid) -> bool:
    """A header of 0, 1, 2 or 1, 2, 3 above a column of the same."""
    corner, *labels = rows[0]
    if not labels or labels[0] not in ("0", "1") or _is_number(corner):
        return False
    counted = [str(int(labels[0]) + at) for at in range(len(labels))]
    return labels == counted and (not corner or [row[0] for row in rows[1:]] == labels)


def _leading_labels(row: list[str]) -> int:
    return next((at for at, cell in enumerate(row) if _is_number(cell)), len(row))

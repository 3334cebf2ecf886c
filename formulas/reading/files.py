"""Files as text, and as rows of cells."""

import csv
import io
import warnings
from pathlib import Path

from formulas.errors import InputError

MOST_BYTES = 5_000_000  # of a page of notes or a matrix; data files have a limit of their own
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def read_bytes(path: str | Path, limit: int = MOST_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {cause}. Check the path.") from None
    if len(content) > limit:
        raise InputError(f"{path} is over the limit of {limit:,} bytes. Give a part of it.")
    return content


def decode(content: bytes, name: str) -> str:
    """Text in the encodings that editors and spreadsheets save."""
    # A fixed order of encodings, since a statistical guess can turn the × in UTF-8 into Ã—.
    from bs4.dammit import UnicodeDammit

    if not content.strip(b"\xef\xbb\xbf\xfe\xff\0\t\r\n "):
        raise InputError(f"{name} is empty. Check that it was saved.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{name} is not plain text. Save it as UTF-8 text, CSV or xlsx.")
    return text


def workbook_sheets(content: bytes, name: str) -> list[list[list[str]]]:
    """The rows of each sheet, with every cell as text."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        with warnings.catch_warnings():
            # Newer releases ask for a choice about merged cells, which older ones refuse to take.
            warnings.filterwarnings("ignore", ".*load_merged_cells", DeprecationWarning)
            sheets = [book.get_sheet_by_name(each).to_python() for each in book.sheet_names]
    except CalamineError as error:
        raise InputError(f"{name} is not a readable workbook ({error}). Save it again.") from None
    return [[list(map(_cell_text, row)) for row in rows] for rows in sheets]


def _cell_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def split_rows(text: str, separator: str, name: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error as error:
        raise InputError(f"{name} is not readable as rows ({error}). Check its quotes.") from None

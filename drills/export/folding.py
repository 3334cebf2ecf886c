"""A line of maths that is too long for paper, folded before its plus and minus signs."""

from collections.abc import Iterator

from formulas.display.document import Inline
from formulas.display.maths import Layout, Math

LINE = 76  # characters, as the terminal would write them

_SIGNS = {"plus": "+", "minus": "−", "times": "×", "dot": "·", "fraction": "/"}


def folded(maths: Math) -> list[list[Inline]]:
    """Rows of maths and of the signs and brackets in between."""
    if len(str(maths)) <= LINE:
        return [[maths]]
    terms: list[list[Inline]] = [[]]
    for piece in _pieces(maths):
        if piece in ("+", "−", "/"):
            terms.append([])
        terms[-1].append(piece)
    rows: list[list[Inline]] = [[]]
    for term in terms:
        if rows[-1] and _length(rows[-1]) + _length(term) > LINE:
            rows.append([])
        rows[-1] += term
    return rows


def _pieces(maths: Math) -> Iterator[Inline]:
    shape = maths.layout.shape
    parts = [Math(part, maths.numbers) for part in maths.layout.parts if isinstance(part, Layout)]
    if len(str(maths)) <= LINE // 2:
        # The bar of a fraction groups its terms, and the slash that replaces it does not.
        yield from ("(", maths, ")") if shape == "group" else (maths,)
    elif shape in _SIGNS:
        yield from (*_pieces(parts[0]), _SIGNS[shape], *_pieces(parts[1]))
    elif shape in ("brackets", "group"):
        yield from ("(", *_pieces(parts[0]), ")")
    else:
        yield maths


def _length(row: list[Inline]) -> int:
    return sum(len(str(piece)) + 1 for piece in row)

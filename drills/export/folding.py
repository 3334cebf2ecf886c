"""A line of maths that is too long for paper, folded before its plus and minus signs."""

from collections.abc import Iterator

from formulas.display.document import Inline
from formulas.display.maths import TEXT, Layout, Math

LINE = 80  # the width of a line, in digits

_SIGNS = {"plus": "+", "minus": "−", "times": "×", "dot": "·", "fraction": "/"}
_SIGN = 2.5  # with the space around it
_SCRIPT = 0.75


def width(piece: Inline) -> float:
    """About how many digits wide it is when typeset."""
    if isinstance(piece, str):
        return _SIGN if piece in _SIGNS.values() else len(piece)
    shape, parts = piece.layout.shape, [width(part) for part in _parts(piece)]
    match shape:
        case "slot" | "number" | "symbol":
            return len(str(piece))
        case "fraction":
            return max(parts) + 1
        case "group":
            return parts[0]
        case "exp":
            return 1 + _SCRIPT * parts[0]
    return sum(parts) + (_SIGN if shape in _SIGNS else len(TEXT.shapes[shape].replace("%s", "")))


def folded(maths: Math) -> list[list[Inline]]:
    """Rows of maths, and of the signs and brackets in between."""
    if len(str(maths)) <= LINE or width(maths) <= LINE:  # the first is the quicker to tell
        return [[maths]]
    terms: list[list[Inline]] = [[]]
    for piece in _pieces(maths):
        if piece in ("+", "−", "/"):
            terms.append([])
        terms[-1].append(piece)
    rows = terms[:1]
    for term in terms[1:]:
        if sum(map(width, rows[-1] + term)) > LINE:
            rows.append([])
        rows[-1] += term
    return rows


def _pieces(maths: Math) -> Iterator[Inline]:
    shape, parts = maths.layout.shape, _parts(maths)
    long = width(maths) > LINE / 2
    if long and shape in _SIGNS:
        yield from (*_pieces(parts[0]), _SIGNS[shape], *_pieces(parts[1]))
    elif shape == "group" or (long and shape == "brackets"):
        # The bar of a fraction groups its terms, and the slash that replaces it does not.
        yield from ("(", *_pieces(parts[0]), ")")
    else:
        yield maths


def _parts(maths: Math) -> list[Math]:
    return [Math(part, maths.numbers) for part in maths.layout.parts if isinstance(part, Layout)]

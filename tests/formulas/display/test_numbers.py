from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formulas.display.numbers import fixed, readable, spss


@pytest.mark.parametrize(("value", "text"), [(0.125, "0.13"), (2.675, "2.68"), (-0.001, "0.00")])
def test_halves_round_as_on_paper(value, text):
    assert fixed(value, 2) == text


@given(st.integers(1, 10**9), st.integers(0, 4))
def test_rounding_agrees_with_decimal_arithmetic(digits, decimals):
    exact = Decimal(digits).scaleb(-decimals - 1)
    expected = exact.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)
    assert fixed(float(exact), decimals) == str(expected)


def test_the_usual_spellings():
    assert [readable(x) for x in (0.865529894, 5.812722837, 1.77e-5)] == [
        "0.8655",
        "5.813",
        "1.77E-5",
    ]
    assert [spss(x) for x in (0.0004, -0.528, 12.5)] == [".000", "-.528", "12.500"]

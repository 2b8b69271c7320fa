from contextlib import suppress
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emm import TreeError
from emm.exact import measure, number, show, spell

SPELLINGS = {
    F(17, 2): ["17/2", " 17 / 2 ", "8.5", "8,5", "8 1/2", "8½", "8 ½", "+8.50", "85e-1", "８.５",
               r"8\frac{1}{2}", r"$\dfrac{17}{2}$", 8.5, Decimal("8.5"), np.float64(8.5)],
    F(-5, 4): ["-1 1/4", "−1¼", "–1.25", "- 5/4", r"-\frac54", "-125 %", "−1,25"],
    F(1, 6): ["⅙", "1⁄6", "¹⁄₆", 1 / 6, 1 - 5 / 6, r"\frac{1}{6}"],
    F(1, 8): ["0,125", ".125", r"12.5\%", "12,5%"],
    F(3, 10): [0.1 + 0.2, 0.3],
    F(2469001, 2): ["1,234,500.5", "1.234.500,5"],
    F(3): [np.int64(3), "3."],
}  # fmt: skip


@pytest.mark.parametrize("value", SPELLINGS, ids=str)
def test_every_spelling_gives_the_same_number(value):
    assert {number(spelling) for spelling in SPELLINGS[value]} == {value}


@pytest.mark.parametrize(
    "typed", ["", "inf", "1 2", "1_0", "--1", "2²", "1/2/3", ".", None, True, float("nan"), [1]]
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(TreeError, match="not a number"):
        number(typed)


@pytest.mark.parametrize("typed", ["1e5000", "9" * 1001, 10**5000], ids=["power", "digits", "int"])
def test_a_huge_number_is_refused(typed):
    with pytest.raises(TreeError, match="large"):
        number(typed)


def test_a_comma_that_could_mark_thousands_is_refused():
    with pytest.raises(TreeError, match="ambiguous; write 1000 or 1.000"):
        number("1,000")


def test_dividing_by_zero_is_refused():
    with pytest.raises(TreeError, match="zero"):
        number("3/0")


SCRAPS = [*"0129 ,./-+e%$½²⁄−٣{}", "000", "\\frac", "9" * 999]


@settings(max_examples=10 * settings().max_examples)
@given(st.lists(st.sampled_from(SCRAPS)).map("".join) | st.text() | st.floats() | st.decimals())
def test_anything_is_a_number_or_is_refused(typed):
    with suppress(TreeError):
        assert isinstance(number(typed), F)


@pytest.mark.parametrize("write", [show, spell])
@settings(max_examples=500)
@given(value=st.builds(F, st.integers(-999, 999), st.integers(1, 200)))
def test_what_is_shown_or_stored_reads_back(write, value):
    assert number(write(value)) == value


def test_a_value_longer_than_python_will_print_is_still_spelled():
    assert spell(F(10**5000)) == "1" + "0" * 5000


@pytest.mark.parametrize(
    ("typed", "decimals"), [("0.170", 3), ("17%", 2), ("16.7%", 3), ("17e-2", 2), ("1/6", 0)]
)
def test_a_number_knows_to_how_many_decimals_it_was_written(typed, decimals):
    assert measure(typed) == (number(typed), decimals)

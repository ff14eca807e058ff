import pytest
from hypothesis import given
from hypothesis import strategies as st

from learners.grading.numbers import read_number
from textbook.errors import Refusal


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("4.05e-7", 4.05e-7),
        ("0.0000004", 4e-7),
        ("-.333", -0.333),
        ("5E+35", 5e35),
        ("1.38*10^-1", 0.138),
        ("1.38 × 10⁻¹", 0.138),
        ("3 x 10^(8)", 3e8),
        ("10^3", 1000),
        ("1/3", 1 / 3),
        ("1 1/2", 1.5),
        ("1½", 1.5),
        ("−2", -2),
        (" 7. ", 7),
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("1,000,000", 1e6),
        ("1,000.5", 1000.5),
        ("1.000,5", 1000.5),
        ("12 345", 12345),
        ("１２", 12),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, number):
    assert read_number(typed) == pytest.approx(number, rel=1e-15)


@pytest.mark.parametrize(
    "typed",
    ["3-e10", "NaN", "inf", "1e999999", "1e-999999", "1/0", "1.2.3", "1 2", "5%", "", "1_0"],
)
def test_what_is_not_one_number_gets_a_message(typed):
    with pytest.raises(Refusal):
        read_number(typed)


def test_an_ambiguous_comma_names_both_readings():
    with pytest.raises(Refusal, match=r"1000 or 1\.000"):
        read_number("1,000")


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_number_reads_back(number):
    assert read_number(repr(number)) == number


@given(st.text("0123456789.,eE+-−*/^() x½²", max_size=14))
def test_any_text_is_a_finite_number_or_a_refusal(typed):
    try:
        number = read_number(typed)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert number - number == 0

import pytest

from viewer.files.errors import InputError
from viewer.files.pasted import NO_UNIT, read_labelled, read_numbers


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2 3000",
        "1.5,-2,3000",
        "(1.5, -2, 3000)",
        "[1.5;-2;3e3]",
        "\ufeff 1.5\t-2\t3000\r\n",
        "1,5 -2 3000",
        "1.5 / -2 / 3000",
        "1,5; -2; 3000",
        "1.5\u00a0\u22122 3,000.0",
        "new Vector3(1.5f, -2f, +3000f);",
        '"1.5","-2","3000"',
        "`1.5 -2 3000`",
        "<Vector (1.5000, -2.0000, 3000.0000)>",
    ],
)
def test_numbers_as_people_paste_them(text):
    assert read_numbers(text) == [1.5, -2, 3000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,234 5", "could mean 1.234 or 1234"),
        ("1 nan", "not a number"),
        ("1e400 1", "too large"),
        ("1/2 3", "not a number"),
        ("1_0 2", "not a number"),
        ("-283-6 1", "not a number"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_numbers(text)


@pytest.mark.parametrize(
    "text", ["x=1.5, z=-2", "X: 1.5  Z: -2", '{"x": 1.5,"z": -2}', "x=1,5 z=-2", "x=1.5,z=-2", "X 1.5 Z -2"]
)
def test_labelled_numbers(text):
    assert read_labelled(text) == {"x": 1.5, "z": -2}


@pytest.mark.parametrize(
    "text",
    [
        "3\u202f561,5 -4\u202f795",
        "3\u00a0561,5\t-4\u00a0795",
        "3'561.5 -4'795",
        "3.561,5; -4795",
        '"3,561.5",-4795',
        "3561.5\u00a0\u20144795",
        "\u200e3561.5 \u20114795\u200e",
    ],
)
def test_digit_groups_and_dashes_of_other_countries(text):
    assert read_numbers(text) == [3561.5, -4795]


def test_no_break_spaces_alone_part_numbers():
    assert read_numbers("100\u00a0200\u00a0300") == [100, 200, 300]


@pytest.mark.parametrize(
    ("text", "unit", "cause"),
    [
        ("1,,3", "", "missing"),
        (";2;3", "", "missing"),
        ("10,20, 30", "", "one number or two"),
        ("1.234 5,5", "", "one number or two"),
        ("(1.5) 2 3", "", "could be negative"),
        ("10² 5", "", "not a number"),
        ("90°", "radians", "is in degrees"),
        ("0.5m", NO_UNIT, "has no unit"),
        ("1 / / 3", "", "missing"),
        ("15m 30m", "px", "is in m"),
    ],
)
def test_what_would_be_read_as_other_numbers_is_refused(text, unit, cause):
    with pytest.raises(InputError, match=cause):
        read_numbers(text, unit)

import pytest

from viewer.files.errors import InputError
from viewer.files.pasted import read_labelled, read_numbers


@pytest.mark.parametrize(
    "text",
    [
        "1.5 -2 3000",
        "1.5,-2,3000",
        "(1.5, -2, 3000)",
        "[1.5;-2;3e3]",
        "\ufeff 1.5\t-2\t3000\r\n",
        "1,5 -2 3000",
        "1,5; -2; 3000",
        "1.5\u00a0\u22122 3,000.0",
        "new Vector3(1.5f, -2f, +3000f);",
        '"1.5","-2","3000"',
        "`1.5 -2 3000`",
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

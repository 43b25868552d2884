"""What the inspector's fields and Go to refuse rather than misread."""

import pytest


@pytest.mark.parametrize(
    ("key", "caption", "text"), [("corsixth", "screen", "13,500"), ("topaz", "rotation", "90°"), ("lfs", "raw", "15m")]
)
def test_a_field_refuses_what_it_would_misread(user, key, caption, text):
    user.show(key)
    before, field = user.numbers(caption), user.rows()[caption].fields[0]
    field.selectAll()
    field.insert(text)
    field.editingFinished.emit()
    assert user.numbers(caption) == before


def test_go_to_names_what_is_wrong_with_labelled_numbers(user):
    assert "more than once" in user.go_to("x=1 z=2\nx=3 z=4")
    assert "x and z, or x, y, z" in user.go_to("x=1 y=2 speed=4")


@pytest.mark.parametrize(("text", "is_taken"), [("0.5m", False), ("0.5°", False), ("0 0 1m 1", False), ("0.5", True)])
def test_a_quaternion_takes_no_unit(user, text, is_taken):
    user.show("fuel")
    before, field = user.numbers("FUEL quat"), user.rows()["FUEL quat"].fields[0]
    field.selectAll()
    field.insert(text)
    field.editingFinished.emit()
    assert (user.numbers("FUEL quat") != before) == is_taken

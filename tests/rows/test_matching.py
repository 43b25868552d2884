"""Pairing the rows of two tables."""

from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from viewer.rows.matching import match
from viewer.rows.placements import Placements
from viewer.rows.table import NO_ID, RowTable
from viewer.rows.text_column import TextColumn


def table(*rows):
    """Each row is (id, name, x), and then optionally its file's number, its container and a script."""
    ids, names, xs, files, parents, scripts = zip(*((*row, *(0, -1, "")[len(row) - 3 :]) for row in rows), strict=True)
    positions = [(x, 0, 0) for x in xs]
    placements = Placements("w", [Path("a"), Path("b")], TextColumn.of(names), positions, file=files, parent=parents)
    return RowTable.of(placements, id=np.array(ids), fields={"script": TextColumn.of(scripts)})


def story(old, new):
    found = match(old, new)
    moved, changed = found.new_rows[found.moved()], found.new_rows[found.changed()]
    return [rows.tolist() for rows in (found.removed, found.added, moved, changed)]


def test_rows_pair_by_id_wherever_they_are_in_the_file():
    old = table((1, "rock", 0), (2, "rock", 5), (3, "tree", 9))
    assert story(old, table((4, "bush", 7), (2, "rock", 6), (1, "rock", 0))) == [[2], [0], [1], []]


def test_a_moved_container_is_one_change():
    old = table((1, "house", 0), (2, "chair", 1, 0, 0), (3, "lamp", 2, 0, 0))
    assert story(old, table((1, "house", 50), (2, "chair", 1, 0, 0), (3, "lamp", 3, 0, 0))) == [[], [], [0, 2], []]


def test_another_file_id_or_field_is_a_change_and_no_move():
    old = table((1, "rock", 0), (2, "tree", 5))
    assert story(old, table((-7, "rock", 0, 1), (2, "tree", 5, 0, -1, "sway"))) == [[], [], [], [0, 1]]


def test_rows_without_ids_pair_with_their_like():
    old = table((NO_ID, "rock", 0), (NO_ID, "rock", 5), (NO_ID, "tree", 9))
    assert story(old, table((NO_ID, "rock", 5), (NO_ID, "tree", 20))) == [[0], [], [1], []]


@given(st.permutations(range(8)), st.booleans())
def test_reordering_is_no_change_even_where_ids_repeat(order, has_ids):
    rows = [(number // 2 if has_ids else NO_ID, "rock", number) for number in range(8)]
    old, new = table(*rows), table(*(rows[number] for number in order))
    assert story(old, new) == [[], [], [], []]
    assert match(old, new).follow(order) == tuple(range(8))


def test_a_row_without_an_id_is_not_guessed_to_be_one_of_several():
    assert story(table((NO_ID, "crate", 100), (NO_ID, "crate", 130)), table((NO_ID, "crate", 135))) == [
        [0, 1],
        [0],
        [],
        [],
    ]

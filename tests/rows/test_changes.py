"""What differs between two versions of a table."""

import numpy as np
import pytest

from tests.rows.test_matching import table
from viewer.geometry.assignment import nearest_pairs
from viewer.rows.changes import Changes
from viewer.rows.document import Document
from viewer.rows.table import NO_ID


def changes_of(old, new):
    documents = [Document(title="", paths=(), placements=each.placements) for each in (old, new)]
    for document, rows in zip(documents, (old, new), strict=True):
        vars(document)["rows"] = rows
    return Changes.between(*documents)


def told(old, new):
    return [(c.kind.value, c.old_row, c.new_row, *c.fields) for c in changes_of(table(*old), table(*new))]


def rocks(*xs, ids=None):
    return [(number, "rock", x) for number, x in zip(ids or [NO_ID] * len(xs), xs, strict=True)]


@pytest.mark.parametrize("ids", [None, [7, 7, 7]], ids=["no ids", "one id"])
def test_rows_that_ids_do_not_tell_apart_pair_by_nearness(ids):
    assert told(rocks(0, 50, 90, ids=ids), rocks(91, 0, 49, ids=ids)) == [("moved", 2, 0), ("moved", 1, 2)]


def test_a_fence_that_is_shifted_along_itself_moves_post_by_post():
    assert told(rocks(0, 10, 20), rocks(7, 17, 27)) == [("moved", n, n) for n in range(3)]


def test_far_off_a_row_without_an_id_is_the_same_only_if_its_line_is():
    before = [*rocks(0, 900), (NO_ID, "tree", 5)]
    assert told(before, [*rocks(0, 500), before[2]]) == [("moved", 1, 1)]
    assert told(before, [*rocks(0), before[2], *rocks(500)]) == [("removed", 1, None), ("added", None, 2)]


def test_another_template_on_the_same_line_and_spot_is_the_same_row():
    assert told(rocks(0, 9), [*rocks(0), (NO_ID, "tree", 9)]) == [("changed", 1, 1, "name")]


def test_renumbering_is_told_from_changing_places():
    before = rocks(0, 10, 20, 30, ids=[1, 2, 3, 4])
    assert told(before, rocks(10, 0, 20, 30, ids=[1, 2, 3, 4])) == [("moved", 0, 0), ("moved", 1, 1)]
    renumbered = [*(("changed", n, n, "id") for n in range(3)), ("moved", 3, 3, "id")]
    assert told(before, rocks(0, 10, 20, 31, ids=[2, 3, 4, 5])) == renumbered


def test_a_row_with_a_new_id_in_a_new_place_is_another_row():
    assert told(rocks(0, 9, ids=[1, 2]), rocks(0, 8, ids=[1, 3])) == [("removed", 1, None), ("added", None, 1)]


def test_a_building_without_ids_moves_with_its_contents():
    def house(x, lamp):
        return [(NO_ID, "house", x), (NO_ID, "lamp", 1, 0, 0), (NO_ID, "lamp", lamp, 0, 0)]

    assert told(house(0, 3), house(2, 3)) == [("moved", 0, 0)]
    assert told(house(0, 3), house(700, 4)) == [("moved", 0, 0), ("moved", 2, 2)]


def test_contents_come_and_go_with_their_container_but_are_all_given():
    changes = changes_of(table((9, "tree", 0)), table((9, "tree", 0), (1, "house", 5), (2, "lamp", 1, 0, 1)))
    assert (changes.new_rows.tolist(), changes.leading.tolist(), changes.followers[0]) == ([1, 2], [0], 1)


def test_another_file_or_container_is_a_change_and_a_respelt_number_is_none():
    old = [(1, "house", 5), (2, "lamp", 6), (-3, "rock", 9), (4, "sign", 0, 0, -1, "size|1.50|v2.10")]
    new = [old[0], (2, "lamp", 1, 0, 0), (-3, "rock", 9.004, 1), (4, "sign", 0, 0, -1, "size|15e-1|v2.10")]
    assert told(old, new) == [("changed", 1, 1, "container"), ("changed", 2, 2, "file")]
    assert told(old[3:], [(4, "sign", 0, 0, -1, "size|1.50|v2.1")]) == [("changed", 0, 0, "script")]


def test_a_crowd_too_large_to_solve_at_once_still_pairs():
    random = np.random.default_rng(1)
    points, order = random.uniform(0, 5000, (3000, 3)), random.permutation(3000)
    ours, theirs = nearest_pairs(points, points[order] + 0.5, 100)
    assert len(ours) == 3000
    assert np.array_equal(order[theirs], ours)

import csv
import math

import numpy as np
import pytest

from viewer.games.topaz import angles
from viewer.games.topaz.angles import SERVERS, Entity, Rules, judge, radians_text
from viewer.games.topaz.dial import page
from viewer.games.topaz.dial.explaining import differences, verdict_sentence

ORIGIN = Entity(0, 0, 0, 0)


def vectors(reference, name):
    with (reference / "topaz" / "vectors" / f"vectors_{name}.csv").open() as file:
        return list(csv.DictReader(file))


def pairs(reference):
    for row in vectors(reference, "pairs"):
        yield row, *(Entity(*(float(row[e + axis]) for axis in "xyz"), int(row[e + "rot"])) for e in "ab")


def at_step(step, rotation=0):
    return Entity(10 * math.cos(step * math.pi / 128), 0, -10 * math.sin(step * math.pi / 128), rotation)


@pytest.mark.parametrize("rules", SERVERS)
def test_every_pair_matches_the_compiled_server(reference, rules):
    names = ("world_ab", "world_ba", "facing_angle_ab", "facing_angle_ba", "facing", "infront", "behind", "beside")
    for row, a, b in pairs(reference):
        ab, ba = judge(rules, a, b, int(row["cone"])), judge(rules, b, a)
        got = [ab.world_angle, ba.world_angle, ab.facing_angle, ba.facing_angle]
        assert [*got, ab.facing, ab.infront, ab.behind, ab.beside] == [int(row[f"{rules}_{n}"]) for n in names], row
        assert ab.distance == float(row["distance"])
        if rules is Rules.LSB2026:
            assert (ab.left, ab.right) == (int(row["lsb2026_left"]), int(row["lsb2026_right"]))
            assert angles.server_distance(a, b, flat=True) == float(row["distance_flat"])


def test_the_helpers_match_the_compiled_server(reference):
    for row in vectors(reference, "angle_difference"):
        assert all(angles.angle_difference(r, int(row["a"]), int(row["b"])) == int(row[r]) for r in SERVERS)
    for row in vectors(reference, "radian_to_rotation"):
        assert angles.radian_to_rotation(float(row["radian"])) == int(row["rotation"])
    for row in vectors(reference, "rotation"):
        radian = angles.rotation_to_radian(int(row["rotation"]))
        assert (radian, angles.radian_to_rotation(radian)) == (np.float32(row["radian"]), int(row["round_trip"]))
    for row in vectors(reference, "near_position"):
        start = Entity(*(float(row[axis]) for axis in "xyz"), int(row["rot"]))
        found = angles.near_position(start, float(row["offset"]), float(row["radian"]))
        assert list(np.float32(found.position)) == [np.float32(row[f"out_{axis}"]) for axis in "xyz"]


def test_the_page_takes_the_nearest_step_with_left_negative_and_inclusive_arcs():
    for step in range(256):
        for error in (-0.49, 0.49):
            b = at_step(step + error)
            size, seen, standing = min(step, 256 - step), judge(Rules.WIKI, ORIGIN, b), judge(Rules.WIKI, b, ORIGIN)
            assert (seen.world_angle, seen.facing_angle) == (step, step if step <= 128 else step - 256)
            assert (standing.infront, standing.beside, standing.behind) == (size <= 32, 32 <= size <= 96, size >= 96)


def test_a_server_never_differs_from_the_page_without_a_reason(reference):
    for row, a, b in list(pairs(reference))[::3]:
        cone = int(row["cone"])
        answers = {(v.world_angle, v.facing_angle, v.facing) for v in (judge(rules, a, b, cone) for rules in Rules)}
        assert len(answers) == 1 or differences(a, b, cone), row


@pytest.mark.parametrize(
    ("a", "b", "causes"),
    [
        (ORIGIN, Entity(5, 0, 0, 128), []),
        (ORIGIN, Entity(0, 0, 5, 64), ["Lost sign"]),
        (Entity(0, 0, 0, 219), Entity(3, 0, 4, 91), ["Truncation"]),
        (ORIGIN, Entity(1, 0, -1, 160), ["No arc"]),
        (Entity(0, 0, 0, 128), Entity(5, 0, 0, 128), ["Half turn"]),
        (Entity(0, 0, 0, 77), Entity(0, 3, 0, 5), ["Coincident"]),
    ],
)
def test_each_difference_is_named(a, b, causes):
    assert [cause for cause, _ in differences(a, b, 64)] == causes


@pytest.mark.parametrize(
    ("step", "cone", "words"),
    [
        (0, 64, "B is in front of A."),
        (200, 64, "B is beside A, to its left."),
        (96, 64, "B is on A's beside/behind boundary, to its right."),
        (32, 48, "B is in none of A's arcs, to its right."),
        (40, 128, "B is in front of and beside A, to its right."),
    ],
)
def test_the_verdict_in_words(step, cone, words):
    assert verdict_sentence(ORIGIN, at_step(step), cone).startswith(words)


def test_the_tables_are_the_pages_but_for_its_typo():
    assert [row[1] for row in page.rotation_table()] == ["E", "SE", "S", "SW", "W", "NW", "N", "NE"]
    assert [row[2] for row in page.facing_table()] == ["π", "3π/4", "π/2", "π/4", "0", "7π/4", "3π/2", "5π/4", "π"]
    assert page.arc_table(64)[1] == ("beside", "32–96", "45°–135°")


def test_written_radians_load_as_the_rotation_meant():
    assert [int(float(np.float32(radians_text(r))) / math.tau * 256) for r in range(256)] == list(range(256))

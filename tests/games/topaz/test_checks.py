import pytest

from tests.games.topaz.dumps import REGIONS_YAML, ZONE_YAML, codes, inserts, listed, mob, opened, text_of, write

SPREAD = [mob(index, x=10 * index) for index in range(1, 9)]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (SPREAD, []),
        ([mob(1, rotation=256), mob(2, 9, 9, -1), mob(3, 8, 8, 21.5)], [("bad-rotation", line) for line in (1, 2, 3)]),
        ([mob(4096 * 200), mob(-(2**24), x=9)], [("unknown-zone", 1), ("unknown-zone", 2)]),
        ([mob(1), mob(4098, x=6), mob(3, x=7)], [("wrong-zone", 2)]),
        ([*SPREAD, mob(3)], [("duplicate-id", 9)]),
        ([*SPREAD, mob(9, x=5147)], [("far-position", 9)]),
        ([mob(1), mob(2), mob(3, x=9), mob(4, x=9), mob(5, 0, 0), mob(6, 0, 0)], [("stacked", 1)]),
        ([mob(index, x=index, rotation=127) for index in range(1, 9)], [("rotation-127", 1)]),
    ],
)
def test_sql_faults(tmp_path, rows, expected):
    assert codes(opened(write(tmp_path, inserts(*rows)))) == expected


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("17190913: {at: [1, 2, 9]}", "wrong-zone"),
        ("17186817: {at: [1, 2, 9]}", "duplicate-id"),
        ("17186820: {at: [1, 2, 9, 300]}", "bad-rotation"),
        ("17186820: {at: [1, 2]}", "broken-row"),
        ("17186820: {at: [1, 2, .nan]}", "broken-row"),
        ("17186820: {path: [[1, 2, 3]]}", "broken-row"),
        ("17186820: {at: [1, 2, 9], region: cave}", "placed-twice"),
        ("17186820: {region: cove}", "unknown-region"),
    ],
)
def test_yaml_faults(tmp_path, entry, code):
    write(tmp_path, REGIONS_YAML, "regions.yaml")
    text = f"spawns:\n  17186817: {{at: [1, 2, 3]}}\n  17186818: {{region: cave}}\n  {entry}\n"
    assert codes(opened(write(tmp_path, text.replace("{", "{script: Mob, "), "mobs.yaml"))) == [(code, 4)]


def test_radians_a_step_short_can_be_mended(tmp_path):
    spawns = opened(write(tmp_path, ZONE_YAML, "zone.yaml"))
    (problem,) = spawns.problems
    spawns, _ = spawns.edited(problem.fix)
    assert text_of(spawns) == ZONE_YAML.replace("1.570796", "1.570797")
    assert (codes(spawns), listed(spawns)[0][3]) == ([], 64)

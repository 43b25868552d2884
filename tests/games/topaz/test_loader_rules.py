"""What LandSandBoat's loader rejects, and what its modules may change."""

import pytest

from tests.games.topaz.dumps import REGIONS_YAML, ZONE_YAML, codes, inserts, mob, opened, write

FILES = {
    "mobs": """templates:
  Rat:
    id: 1
    species: rabbit
    loot:
      drops:
        - {chance: rare, item: tail}
        - {chance: 70.5, one_of: {ore: 33.33, gem: 66.67}}
spawns:
  17186817: {template: Rat, at: [1, 2, 3]}
  17186818: {script: Ghost, path: [[1, 2, 3], [4, 5, 6]]}
slots:
  - members: {17186817: {chance: 60}, 17186818: {chance: 40}}
""",
    "npcs": "npcs:\n  17186900: {script: Door, render: {}}\n",
    "regions": REGIONS_YAML,
    "zone": ZONE_YAML.replace("1.570796", "0"),
}


def checkout(folder, name="", old="", new=""):
    for each, text in FILES.items():
        write(folder, text.replace(old, new, 1) if each == name else text, f"data/zones/wood/{each}.yaml")
    return folder


def test_a_sound_zone_has_no_problem(tmp_path):
    assert codes(opened(checkout(tmp_path))) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "line"),
    [
        ("mobs", "template: Rat", "template: Ratt", "unknown-template", 10),
        ("mobs", "script: Ghost, ", "", "no-template", 11),
        ("mobs", "[4, 5, 6]", "[4, 5, 6, 64]", "bad-point", 11),
        ("mobs", " at:", " pos:", "unknown-key", 10),
        ("mobs", "slots:", "slot:", "unknown-key", 12),
        ("mobs", "id: 1", "id: 0", "bad-value", 2),
        ("mobs", "species: rabbit", "", "missing-key", 2),
        ("mobs", "70.5", "170.5", "bad-loot", 8),
        ("mobs", ", item: tail", "", "bad-loot", 7),
        ("mobs", "item: tail", "item: tail, one_of: [ore]", "bad-loot", 7),
        ("mobs", "item: tail", "one_of: []", "bad-loot", 7),
        ("mobs", "66.67", "66", "bad-loot", 8),
        ("mobs", "chance: 40", "chance: 41", "bad-slot", 13),
        ("mobs", "17186818: {chance", "17186819: {chance", "bad-slot", 13),
        ("npcs", ", render: {}", "", "missing-key", 2),
        ("npcs", "script", "scrpit", "unknown-key", 2),
        ("regions", "[28, 0, 22]", "[28, 0, 22, 1]", "bad-point", 2),
        ("regions", "holes", "hole", "unknown-key", 4),
        ("zone", ", scale: [1, 4]", "", "missing-key", 2),
        ("zone", "scale: [1, 4]", "scale: [1]", "bad-value", 2),
        ("zone", "[1, 2, 3]", "[1, 2, 3, 4]", "bad-point", 2),
    ],
)
def test_what_the_loader_rejects_is_one_error_on_its_line(tmp_path, name, old, new, code, line):
    (problem,) = opened(checkout(tmp_path, name, old, new)).problems
    assert (problem.severity, problem.code, problem.file.stem, problem.line) == ("error", code, name, line)


def test_a_misspelt_template_leads_to_its_spawn_and_names_the_cause(tmp_path):
    spawns = opened(checkout(tmp_path, "mobs", "template: Rat", "template: Ratt"))
    (problem,) = spawns.problems
    assert (spawns.id[problem.row], problem.cause) == (17186817, "no template 'Ratt'")
    assert "Was 'Rat' meant?" in problem.message


def test_modules_are_noted_on_the_files_that_they_change_and_need_not_be_whole(tmp_path):
    write(checkout(tmp_path), inserts(mob(40, x=70)), "sql/mob_spawn_points.sql")
    patch = write(tmp_path, "spawns:\n  17186817: {at: [9, 9, 9]}\n", "modules/era/data/zones/wood/mobs.yaml")
    write(tmp_path, "UPDATE mob_spawn_points SET pos_x = 1;", "modules/era/sql/moves.sql")
    write(tmp_path, "UPDATE item_basic SET flags = 1;", "modules/era/sql/items.sql")
    found = [(each.severity, each.file.name, each.message.split()[0]) for each in opened(tmp_path).problems]
    assert found == [
        ("note", "mob_spawn_points.sql", "modules/era/sql/moves.sql"),
        ("note", "mobs.yaml", "modules/era/data/zones/wood/mobs.yaml"),
    ]
    assert codes(opened(patch)) == []

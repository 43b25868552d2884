from dataclasses import replace

import pytest
import yaml

from tests.games.topaz.dumps import (
    CREATE,
    GAME,
    MOBS_YAML,
    REGIONS_YAML,
    ZONE_100,
    inserts,
    mob,
    opened,
    selecting,
    snapshot_of,
    text_of,
    write,
)
from viewer.files.edits import Edit
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial.pair import pose_of
from viewer.model import editing
from viewer.model.clipboard import Copied, add_here

FREE, BOG = ZONE_100 + 1023, ZONE_100 + 4096


def standing(spawns, zone):
    snapshot = snapshot_of(spawns)
    return replace(snapshot, settings=replace(snapshot.settings, zone=zone), probe=pose_of(Entity(1.5, -2, 3, 64)))


def pasted(original, row, spawns, zone):
    return spawns.edited(Copied(selecting(original, row)).paste(GAME.adder, standing(spawns, zone)))[0]


def added(spawns, zone, name):
    here = standing(spawns, zone)
    entry = next(entry for entry in GAME.adder.catalogue(here, Source()) if entry.name == name)
    return spawns.edited(add_here(GAME.adder, here, entry))[0]


def test_a_mob_added_to_a_real_dump_ends_its_zones_block_with_the_group_of_its_model(reference):
    path = reference / "topaz" / "data" / "lsb-11col" / "mob_spawn_points.sql"
    before, after = (text_of(spawns).splitlines() for spawns in (opened(path), added(opened(path), 1, "Ooze")))
    model = next(line for line in before if "'Ooze'" in line).split(",")
    last = max(index for index, line in enumerate(before) if line.startswith("INSERT"))
    row = f"INSERT INTO `mob_spawn_points` VALUES (16782335,0,{','.join(model[2:7])},1.500,-2.000,3.000,64);"
    assert after == [*before[: last + 1], row, *before[last + 1 :]]


def test_a_mob_pasted_into_another_yaml_zone_brings_its_template(reference, tmp_path):
    real = reference / "topaz" / "data" / "lsb-2026-yaml" / "phanauet_channel" / "mobs.yaml"
    wood = write(
        tmp_path, "templates:\n    A: {id: 1, species: s}\nspawns:\n    17186817: {template: A}\n", "wood/mobs.yaml"
    )
    channel = opened(real)
    later = pasted(channel, channel.id.tolist().index(16781326), opened(wood), 100)
    theirs, ours = yaml.safe_load(real.read_text()), yaml.safe_load(text_of(later))
    assert ours["spawns"][FREE] == theirs["spawns"][16781326] | {"at": [1.5, -2, 3, 59]}
    assert ours["templates"]["Vodyanoi"] == theirs["templates"]["Vodyanoi"]
    assert not later.problems


def test_in_another_sql_zone_a_mob_takes_the_group_of_its_namesake_or_is_refused(tmp_path):
    rows = [f"({ZONE_100 + 1},'Hare',4,5,0,5,9)", f"({ZONE_100 + 2},'Orc',5,5,0,5,9)", f"({BOG + 1},'Hare',30,7,0,7,0)"]
    spawns = opened(write(tmp_path, inserts(*rows, mob(8193))))
    assert text_of(pasted(spawns, 0, spawns, 101)) == inserts(
        *rows, f"({BOG + 1023},'Hare',30,1.500,-2.000,3.000,9)", mob(8193)
    )
    with pytest.raises(InputError, match=r"zone 101 has no Orc yet\. .* mob_groups"):
        pasted(spawns, 1, spawns, 101)


def test_a_row_from_sql_is_pasted_into_yaml_as_its_namesake_there(tmp_path):
    dump = opened(write(tmp_path, inserts(f"({BOG + 1},'Moth',30,7,0,7,8)")))
    later = pasted(dump, 0, opened(write(tmp_path, MOBS_YAML, "wood/mobs.yaml")), 100)
    assert yaml.safe_load(text_of(later))["spawns"][FREE] == {"template": "Moth", "at": [1.5, -2, 3, 8]}


def test_a_region_is_pasted_at_the_probe_under_a_free_name(tmp_path):
    spawns = opened(write(tmp_path, REGIONS_YAML, "wood/regions.yaml"))
    copy = yaml.safe_load(text_of(pasted(spawns, 0, spawns, spawns.first_zone)))["regions"]["cave_2"]
    assert (copy["poly"][::2], copy["holes"][0][0]) == ([[1.5, -2, 3], [21.5, -2, 23]], [9.5, -2, 5])


def test_a_region_keeps_its_spawns_through_a_new_name_and_is_not_deleted_under_them(tmp_path):
    mobs, regions = write(tmp_path, MOBS_YAML, "wood/mobs.yaml"), write(tmp_path, REGIONS_YAML, "wood/regions.yaml")
    snapshot = selecting(spawns := opened(mobs.parent), 5)
    texts = spawns.edited(editing.set_field(snapshot, "name", "den"))[0].texts
    assert (texts[mobs].text, texts[regions].text) == (
        MOBS_YAML.replace("[cave]", "den"),
        REGIONS_YAML.replace("cave", "den"),
    )
    with pytest.raises(InputError, match="region of 1 spawn"):
        editing.delete(snapshot)


@pytest.mark.parametrize(
    ("name", "field", "value", "cause"),
    [
        ("a.sql", "mobname", "x" * 25, "up to 24 characters"),
        ("a.sql", "mobname", "a\nb", "line break"),
        ("a.sql", "groupid", "1; DROP", "whole numbers"),
        ("a.sql", "pos_x", "1", "no pos_x"),
        ("mobs.yaml", "template", "Hair", "no template 'Hair'. Was 'Hare' meant?"),
        ("mobs.yaml", "level", "9, 3", "lowest and then the highest"),
        ("mobs.yaml", "region", "caves", "no region 'caves'"),
    ],
)
def test_a_value_that_would_break_the_file_is_refused(tmp_path, name, field, value, cause):
    spawns = opened(write(tmp_path, CREATE + inserts(mob(1)) if name == "a.sql" else MOBS_YAML, name))
    with pytest.raises(InputError, match=cause):
        editing.set_field(selecting(spawns, 0), field, value)


def test_what_an_alias_shares_is_neither_reshaped_nor_given_a_value(tmp_path):
    text = "spawns:\n  17186817: &a {script: a, path: [[1, 2, 3], [4, 5, 6]]}\n  17186818: *a\n"
    spawns = opened(write(tmp_path, text, "mobs.yaml"))
    assert not spawns.writer.can_reshape(0)
    with pytest.raises(InputError, match="anchor &a"):
        editing.set_field(selecting(spawns, 0), "script", "b")


@pytest.mark.parametrize(
    "name",
    [
        "lsb-19col/npc_list.sql",
        "lsb-12col/zonelines.sql",
        "lsb-2026-yaml/phanauet_channel/npcs.yaml",
        "lsb-2026-yaml/phanauet_channel/mobs.yaml",
        "lsb-2026-yaml/west_ronfaure/zone.yaml",
    ],
)
def test_rows_of_a_real_file_are_restored_to_the_byte(reference, name):
    spawns = opened(reference / "topaz" / "data" / name)
    rows = spawns.listed_rows[[0, 3, 4, -1]]
    later, _ = spawns.edited(Edit("Delete", tuple(spawns.writer.remove(rows))))
    assert text_of(later.edited(Edit("Restore", tuple(later.writer.restore(spawns, rows))))[0]) == text_of(spawns)

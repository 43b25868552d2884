import shutil

import numpy as np
import pytest

from tests.games.topaz.dumps import (
    GAME,
    MOBS_YAML,
    ZONE_100,
    ZONE_YAML,
    inserts,
    listed,
    mob,
    moved,
    opened,
    snapshot_of,
    write,
)
from tests.repositories import commit
from viewer.files.revision import Revision
from viewer.files.source import Source

NAMES = "values: {wood: 100, far_town: 230, bog: 101}\n"


@pytest.fixture
def checkout(tmp_path):
    write(tmp_path, NAMES, "data/enums/zone.yaml")
    write(tmp_path, MOBS_YAML, "data/zones/wood/mobs.yaml")
    write(tmp_path, "npcs: {}\n", "data/zones/far_town/npcs.yaml")
    write(tmp_path, inserts(mob(50), mob(4096 + 1), mob(51)), "sql/mob_spawn_points.sql")
    return tmp_path


@pytest.mark.parametrize("within", ["", "data", "data/zones/wood", "data/zones/wood/mobs.yaml", "sql"])
def test_each_zone_folder_is_a_world_and_the_dumps_are_one_more(checkout, within):
    worlds = GAME.locator.worlds(checkout / within)
    assert [world.name for world in worlds] == ["far town (230)", "wood (100)", "All zones in SQL"]


def test_sql_alone_has_no_worlds(checkout):
    shutil.rmtree(checkout / "data" / "zones")
    assert not GAME.locator.worlds(checkout)


def test_a_world_has_its_own_share_of_a_dump_and_edits_it_in_place(checkout):
    wood = opened(*GAME.locator.worlds(checkout)[1].paths)
    assert [row[0] - ZONE_100 for row in listed(wood)] == [1, 2, 3, 4, 5, 50, 51]
    later, _ = moved(wood, 6, 7, 0, 5, 0)
    assert later.texts[wood.paths[1]].text == inserts(mob(50), mob(4096 + 1), mob(51, x="7.000"))


def test_a_world_opens_on_its_own_zone_though_more_rows_lie_elsewhere(checkout):
    write(
        checkout, ZONE_YAML.replace("from: [7, 8, 9], ", "").replace("Far_Town", "bog"), "data/zones/far_town/zone.yaml"
    )
    assert snapshot_of(opened(*GAME.locator.worlds(checkout)[0].paths)).settings.zone == 230


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("!pos 1 2 3 100", "wood (100)"),
        ("-- !pos 1 2 3 64 230", "far town (230)"),
        ("!zone Far Town", "far town (230)"),
        ("!zone 101", "All zones in SQL"),
        ("17186817", "wood (100)"),
        ("!gotoid 17186817", "wood (100)"),
        (inserts(mob(9)), "wood (100)"),
        ("p:setPos(1, 2, 3, 4, xi.zone.FAR_TOWN)", "far town (230)"),
        ("A's position: X 1 Y 2 Z 3 Rot 4 (Zone: 230)", "far town (230)"),
        ("!pos 1 2 3", None),
        ("!pos 1 2", None),
        ("p:setPos(1, 2, 3, 100)", None),
        ("1 2 3", None),
    ],
)
def test_go_to_knows_the_world_of_text(checkout, text, name):
    assert getattr(GAME.go_to.world_named(text, GAME.locator.worlds(checkout)), "name", None) == name


@pytest.mark.parametrize("text", ["glimmer hollow", "Glimmer_Hollow", "!zone 291"])
def test_go_to_shows_all_of_a_zone_that_is_already_open(text):
    (reading,) = GAME.go_to.read_text(snapshot_of(GAME.load((), Source())), text)
    assert (reading.settings.zone, reading.settings.on_map) == (291, True)
    assert np.ptp(reading.points, axis=0)[:2].min() > 100


def test_a_revision_is_read_without_the_working_tree(tmp_path):
    commit(
        tmp_path,
        {
            "data/enums/zone.yaml": NAMES,
            "data/zones/wood/mobs.yaml": MOBS_YAML,
            "sql/mob_spawn_points.sql": inserts(mob(50)),
        },
    )
    expected = listed(opened(tmp_path))
    for folder in ("data", "sql"):
        shutil.rmtree(tmp_path / folder)
    assert listed(GAME.open([tmp_path], Source(store=Revision.of(tmp_path, "HEAD")))) == expected
    assert len(expected) == 6

import json
from dataclasses import replace

import pytest

from tests.games.corsixth.building import EXAMPLE
from tests.games.corsixth.tables import pair, real_map, table
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.corsixth.game import GAME
from viewer.games.corsixth.game_window import GameWindow
from viewer.games.corsixth.settings import CorsixThSettings
from viewer.games.go_to import understand
from viewer.games.registry import frame_tree
from viewer.geometry.pose import Pose


@pytest.fixture(scope="module")
def snapshot():
    settings = CorsixThSettings(window=GameWindow((800, 600), (-432, 1396), 2))
    first = GAME.first_snapshot(GAME.example(Source()), frame_tree())
    return replace(first, settings=settings, probe=Pose((44.6875, -51.9375)))


def places(snapshot, text):
    """In C++ world."""
    return [(r.pose.position[0], -r.pose.position[1]) for r in understand(text, iter([(GAME.go_to, snapshot)]))[1]]


@pytest.mark.parametrize(
    ("text", "cpp"),
    [
        ("lua tile 45 52", [(44.5, 51.5)]),
        ("Lua tile (45, 52)", [(44.5, 51.5)]),
        ("C++ tile: 44, 51", [(44.5, 51.5)]),
        ("c++ 44.25 51", [(44.25, 51)]),
        ("lua x=45, y=52", [(44, 51)]),
        ("index 6572", [(44.5, 51.5)]),
        ("6572", [(44.5, 51.5)]),
        ("screen -232 1546", [(44.6875, 51.9375)]),
        ("window 400 300", [(44.6875, 51.9375)]),
        ("corsixth.window 400 300", [(44.6875, 51.9375)]),
        ("local x, y = self.ui:ScreenToWorld(400, 300)", [(44.6875, 51.9375)]),
        ("tile 45 52", [(44.5, 51.5), (45.5, 52.5)]),
        # Only one system puts these on the map.
        ("-232 1546", [(44.6875, 51.9375)]),
        ("400 100", [(41.5625, 48.8125)]),
        ("64 32", [(63, 31), (64, 32), (2, 0), (37.875, 50.375)]),
    ],
)
def test_go_to_reads_each_system_and_offers_all_that_fit(snapshot, text, cpp):
    assert places(snapshot, text) == cpp


@pytest.mark.parametrize(
    ("text", "cause"),
    [("lua tile 4.5 2", "whole"), ("index 16384", "0 to 16383"), ("1 2 3", "two numbers"), ("screen 5", "two numbers")],
)
def test_go_to_says_what_is_wrong(snapshot, text, cause):
    with pytest.raises(InputError, match=cause):
        places(snapshot, text)


def test_every_copied_call_leads_back_to_its_tile(snapshot):
    copies = GAME.inspector.copies(snapshot)
    assert copies["Lua window to world"] == "TheApp.ui:ScreenToWorld(400, 300)"
    for text in copies.values():
        assert [(x // 1, y // 1) for x, y in places(snapshot, text)] == [(44, 51)], text


def test_list_gives_the_doors_camera_and_heliport_of_every_real_map(cli, reference):
    objects = table(reference, "data/objects")
    for row in table(reference, "data/maps"):
        camera, heliport, *doors = json.loads(cli("list", real_map(reference, row["file"]), "--json")[1])
        assert (camera["name"], tuple(camera["position"]), camera["heading"]) == (
            "camera",
            pair(row, "camera_lua"),
            None,
        )
        assert (heliport["name"], tuple(heliport["position"])) == ("heliport", pair(row, "heliport_lua"))
        assert [(door["name"].split()[0], *door["position"], door["heading"]) for door in doors] == [
            (
                {"58": "left", "59": "right"}[found["type"]],
                int(found["cpp_x"]) + 1,
                int(found["cpp_y"]) + 1,
                {"north": 0, "west": 270}[found["facing"]],
            )
            for found in objects
            if found["file"] == row["file"]
        ]


def test_check_fails_on_errors_only_and_takes_a_folder(cli, reference):
    status, out, _ = cli("check", real_map(reference, "Earlytown.map"), "--json")
    assert (status, [(p["code"], p["line"]) for p in json.loads(out)]) == (1, [("heliport-impassable", None)])
    status, out, _ = cli("check", EXAMPLE.parent)
    assert (status, len(out.splitlines())) == (0, 2)


def test_an_original_compressed_level_is_recognised_by_its_name(cli, tmp_path):
    (tmp_path / "LEVEL.L1").write_bytes(b"RNC\x01" + bytes(40))
    status, _, err = cli("check", tmp_path / "LEVEL.L1")
    assert status == 2
    assert "RNC-compressed" in err

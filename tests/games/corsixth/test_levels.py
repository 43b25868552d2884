"""Which map a level names, and which levels and maps a folder holds."""

from pathlib import Path

import pytest

from tests.games.corsixth.building import example_plan, sound_plan
from tests.games.corsixth.tables import opened
from tests.games.swg.tables import HOUSE_ROWS, write
from viewer import api
from viewer.files.errors import InputError
from viewer.games.corsixth import locating
from viewer.games.registry import game_for

SOUND, FAULTY = sound_plan().to_bytes(), example_plan().to_bytes()
LEVEL = '%Name = "Café Lark"\n#gbv.StartCash 40000\n%MapFile = "lark.map"\n'


def lay_out(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize(
    ("text", "encoding", "codes"),
    [
        (LEVEL, "utf-8", []),
        (LEVEL.replace("\n", "\r\n"), "cp1252", []),
        (LEVEL, "utf-16", ["level-in-utf-16"]),
        ('%LevelFile="lark.map"', "utf-8-sig", []),
        ('%LevelFile = "old.map"\n' + LEVEL, "utf-8", []),
        ('MapFile = "lark.map"', "utf-8", []),
        ("x" * 2000 + ' see MapFile ="lark.map" too', "utf-8", []),
        ('#MapFile = "lark.map"\n%MapFile = "old.map"\n', "utf-8", ["map-named-twice"]),
        (LEVEL.replace("lark.map", "LARK.MAP"), "utf-8", ["map-name-case"]),
        ("%MapFile = “lark.map”\n", "utf-8", ["map-line-misspelt"]),
        ('MapFile  = "lark.map"\n', "utf-8", ["map-line-misspelt"]),
        ("%mapfile  =\tlark.map \r\n", "utf-8", ["map-line-misspelt"]),
    ],
)
def test_a_level_opens_the_map_that_it_names_first(tmp_path, text, encoding, codes):
    lay_out(tmp_path, {"lark.map": SOUND, "old.map": FAULTY, "lark.level": text.encode(encoding)})
    hospital = opened(tmp_path / "lark.level")
    assert tuple(hospital.seen) == (tmp_path / "lark.level", tmp_path / "lark.map")
    assert [problem.code for problem in hospital.problems] == codes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LEVEL, r"level:3: the map 'lark.map' is not"),
        ("%Name", "no line names"),
        ('#MapFile = "gone.map"\n%MapFile = "new.map"', "level:1: the map 'gone.map' is not .* even in a comment"),
        ('%MapFile = "a\0/b.map"', "is not|not a text"),
    ],
)
def test_a_level_without_its_map_says_why(tmp_path, text, cause):
    lay_out(tmp_path, {"lark.level": text, "new.map": SOUND})
    with pytest.raises(InputError, match=cause):
        opened(tmp_path / "lark.level")


@pytest.mark.parametrize(
    ("name", "text"), [("demo.level", '%MapFile = "LEVEL.L3"'), ("original05.level", "#gbv.StartCash 1\n")]
)
def test_a_level_of_theme_hospital_is_only_a_note(cli, tmp_path, name, text):
    lay_out(tmp_path, {name: text})
    for path in (tmp_path / name, tmp_path):
        assert [(p["severity"], p["code"]) for p in api.check(path)] == [("note", "original-level")]
        status, out, err = cli("list", path)
        assert (status, out, "Theme Hospital" in err) == (0, "", True)


def test_a_checkout_is_searched_at_any_depth_and_each_map_counts_once(tmp_path, monkeypatch):
    lay_out(
        tmp_path,
        {
            "CorsixTH/Levels/lark.level": LEVEL,
            "CorsixTH/Levels/lost.level": '%MapFile = "gone.map"',
            "CorsixTH/Levels/mine/deep/cut.map": SOUND[:500],
            "CorsixTH/Levels/mine/cut.level": '%MapFile = "deep/cut.map"',
            "CorsixTH/Campaigns/lark.map": FAULTY,
            "CorsixTH/Campaigns/again.level": LEVEL,
            "build/linker.map": "Memory map\n",
            "data/LEVEL.L1": b"RNC\x01" + bytes(40),
            ".git/old.map": FAULTY,
        },
    )
    monkeypatch.chdir(tmp_path)
    for root in (tmp_path, "."):
        assert [(Path(p["file"]).name, p["code"]) for p in api.check(root)] == [
            ("cut.map", "unreadable-file"),
            ("lost.level", "unreadable-file"),
            ("lark.map", "hospital-outdoors"),
            ("lark.map", "unpaired-door"),
        ]
        assert [record["name"] for record in api.placements(root)].count("camera") == 1


def test_a_map_deep_in_another_games_folder_does_not_take_it(tmp_path):
    lay_out(tmp_path, {f"{game}/tools/a.map": SOUND for game in ("swg", "topaz", "fuel")})
    lay_out(tmp_path, {"topaz/sql/mob_spawn_points.sql": "--", "fuel/a.obj": "v 0 0 0"})
    write(tmp_path / "swg", HOUSE_ROWS)
    assert [game_for(tmp_path / game).coordinates.key for game in ("swg", "topaz", "fuel")] == ["swg", "topaz", "fuel"]


def test_a_folder_too_large_to_search_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(locating, "MOST_SEARCHED", 3)
    lay_out(tmp_path, {f"{number}/a.txt": "" for number in range(3)})
    with pytest.raises(InputError, match="over 3 files"):
        game_for(tmp_path)

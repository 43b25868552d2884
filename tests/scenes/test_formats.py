"""The files in format_1 are what users have. They are never changed: a later release must go on opening them."""

import shutil
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from tests.games.swg.tables import HOUSE_ROWS, row, write
from viewer.games.registry import GAME_KEYS, games
from viewer.learn.checking import problems_of
from viewer.learn.lessons import read_lesson
from viewer.learn.quantities import filled, flattened
from viewer.scenes.capturing import captured
from viewer.scenes.reopening import reopened
from viewer.scenes.settings import settings_of

FORMAT_1 = Path(__file__).parent / "format_1"
STEP = '[[step]]\ntitle = "a"\ntext = """\ngoal = 1\n[[step]]"""\n'
LESSON = f'lesson = 1\ntitle = "b"\ntab = "topaz"\n{STEP}{STEP}'


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_setting_of_a_format_1_scene_comes_back(key):
    scene = reopened(file := FORMAT_1 / f"{key}.coordscope", games())
    written = dict(flattened(tomllib.loads(file.read_text())["settings"]))
    assert not scene.faults
    assert dict(flattened(captured(scene.sight, file).settings)).items() >= written.items()


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_setting_but_live_data_has_a_public_key_and_every_public_value_opens(key):
    settings = reopened(FORMAT_1 / f"{key}.coordscope", games()).sight.snapshot.settings
    kept = {each.field for each in settings_of(key).values()}
    assert {each.name for each in fields(settings)} - {"feed"} == kept
    for setting in settings_of(key).values():
        for name in setting.values.keys() - ({"gained"} if setting.key == "plots" else set()):
            data = [name, name] if key == "lfs" else name
            assert setting.written(setting.applied(settings, data, [])) == data


def test_a_custom_convention_is_written_once_and_named_where_it_is_used():
    settings = reopened(FORMAT_1 / "fuel.coordscope", games()).sight.snapshot.settings
    assert (settings.target is settings.custom, settings.target.unit, settings.target.label) == (True, 0.01, "Custom")


def test_a_format_1_lesson_reads_its_scene():
    lesson, sight = read_lesson(FORMAT_1 / "lesson.toml"), reopened(FORMAT_1 / "swg.coordscope", games()).sight
    assert problems_of(lesson.file.path) == []
    assert filled(lesson.steps[0].text, sight.snapshot).endswith("at x 110, with yaw 90 and qw 0.71.")
    assert (sight.snapshot.row, sight.notes[0].point.tolist()) == (2, [110, 200, 6])


def test_the_selection_follows_its_row_to_another_line(tmp_path):
    scene = Path(shutil.copy(FORMAT_1 / "swg.coordscope", tmp_path))
    write(tmp_path, [row(8), row(9), *HOUSE_ROWS])
    assert reopened(scene, games()).sight.snapshot.row == 4
    write(tmp_path, [*HOUSE_ROWS[:2], row(9)])
    assert [(fault.code, fault.line) for fault in problems_of(scene)] == [("missing-row", 24)]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.coordscope", '# later\nscene = 2\nnovel = "x"', ":2: error bad-scene: this scene is in format 2"),
        ("a.coordscope", 'scene = 1\ntab = "doom"', ":2: error bad-scene: tab is one of swg,"),
        ("a.coordscope", 'scene = 1\ntab = "topaz"\n[probe]\nposition = [1, nan, 2]', ":4: error bad-scene: probe.pos"),
        ("a.coordscope", 'scene = 1\ntab = "topaz"\n[settings]\ncone = 999', ":4: warning bad-setting: settings.cone"),
        (
            "a.coordscope",
            'scene = 1\ntab = "topaz"\n[settings]\nlisten = true',
            ":4: warning unknown-key: settings.listen",
        ),
        (
            "a.coordscope",
            'scene = 1\ntab = "topaz"\nfiles = ["//host/a.sql"]',
            ":3: error missing-file: //host/a.sql is left",
        ),
        ("a.coordscope", 'scene = 1\ntab = "lfs"\nsettings.plots = [{}, 1]', ":3: warning bad-setting: settings.plots"),
        ("a.toml", "lesson = 7", ":1: error bad-lesson: this lesson is in format 7"),
        ("a.toml", LESSON + "task = Click", ":14: error bad-lesson: this is not valid TOML"),
        ("a.toml", LESSON + 'setup = [["press", "Listen"]]', ":14: error bad-lesson: step.setup is no key"),
        ("a.toml", LESSON + '[[step]]\ntitel = "c"', ":14: error bad-lesson: step.title is missing; is 'titel'"),
        ("a.toml", LESSON + 'done = """\n{topaz.world.w}"""', ":14: error unknown-quantity: topaz.world has x, y, z"),
        ("a.toml", LESSON + 'task = "c"\n[step.goal]\nsize = 1\ntopaz.rotation = [9, 1]', ":17: error bad-goal"),
        ("a.toml", LESSON + 'task = "c"\ngoal = { selected = "Nobody" }', ":15: error bad-goal: no row is listed as"),
        ("a.toml", LESSON + 'task = "c"\ngoal = { size = [0, 128] }', ":15: warning goal-already-met"),
        ("a.toml", LESSON + 'scene = "gone.coordscope"', ":14: error bad-scene: this scene does not open"),
    ],
)
def test_check_gives_the_line_of_a_fault(cli, tmp_path, name, text, said):
    (path := tmp_path / name).write_text(text, encoding="utf-16", newline="\r\n")
    status, out, _ = cli("check", path)
    assert (status, f"{path}{said}" in out) == (int(" error " in said), True), out


def test_check_gives_every_fault_of_a_step(tmp_path):
    (path := tmp_path / "a.toml").write_text(LESSON + 'hint = "{crab}"\ndone = "{newt}"')
    assert [(fault.line, fault.code) for fault in problems_of(path)] == [
        (14, "unknown-quantity"),
        (15, "unknown-quantity"),
    ]

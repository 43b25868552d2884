"""A day's jobs on copies of real files, by mouse and keys. Each changes only what it should, and can be undone."""

import difflib
import re
import shutil
from collections import Counter

import numpy as np
import pytest

from tests.games.swg.tables import SERVER
from viewer import api
from viewer.ui.shell.application import settle


@pytest.fixture
def tatooine(reference, tmp_path):
    """Two of its tables, in a checkout that has its ground."""
    data = reference / "swg/data"
    kept = {"tatooine_6_2_ws.tab", "tatooine_3_3_ws.tab"}

    def others(folder, names):
        is_scene = "/sys.server/" in folder.replace("\\", "/") and "buildout" in folder
        return [name for name in names if is_scene and name not in {"tatooine", *kept}]

    shutil.copytree(data / "dsrc", tmp_path / "swg/data/dsrc", ignore=others, copy_function=shutil.copyfile)
    shutil.copytree(data / "serverdata", tmp_path / "swg/data/serverdata", copy_function=shutil.copyfile)
    return tmp_path / SERVER / "buildout/tatooine"


class Job:
    def __init__(self, user, opened, file):
        self.user, self.opened, self.file, self.before = user, opened, file, file.read_bytes()
        self.problems = self._problems()
        user.open(opened)
        settle(user.window)

    def go_to(self, text, across):
        self.user.go_to(text)
        self.user.map.frame(self.user.snapshot.probe.position, across)
        self.user.map.setFocus()

    def saved_lines(self):
        """Those that went and those that came, once it is shown that `check` has nothing new and undo restores all."""
        user = self.user
        user.keys("Ctrl+S")
        after = self.file.read_bytes()
        assert self._problems() - self.problems == Counter()
        user.keys(*["Ctrl+Z"] * user.tab.undo_stack.count(), "Ctrl+S")
        assert self.file.read_bytes() == self.before
        old, new = (data.decode().splitlines(keepends=True) for data in (self.before, after))
        changes = [each for each in difflib.SequenceMatcher(None, old, new).get_opcodes() if each[0] != "equal"]
        gone = [line for _, start, stop, _, _ in changes for line in old[start:stop]]
        return gone, [line for _, _, _, start, stop in changes for line in new[start:stop]]

    def _problems(self):
        return Counter(problem["code"] for problem in api.check(self.opened))


def test_a_cantina_room_is_furnished(user, tatooine):
    job = Job(user, tatooine, tatooine / "tatooine_6_2_ws.tab")
    job.go_to("/waypoint 3440 -4820", 60)
    # The cantina's own row gives its place, and its quaternion's y and w its yaw.
    origin, yaw = np.array([2048 + 1384.35, -6144 + 1325.87]), 2 * np.arctan2(0.326302, 0.945266)
    right, ahead = np.array([np.cos(yaw), -np.sin(yaw)]), np.array([np.sin(yaw), np.cos(yaw)])
    wanted = {"camp_tent_s2": (17, -6), "thm_sign_cantina": (21, 5), "streetlamp": (14, 8)}
    for words, (x, z) in wanted.items():
        user.click((*(origin + x * right + z * ahead), 0))
        user.add_here(words)
    gone, come = job.saved_lines()
    cells = [line.split("\t") for line in come]
    assert gone == []
    assert [(each[1], each[3]) for each in cells] == [("1082877", "3")] * 3
    assert all(words in each[2] for words, each in zip(wanted, cells, strict=True))
    floors = [(x, -0.895, z) for x, z in wanted.values()]
    assert np.array([each[4:7] for each in cells], float) == pytest.approx(np.array(floors), abs=2e-3)
    assert len({each[0] for each in cells} - {line.split("\t")[0] for line in job.before.decode().splitlines()}) == 3


def test_a_camp_is_turned_by_forty_degrees(user, tatooine):
    job = Job(user, tatooine, tatooine / "tatooine_3_3_ws.tab")
    job.go_to("/waypoint -3323 -3715", 120)
    user.box((-3363, -3675, 0), (-3283, -3755, 0))
    user.will_type("40")
    user.keys("Ctrl+T")
    old, new = ([line.split("\t") for line in lines] for lines in job.saved_lines())
    assert len(old) > 5
    assert [each[:4] + each[5:6] + each[11:] for each in old] == [each[:4] + each[5:6] + each[11:] for each in new]
    (x, _, z, w, _, qy, _), (x2, _, z2, w2, _, qy2, _) = (np.array([c[4:11] for c in t], float).T for t in (old, new))
    # With north as the real part and east as the imaginary, a product turns clockwise.
    spots, turn = z + 1j * x, np.exp(1j * np.radians(40))
    assert z2 + 1j * x2 == pytest.approx(spots.mean() + (spots - spots.mean()) * turn, abs=1e-3)
    assert np.exp(2j * np.arctan2(qy2, w2)) == pytest.approx(np.exp(2j * np.arctan2(qy, w)) * turn, abs=1e-4)


def test_a_mob_is_added_with_all_that_the_server_joins_on(user, reference, tmp_path):
    shutil.copytree(reference / "topaz/data/navmesh/checkout", tmp_path / "server", copy_function=shutil.copyfile)
    job = Job(user, tmp_path / "server", tmp_path / "server/sql/mob_spawn_points.sql")
    job.go_to("17199110", 60)
    user.click((832, 320, 0))
    user.add_here("sand hare")
    gone, (line,) = job.saved_lines()
    number, name, group, x, y, z, _ = re.findall(r"[\w.-]+", line.partition("VALUES")[2])
    # The server finds the zone in the id, and the mob's kind through the group.
    assert (gone, int(number) >> 12 & 0xFFF, name, group) == ([], 103, "Sand_Hare", "5737")
    assert number not in job.before.decode()
    assert (float(x), float(y), float(z)) == (832, pytest.approx(-8.7, abs=1), 320)

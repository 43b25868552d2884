from collections import Counter

import pytest

from tests.games.fuel.models import TETRAHEDRON, square_gltf, written, written_gltf
from viewer.files.progress import Cancelled, Progress
from viewer.files.source import Source
from viewer.games.fuel.game import GAME


class Counting(Progress):
    """Counts the reports of each stage, and cancels at the first of `last_stage`."""

    def __init__(self, last_stage=""):
        super().__init__()
        self.stages, self._last_stage = Counter(), last_stage

    def report(self, fraction, doing):
        super().report(fraction, doing)
        self.stages[doing.split()[0]] += 1
        self.cancelled = doing.split()[0] == self._last_stage


def load(path, progress):
    GAME.open([path], Source(progress))
    return progress.stages


def faces(folder, count):
    # Continued lines, so that no statement starts on a line whose number is round.
    return written(folder, TETRAHEDRON + "f 1 2 \\\n3\n" * count)


def nodes(folder, count):
    many = {"nodes": [{"mesh": 0, "translation": [1, 0, 0]}] * count, "scenes": [{"nodes": list(range(count))}]}
    return written_gltf(folder, square_gltf() | many)


@pytest.mark.parametrize(("model", "count", "a_report"), [(faces, 30_000, 10_000), (nodes, 300, 100)])
def test_reading_and_checking_report_more_often_as_the_model_grows(tmp_path, model, count, a_report):
    few, many = (load(model(tmp_path, size), Counting()) for size in (1, count))
    assert all(many[stage] - few[stage] >= count // a_report for stage in ("Reading", "Checking"))


@pytest.mark.parametrize("model", [faces, nodes])
@pytest.mark.parametrize("stage", ["Reading", "Checking"])
def test_a_cancelled_load_stops_at_its_next_report(tmp_path, model, stage):
    progress = Counting(stage)
    with pytest.raises(Cancelled):
        load(model(tmp_path, 3), progress)
    assert progress.stages[stage] == 1

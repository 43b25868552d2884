"""Live for Speed as the window and the command line see it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.game import Game, Opening
from viewer.games.lfs import demo
from viewer.games.lfs.checks.off_track import lap_off_track
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.formats.lyt import read_lyt
from viewer.games.lfs.formats.pth import read_pth
from viewer.games.lfs.formats.raf import read_raf
from viewer.games.lfs.formats.recording_csv import read_recording
from viewer.games.lfs.frames import COORDINATES
from viewer.games.lfs.go_to import LfsGoTo
from viewer.games.lfs.inspector import LfsInspector
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.locating import LfsLocator
from viewer.games.lfs.settings import PREDICTION_S, LfsSettings
from viewer.geometry.arrays import Ints
from viewer.rows.problems import Problem


class LiveForSpeed(Game[Circuit, LfsSettings]):
    coordinates = COORDINATES
    locator = LfsLocator()
    inspector = LfsInspector()
    go_to = LfsGoTo()

    def open(self, paths: Sequence[Path], source: Source) -> Circuit:
        """Of two laps the later is shown, and the earlier can be its ghost."""
        lap, other, track, layout, lines, problems = None, None, None, None, None, []
        for index, path in enumerate(paths):
            source.progress.report(index / len(paths), f"Reading {path.name}")
            match path.suffix.lower():
                case ".pth":
                    track, found = read_pth(path, source)
                case ".lyt":
                    layout, found = read_lyt(path, source)
                case _:
                    other = lap
                    lap, lines, found = read_lap(path, source)
            problems += found
        title = " + ".join(path.name for path in paths)
        return Circuit.of(
            lap,
            track,
            layout,
            other,
            title=title,
            paths=(*paths,),
            lap_lines=lines,
            read_problems=problems,
            check=lap_off_track,
        )

    def example(self, source: Source) -> Circuit:
        return Circuit.of(demo.lap(), demo.track(), demo.layout(), demo.rival(), title=demo.NAME, paths=())

    def opening(self, document: Circuit, settings: LfsSettings | None) -> Opening[LfsSettings]:
        settings = replace(settings or LfsSettings(), prediction_s=PREDICTION_S if document.is_example else None)
        if document.lap:
            time_s = demo.OPENING_TIME_S if document.is_demo else float(document.lap.times_s[0])
            settings = replace(settings, time_s=time_s, feed=None)
        if lap := settings.feed or document.lap:
            return Opening(settings, lap.pose(lap.index_at(settings.time_s)))
        return Opening(settings, selection=0 if len(document.placements) else None)


def read_lap(path: Path, source: Source) -> tuple[Lap, Ints | None, list[Problem]]:
    """A .raf or a recording, the line of each sample if it is text, and what is doubtful in it."""
    match path.suffix.lower():
        case ".raf":
            lap, problems = read_raf(path, source)
            return lap, None, problems
        case ".csv":
            return read_recording(path, source)
    raise InputError("this is not a lap: a .raf or a recording (.csv) is needed", path)


GAME = LiveForSpeed()

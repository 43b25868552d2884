"""The `send` and `export` commands, which pass a Live for Speed lap on to other programs."""

import math
import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from viewer.cli.streams import tell
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.lfs.formats.pth import read_pth
from viewer.games.lfs.formats.recording_csv import write_recording
from viewer.games.lfs.game import read_lap
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.outlet import Outlet, read_target
from viewer.games.lfs.playback import Playback
from viewer.games.lfs.splitting import split
from viewer.geometry.numbers import counted

_SLOWEST = 0.001

_File = Annotated[Path, typer.Argument(metavar="FILE", help="A .raf, or a recording (.csv).", show_default=False)]
_Number = Annotated[int | None, typer.Option("--lap", metavar="N", help="Only this lap. It needs --path.")]
_Path = Annotated[Path | None, typer.Option("--path", metavar="PTH", help="The track's path, for its finish line.")]


def send(
    file: _File,
    to: Annotated[str, typer.Option(metavar="HOST:PORT", help="A port alone is on 127.0.0.1.", show_default=False)],
    speed: Annotated[float, typer.Option(metavar="N", help="This many times real time.")] = 1.0,
    loop: Annotated[bool, typer.Option("--loop", help="Start again at the end, until Ctrl+C.")] = False,
    number: _Number = None,
    path: _Path = None,
) -> None:
    """Send a Live for Speed lap or recording as classic OutSim packets, one a sample."""
    if not _SLOWEST <= speed < math.inf:
        raise InputError(f"--speed is a number from {_SLOWEST:g} up, and {speed:g} is not")
    target, lap = read_target(to), _chosen_lap(file, number, path)
    with closing(Outlet(target, waits=True)) as outlet:
        for due_s, packet in Playback(lap, float(lap.times_s[0]), speed, loop).packets():
            time.sleep(max(due_s - time.perf_counter(), 0))
            outlet.send(packet)
    print(f"Sent {counted(len(lap), 'packet')} to {target}")


def export(
    file: _File,
    out: Annotated[Path, typer.Argument(metavar="OUT.csv", show_default=False)],
    number: _Number = None,
    path: _Path = None,
) -> None:
    """Write a Live for Speed lap or recording as CSV, with speed, distance and the vectors in the car's axes."""
    if out.suffix.lower() != ".csv":
        raise InputError("the name to write must end in .csv", out)
    lap = _chosen_lap(file, number, path)
    if out.exists() and out.samefile(file):
        raise InputError("this is the file that is being read; give the export another name", out)
    write_recording(out, lap)
    print(f"Wrote {counted(len(lap), 'sample')} to {out}")


def _chosen_lap(file: Path, number: int | None, path: Path | None) -> Lap:
    if (number is None) != (path is None):
        raise InputError("--lap and --path go together: laps are counted at the finish line of the track's path")
    lap, _, problems = read_lap(file, Source())
    for problem in problems:
        tell(str(problem))
    if number is None or path is None:
        return lap
    laps = [timed for timed in split(lap, read_pth(path, Source())[0]) if timed.from_line]
    if not 0 < number <= len(laps):
        raise InputError(f"there is no lap {number}: it has {counted(len(laps), 'lap')} of {path.name}", file)
    return laps[number - 1].lap

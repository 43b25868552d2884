"""The laps that a snapshot shows: those of the car, the one at the cursor, and its ghost."""

from collections.abc import Mapping
from functools import lru_cache

from viewer.games.lfs.ghost import Ghost
from viewer.games.lfs.settings import LfsSnapshot, shown_lap, shows_scenery
from viewer.games.lfs.splitting import TimedLap, fastest, lap_at, split

FASTEST = "Fastest lap"

Laps = tuple[TimedLap, ...]

_split_feed, _ghost_of = lru_cache(1)(split), lru_cache(1)(Ghost)


def timed_laps(snapshot: LfsSnapshot) -> Laps:
    feed, circuit = snapshot.settings.feed, snapshot.document
    return _split_feed(feed, circuit.track if shows_scenery(snapshot) else None) if feed else circuit.laps


def current_lap(snapshot: LfsSnapshot) -> TimedLap | None:
    lap = shown_lap(snapshot)
    return lap_at(timed_laps(snapshot), lap.index_at(snapshot.settings.time_s)) if lap else None


def ghost_choices(snapshot: LfsSnapshot) -> Mapping[str, TimedLap]:
    """What can be the ghost, by the name that the settings hold: the car's own laps, and those of the open files."""
    circuit = snapshot.document
    files = (circuit.laps if snapshot.settings.feed else (), circuit.other_laps) if shows_scenery(snapshot) else ()
    return _named(timed_laps(snapshot), *files)


def chosen_ghost(snapshot: LfsSnapshot) -> Ghost | None:
    """The ghost that the settings name, even if it cannot be compared."""
    other = ghost_choices(snapshot).get(snapshot.settings.ghost) if snapshot.settings.ghost else None
    return _ghost_of(own, other) if other and (own := current_lap(snapshot)) else None


def shown_ghost(snapshot: LfsSnapshot) -> Ghost | None:
    return ghost if (ghost := chosen_ghost(snapshot)) and not ghost.trouble else None


def name_in_file(lap: TimedLap, laps: Laps) -> str:
    return lap.recording.title if len(laps) == 1 else f"{lap.name} of {lap.recording.title}"


@lru_cache(1)
def _named(own: Laps, *files: Laps) -> dict[str, TimedLap]:
    named = {name_in_file(lap, laps): lap for laps in files for lap in laps}
    if len(own) == 1:
        return named
    best = fastest(own)
    return ({FASTEST: best} if best else {}) | {lap.name: lap for lap in own} | named

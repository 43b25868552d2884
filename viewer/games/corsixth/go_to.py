"""What Go to reads: positions and tiles in each numbering, and the calls that take them."""

import re
from collections.abc import Sequence

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import read_labelled, read_numbers
from viewer.games.corsixth import numbering
from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.frames import LUA_TILE, MAP_TILES
from viewer.games.corsixth.numbering import Numbering
from viewer.games.corsixth.picking import cpp_tile_of
from viewer.games.corsixth.settings import CorsixThSettings, CorsixThSnapshot
from viewer.games.corsixth.tiles import centres_in_compass
from viewer.games.go_to import GoTo, Reading
from viewer.geometry.lossy import FLOOR
from viewer.geometry.numbers import joined

_POSITIONS = (numbering.LUA_WORLD, numbering.CPP_WORLD, numbering.ABSOLUTE_SCREEN, numbering.RELATIVE_SCREEN)
_LUA_TILE_CALL = r"(?:getCell|getCellFlags|getCellRaw|getRoomId|setTile)"
# What may stand before the numbers, and the systems that it leaves open.
_FORMS = {
    r"lua tile": (numbering.LUA_TILES,),
    r"lua(?: world)?": (numbering.LUA_WORLD,),
    r"cpp tile": (numbering.CPP_TILES,),
    r"cpp(?: world)?": (numbering.CPP_WORLD,),
    r"(?:tile )?index": (numbering.INDEX,),
    r"tile": (numbering.LUA_TILES, numbering.CPP_TILES),
    r"world": (numbering.LUA_WORLD, numbering.CPP_WORLD),
    r"abs(?:olute)?(?: screen)?|screen": (numbering.ABSOLUTE_SCREEN,),
    r"window|canvas|rel(?:ative)?(?: screen)?": (numbering.RELATIVE_SCREEN,),
    r".*\bWorldToScreen": (numbering.LUA_WORLD,),
    r".*\bmap:ScreenToWorld": (numbering.ABSOLUTE_SCREEN,),
    r".*ui:ScreenToWorld": (numbering.RELATIVE_SCREEN,),
    r".*\bScreenToWorld": (numbering.ABSOLUTE_SCREEN, numbering.RELATIVE_SCREEN),
    rf".*\b{_LUA_TILE_CALL}": (numbering.LUA_TILES,),
    r".*\bget_tile": (numbering.CPP_TILES,),
}


class CorsixThGoTo(GoTo[Hospital, CorsixThSettings]):
    hint = "lua tile 45 52, or screen -232 1546"

    def read_text(self, snapshot: CorsixThSnapshot, text: str) -> Sequence[Reading]:
        text = " ".join(text.split())
        for form, systems in _FORMS.items():
            if match := re.match(rf"(?:{form})\b[ :=]*([-+.\d(\[{{x][^|]*)", text.replace("++", "pp"), re.IGNORECASE):
                labelled = read_labelled(match[1])
                numbers = [labelled["x"], labelled["y"]] if labelled.keys() == {"x", "y"} else read_numbers(match[1])
                return [_reading(snapshot, system, numbers) for system in systems]
        return ()

    def read_numbers(self, snapshot: CorsixThSnapshot, numbers: Sequence[float]) -> Sequence[Reading]:
        """One reading for each system in which the numbers are on the map; for all of them if they are in none."""
        if len(numbers) == 1:
            return (_reading(snapshot, numbering.INDEX, numbers),)
        window = snapshot.settings.window
        readings = {system: _reading(snapshot, system, numbers) for system in _POSITIONS}
        if not all(0 <= number < side for number, side in zip(numbers, window.size, strict=True)):
            del readings[numbering.RELATIVE_SCREEN]
        on_map = [reading for reading in readings.values() if window.pick(reading.pose.position).is_on_map]
        return on_map or list(readings.values())


def _reading(snapshot: CorsixThSnapshot, system: Numbering, numbers: Sequence[float]) -> Reading:
    if len(numbers) != (wanted := 1 if system.frame is None else 2):
        raise InputError(f"{system.label} takes {'one number' if wanted == 1 else 'two numbers'}, not {len(numbers)}")
    if system.of_tiles and (FLOOR(numbers) != numbers).any():
        raise InputError(f"a {system.label} is a whole number")
    named = f"{system.label} ({joined(numbers, 6)})"
    if system.frame is None:
        if not 0 <= numbers[0] < MAP_TILES**2:
            raise InputError(f"a tile index is 0 to {MAP_TILES**2 - 1}")
        pose = snapshot.probe.over(centres_in_compass(cpp_tile_of(int(numbers[0]))))
    else:
        pose = snapshot.probe_at(system.frame, system.anchors(np.array(numbers)).tolist())
    if system is numbering.LUA_TILES:
        return Reading(named, pose)
    pick = snapshot.settings.window.pick(pose.position)
    where = f"in Lua tile ({joined(LUA_TILE(pick.lua))})" if pick.is_on_map else "off the map"
    return Reading(f"{named}, {where}", pose)

"""Reads a zone's script, or the script that numbers the zones."""

import re
from dataclasses import dataclass, replace
from typing import Self

from viewer.files.edits import Edit
from viewer.files.lua.reader import read_script
from viewer.files.lua.script import Script
from viewer.files.lua.values import Number, Table
from viewer.files.text import TextFile
from viewer.games.topaz.formats.lua.forms import Placings, ScriptPoint
from viewer.games.topaz.formats.lua.runs import runs_of
from viewer.games.topaz.formats.naming import ZONE_SCRIPT, script_home
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.games.topaz.zones import IDS_A_ZONE, Zones
from viewer.rows.problems import Severity
from viewer.rows.script_problems import script_problems

_ZONE_TABLES = ("xi.zone", "tpz.zone", "dsp.zone")
_HEADING = re.compile(r"--\s*Zone:.*\(([0-9]{1,3})\)")
_LONGEST_HEADING = 300


@dataclass(eq=False, kw_only=True)
class ScriptFile(SpawnFile):
    script: Script
    zone_name: str
    points: list[ScriptPoint]

    def within(self, zone: int, zones: Zones) -> Self:
        """A zone has all of its own script, and of another zone's only the teleports that lead to it."""
        if zones.named(self.zone_name) == zone or self.whole:
            return self
        points = [point for point in self.points if point.zone and zones.number(point.zone) == zone]
        runs = runs_of(points, self.content, self.zone_name, self.clues)
        return replace(self, points=points, runs=[*runs], problems=[], whole=self)

    def with_poses_from(self, content: TextFile, edit: Edit) -> "ScriptFile | None":
        """A script is short, so it is read again."""
        later = read_lua(content)
        return later if not self.whole and _outline(later) == _outline(self) else None


def read_lua(content: TextFile) -> ScriptFile:
    script, name = read_script(content), script_home(content.path).name
    placings = Placings(script)
    file = ScriptFile(content, script=script, zone_name=name, points=placings.points)
    for point in file.points:
        script.check_size(point.value, point.position)
    file.runs += runs_of(file.points, content, name, file.clues) if file.points else ()
    file.problems += script_problems(script, placings.computed)
    for table in placings.broken:
        message = (
            f"this path has {len(table.values)} numbers, which is no multiple of three, so after the lost or extra "
            "one its x, y and z change places. Look for where the drawn path leaps away."
        )
        file.report(Severity.ERROR, "broken-path", table.start, message)
    for assigned in (value for variable, value in script.assignments if variable in _ZONE_TABLES):
        named = assigned.fields.items() if isinstance(assigned, Table) else ()
        numbers = ((value.value, key) for key, value in named if isinstance(value, Number))
        file.clues.numbered += [(int(number), key) for number, key in numbers if 0 <= number < IDS_A_ZONE]
    _note_heading(file)
    file.is_relevant = bool(file.points or file.problems or file.clues.numbered)
    return file


def read_heading(content: TextFile) -> SpawnFile:
    """Only the zone's number, for a Zone.lua that was not opened itself."""
    _note_heading(file := SpawnFile(content))
    return file


def _note_heading(file: SpawnFile) -> None:
    """Older trees have a zone's number nowhere near its scripts but in the comment that Zone.lua starts with."""
    if file.path.name == ZONE_SCRIPT and (heading := _HEADING.search(file.text, 0, _LONGEST_HEADING)):
        file.clues.suggest(file.clues.provisional(script_home(file.path).name), [int(heading[1])])


def _outline(file: ScriptFile) -> object:
    return [(point.form, point.number) for point in file.points], file.problems

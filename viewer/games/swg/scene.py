"""An open SWG scene: its files, where their rows are, and what is wrong with them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from viewer.files.edits import Edit, Splice
from viewer.files.errors import place_text
from viewer.files.progress import Progress
from viewer.files.text import TextFile
from viewer.games.swg import templates
from viewer.games.swg.areas import Area
from viewer.games.swg.assembly import CLIENT, SPAWNS, UNLISTED, Assembly
from viewer.games.swg.client_copy import Version, is_drawn_by_client
from viewer.games.swg.comparison import Comparison, compare
from viewer.games.swg.locating import rooms_last
from viewer.games.swg.rooms import Room, Rooms
from viewer.games.swg.rows import Form, Sheet
from viewer.games.swg.sheets import POSITION, QUATERNION, read_sheet
from viewer.games.swg.tab_file import read_header, read_rows, read_tab
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.numbers import counted
from viewer.rows.document import TextDocument
from viewer.rows.problems import Problem, worst_first

#: The layers that are no part of what the server places from its buildouts, and why.
LEFT_OUT_LAYERS = {
    UNLISTED: "in files that no area lists, which the server never loads",
    SPAWNS: "in the buildings' spawn tables",
    CLIENT: "in the client's copy",
}


@dataclass
class Contents:
    """What was read from the disk. `areas` is None when no areas table was found."""

    sheets: list[Sheet] = field(default_factory=list)
    texts: list[TextFile] = field(default_factory=list)
    areas: Sequence[Area] | None = None
    rooms: Rooms = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    sources: list[Path] = field(default_factory=list)


class Scene(TextDocument):
    def __init__(
        self, name: str, paths: Sequence[Path], contents: Contents, check: Callable[["Scene"], Iterable[Problem]]
    ) -> None:
        self._check = check
        self.name = name
        self.sheets = {sheet.path: sheet for sheet in contents.sheets}
        self.listed_areas = contents.areas
        self.rooms = contents.rooms
        self.given_corner: Floats | None = None
        #: Where other scenes use each positive id, once they have been looked at.
        self.ids_elsewhere: Mapping[int, str] = {}
        #: Problems of the files that give no rows.
        self.other_problems = contents.problems
        self.assembly = Assembly(contents.sheets, contents.areas)
        title = " + ".join(path.resolve().name for path in rooms_last(paths)[:3]) + (" + …" if len(paths) > 3 else "")
        super().__init__(title, paths, self.assembly.placements, contents.texts, sources=contents.sources)
        self._found: Sequence[Problem] | None = None
        self._before_edits: dict[Path, Version] = {}

    @property
    def problems(self) -> Sequence[Problem]:
        """Found when asked for, so that a drag does not wait for them."""
        if self._found is None:
            self._found = worst_first(self._check(self))
        return self._found

    @cached_property
    def comparison(self) -> Comparison | None:
        return compare(self.assembly)

    @property
    def caveat(self) -> str:
        if self.assembly.lacks_area and self.given_corner is None:
            return "The origin is unknown, so positions count from the file's own corner, not the world's origin."
        if self.assembly.lacks_building:
            return "This spawn table's building is not open, so positions are in the building's frame."
        if self.assembly.has_guessed_area:
            return "No areas table places this, so the corner comes from the file's name, as on a classic planet."
        return ""

    @property
    def left_out(self) -> Sequence[str]:
        layers = self.assembly.layers
        lines = [
            f"left out {counted(layers[name], 'row')} {why}"
            for name, why in LEFT_OUT_LAYERS.items()
            if layers.get(name)
        ]
        if unread := [problem.file.name for problem in self.other_problems if problem.code == "unreadable-file"]:
            names = ", ".join(unread[:3]) + (", …" if len(unread) > 3 else "")
            lines.append(f"left out {counted(len(unread), 'file')} that cannot be read: {names}")
        return lines

    @property
    def saving_caveat(self) -> str:
        before = {path: old for path, old in self._before_edits.items() if self.texts[path].is_unsaved}
        changed = [path.name for path, old in before.items() if old.drawn != self._version_of(path).drawn]
        renumbered = [path.name for path, old in before.items() if old.is_renumbered_in(self.sheets[path])]
        parts = []
        if changed:
            parts.append(
                f"Players will not see the changes to outdoor terminals and props in {', '.join(changed)} until the "
                "client's buildout is rebuilt too: the client draws those from its own copy."
            )
        if renumbered:
            parts.append(
                f"In {', '.join(renumbered)} ids come from the order of the rows, so adding or deleting one renumbers "
                "those below it. They no longer match the client's until its buildout is rebuilt."
            )
        return " ".join(parts)

    def edit_caveat(self, row: int) -> str:
        """Why players will not see what was done to a row or its file, if so."""
        file, _ = self.placements.source(row)
        if (old := self._before_edits.get(file)) is None:
            return ""
        if is_drawn_by_client(self.assembly, row) and (self.line_of(row) or "").rstrip("\r\n") not in old.drawn:
            return "Players see this edit only once the client's buildout is rebuilt."
        if old.is_renumbered_in(self.sheets[file]):
            return "This file's rows are renumbered: rebuild the client's buildout."
        return ""

    def _version_of(self, path: Path) -> Version:
        return Version(self.assembly, self.sheets[path], self.texts[path].lines)

    @cached_property
    def folder(self) -> Path | None:
        """That of its server buildouts, if it has any."""
        return next((path.resolve().parent for path, sheet in self.sheets.items() if sheet.form is Form.BUILDOUT), None)

    @cached_property
    def areas(self) -> Sequence[Area]:
        """Those of the areas table, or else those that the files' names give."""
        return self.listed_areas or [copy.area for copy in self.assembly.copies if copy.area]

    @cached_property
    def is_planet(self) -> bool:
        """Whether it is cut into the 8 x 8 tiles of a classic planet."""
        if not self.areas:
            return any(sheet.form is Form.SNAPSHOT for sheet in self.sheets.values())
        return all(area.tile for area in self.areas)

    def row_id(self, row: int) -> int | None:
        return int(self.assembly.rows.objid[row]) or None

    def row_with_id(self, objid: int, near_row: int | None = None) -> int | None:
        """A negative id is private to its file, so one in the file of `near_row` is preferred."""
        rows = np.flatnonzero(self.assembly.rows.objid == objid).tolist() if objid and abs(objid) < 2**62 else []
        same_copy = None if near_row is None else self.assembly.copy_index[near_row]
        rows.sort(key=lambda row: (not self.placements.is_placed(row), self.assembly.copy_index[row] != same_copy))
        return rows[0] if rows else None

    def name_of(self, row: int) -> str:
        if not self.assembly.is_cell[row]:
            return templates.short_name(self.placements.name[row])
        index = int(self.assembly.rows.cell_index[row])
        room = self.rooms_of(self.outermost(row)).get(index)
        return f"cell {index}" + (f" {room.name}" if room else "")

    def place_of(self, row: int) -> str:
        file, line = self.placements.source(row)
        return place_text(file.name, line)

    def described(self, row: int) -> str:
        return f"{self.name_of(row)}, {self.place_of(row)}"

    def outermost(self, row: int) -> int:
        return [*self.placements.containers(row), row][0]

    def rooms_of(self, building: int) -> Mapping[int, Room]:
        return self.rooms.get(templates.shared_template(self.placements.name[building]), {})

    def room_index(self, row: int) -> int:
        """The number of the room that a row is in or is; 0 if there is none, or its name is not known."""
        chain = [*self.placements.containers(row), row]
        if (cell := next((above for above in chain if self.assembly.is_cell[above]), None)) is not None:
            return int(self.assembly.rows.cell_index[cell])
        name = self.assembly.rows.room[row]
        return next((index for index, room in self.rooms_of(chain[0]).items() if room.name == name), 0)

    def line_of(self, row: int) -> str | None:
        file, line = self.placements.source(row)
        return self.texts[file].lines[line - 1] if line else None

    def give_corner(self, corner: Floats | None) -> None:
        """Say where the files lie that no area and no name places."""
        self.given_corner = corner
        self._reassemble()

    def check_ids_against(self, ids_elsewhere: Mapping[int, str]) -> None:
        self.ids_elsewhere = ids_elsewhere
        self._found = None

    def apply(self, edit: Edit) -> Edit:
        for path in {splice.file for splice in edit.splices}:
            if not self.texts[path].edited:
                self._before_edits[path] = self._version_of(path)
        return super().apply(edit)

    def reread(self, made: Sequence[Splice], undoing: Sequence[Splice]) -> Ints | None:
        self._forget_findings()
        if len(made) == 1 and (moved := self._reread_pose(made[0], undoing[0])) is not None:
            return moved
        for path in {splice.file for splice in made}:
            header = read_header(self.texts[path])
            self.sheets[path] = read_sheet(read_tab(self.texts[path], header, Progress()), header)
        self._reassemble()
        return None

    def _reassemble(self) -> None:
        self.assembly = Assembly(list(self.sheets.values()), self.listed_areas, self.given_corner)
        self.placements = self.assembly.placements
        self._forget_findings()

    def _forget_findings(self) -> None:
        self._found = None
        self.__dict__.pop("comparison", None)

    def _reread_pose(self, made: Splice, undoing: Splice) -> Ints | None:
        """The quick way, for a line in which nothing but a sound position and rotation changed."""
        sheet = self.sheets[made.file]
        if sheet.header is None or sheet.form is not Form.BUILDOUT or not len(made.lines) == made.count == 1:
            return None
        blanks = dict.fromkeys(POSITION + QUATERNION, "")
        if sheet.header.rewritten(made.lines[0], blanks) != sheet.header.rewritten(undoing.lines[0], blanks):
            return None
        table = read_rows(sheet.header, made.lines, made.line)
        if table.problems or any(problem.line == made.line for problem in sheet.problems):
            return None
        assembly, index = self.assembly, np.searchsorted(sheet.rows.line, made.line)
        rows = assembly.starts[[copy.sheet is sheet for copy in assembly.copies]] + index
        assembly.rows.position[rows] = sheet.rows.position[index] = table.floats(*POSITION)[0]
        assembly.rows.quat_wxyz[rows] = sheet.rows.quat_wxyz[index] = table.floats(*QUATERNION)[0]
        return self.placements.move(rows, *assembly.local_poses(rows))

    def located(self, problem: Problem) -> Problem:
        """A problem of a line, joined to that line's row."""
        sheet = self.sheets.get(problem.file)
        if sheet is None or problem.line is None:
            return problem
        index = int(np.searchsorted(sheet.rows.line, problem.line))
        if index == len(sheet.rows) or sheet.rows.line[index] != problem.line:
            return problem
        copy = next(number for number, copy in enumerate(self.assembly.copies) if copy.sheet is sheet)
        return replace(problem, row=int(self.assembly.starts[copy]) + index)

"""The scene's row writer, which hands each row to the writer for its form of file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.buildouts import BuildoutWriter
from viewer.games.swg.editing.parcels import read_only
from viewer.games.swg.editing.screenplays import ScreenplayWriter
from viewer.games.swg.editing.spawn_tables import SpawnTableWriter
from viewer.games.swg.formats.rows import Form
from viewer.geometry.arrays import Bools, Floats, Ints
from viewer.rows.writer import RowWriter

_WRITERS: Mapping[Form, Callable[[Scene], RowWriter]] = {
    Form.BUILDOUT: BuildoutWriter,
    Form.SPAWNS: SpawnTableWriter,
    Form.SPACE: SpawnTableWriter,
    Form.SCREENPLAY: ScreenplayWriter,
}


class SceneWriter(RowWriter):
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def refusal(self, rows: Ints) -> str:
        return _refusal(self._scene, rows)

    def set_pose(self, rows: Ints, position: Floats, rotation: Floats) -> Iterator[Splice]:
        for writer, some in self._shares(rows):
            yield from writer.set_pose(rows[some], position[some], rotation[some])

    def rehouse(self, rows: Ints, position: Floats, rotation: Floats) -> Sequence[Splice]:
        shares = [(writer, (rows[some], position[some], rotation[some])) for writer, some in self._shares(rows)]
        rehoused = [writer.rehouse(*share) for writer, share in shares]
        if not any(rehoused):
            return ()
        return [
            *chain(*(done or writer.set_pose(*share) for done, (writer, share) in zip(rehoused, shares, strict=True)))
        ]

    def fields_of(self, row: int) -> Mapping[str, str]:
        rows = np.array([row])
        return {} if self.refusal(rows) else next(self._shares(rows))[0].fields_of(row)

    def set_field(self, rows: Ints, name: str, value: str) -> Iterator[Splice]:
        for writer, some in self._shares(rows):
            yield from writer.set_field(rows[some], name, value)

    def restore(self, earlier: Scene, rows: Ints) -> Iterator[Splice]:
        for writer, some in self._shares(rows, earlier):
            yield from writer.restore(earlier, rows[some])

    def insert(self, rows: Ints) -> Iterator[Splice]:
        for writer, some in self._shares(rows):
            yield from writer.insert(rows[some])

    def remove(self, rows: Ints) -> Iterator[Splice]:
        for writer, some in self._shares(rows):
            yield from writer.remove(rows[some])

    def _shares(self, rows: Ints, owner: Scene | None = None) -> Iterator[tuple[RowWriter, Bools]]:
        """Each writer that some of the rows need, and which those are. They are of `owner`, or else of this scene."""
        owner = owner or self._scene
        if reason := _refusal(owner, rows):
            raise InputError(reason)
        for form, writer in _WRITERS.items():
            if (some := owner.assembly.of_form(form)[rows]).any():
                yield writer(self._scene), some


def _refusal(scene: Scene, rows: Ints) -> str:
    sheets = (scene.assembly.copies[copy].sheet for copy in set(scene.assembly.copy_index[rows].tolist()))
    return next((read_only(sheet) for sheet in sheets if not sheet.is_editable), "")

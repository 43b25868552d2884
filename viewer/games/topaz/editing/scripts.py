"""Changes the numbers of a script's points, and nothing else of it."""

import re
from collections.abc import Iterator, Mapping

from viewer.files.edits import Splice
from viewer.files.errors import InputError
from viewer.files.lua.script import Script
from viewer.files.lua.writer import rewritten
from viewer.files.pasted import read_numbers
from viewer.games.topaz.formats.lua.forms import AXES, KIND_OF_FORM, Form, ScriptPoint
from viewer.games.topaz.formats.lua.runs import BOX_CORNERS
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.geometry.arrays import Floats
from viewer.geometry.numbers import trimmed

#: Where points are to go: each one's position and rotation byte.
Goals = Mapping[ScriptPoint, tuple[Floats, int]]

_SAME = 0.0005
_CLOSING = re.compile(r"(?:\s*\))+")


def moving(script: Script, goals: Goals) -> Iterator[Splice]:
    """A rotation changes only where one is written, and a cylinder has no y."""
    for point, (position, rotation) in goals.items():
        if KIND_OF_FORM[point.form] is SpawnKind.TARGET and not position.round(3).any():
            raise InputError(f"{point.form}(0, 0, 0) counts as no place")
        for cell, value in zip(point.cells, position.tolist(), strict=True):
            yield from rewritten(script, cell, value) if cell else ()
        for axis, far in enumerate(point.far):
            yield from rewritten(script, far, far.value + round(position[axis] - point.position[axis], 3))
        if point.rotation and rotation != int(point.rotation.value) % 256:
            yield from rewritten(script, point.rotation, rotation, decimals=0)
    for listed in dict.fromkeys(point.within for point in goals if point.form is Form.PATH and None in point.cells):
        assert listed is not None
        yield from _writing_out(script, listed.points, goals)


def _writing_out(script: Script, points: list[ScriptPoint], goals: Goals) -> Iterator[Splice]:
    """Gives a moved node the coordinates that it omits and no longer shares with the node before it."""
    before = [0.0] * 3
    for point in points:
        wanted = goals[point][0].tolist() if point in goals else point.position
        at = point.value.start + 1
        for axis, cell in enumerate(point.cells):
            if cell:
                at = closing.end() if (closing := _CLOSING.match(script.file.text, cell.stop)) else cell.stop
            elif point in goals and abs(wanted[axis] - before[axis]) >= _SAME:
                pair = f"{AXES[axis]} = {trimmed(wanted[axis])}"
                yield Splice(script.file.path, at, at, f", {pair}" if any(point.cells[:axis]) else f" {pair},")
            else:
                continue
            before[axis] = wanted[axis]


def reshaping(script: Script, box: ScriptPoint, corner: int, position: Floats) -> Iterator[Splice]:
    """Put one corner of a box, as it is seen from above, at a position. Its heights stay."""
    for axis, is_far in zip((0, 2), BOX_CORNERS[corner], strict=True):
        near, far = box.cells[axis], box.far[axis]
        assert near is not None
        if near.value <= far.value and (position[axis] < near.value if is_far else position[axis] > far.value):
            raise InputError("the box would be inside out, and such a box never fires")
        yield from rewritten(script, far if is_far else near, float(position[axis]))


def setting(script: Script, point: ScriptPoint, name: str, text: str) -> list[Splice]:
    """Write one of the point's `values_of`."""
    numbers = read_numbers(text)
    if name == "size":
        if len(numbers) != 3 or min(numbers) < 0:
            raise InputError("size is three lengths, along x, y and z, and none below 0")
        ends = zip(point.far, point.position, numbers, strict=True)
        return [splice for far, near, length in ends for splice in rewritten(script, far, near + length)]
    number = point.radius if name == "radius" else point.wait
    assert number is not None, "it is one of its values"
    if len(numbers) != 1 or numbers[0] < 0 or (name == "radius" and numbers[0] < _SAME):
        raise InputError("radius is one number above 0" if name == "radius" else "wait is one number of milliseconds")
    return rewritten(script, number, numbers[0], decimals=3 if name == "radius" else 0)

"""The .coordscope format, which docs/sharing.md describes. Each field here is a key of the file, for good."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.files.records import Within, stored
from viewer.files.toml_file import MAX_TOML_BYTES

SCENE_SUFFIX = ".coordscope"
SCENE_VERSION = 1

#: In the game's world frame.
Point = tuple[float, float, float]
_Length = Annotated[float, Within(1e-9, 1e15)]


@dataclass(frozen=True)
class SavedView:
    """What the main picture takes in. `size` is its width and height; `orbit` a 3D view's bearing and elevation."""

    centre: Point
    size: tuple[_Length, _Length]
    orbit: tuple[float, Annotated[float, Within(-90, 90)]] | None = None
    rulers: str = ""


@dataclass(frozen=True)
class SavedProbe:
    """One that is not upright has `axes` in place of a bearing: its right, forward and up, each as east, north, up."""

    position: Point
    bearing: float = 0.0
    axes: tuple[Point, Point, Point] | None = None


@dataclass(frozen=True)
class SavedRow:
    """A row by what it is. `file` is a bare name."""

    name: str
    file: str = ""
    line: int | None = None
    id: Annotated[int, Within(-(2**63), 2**63 - 1)] | None = None
    position: Point | None = None


@dataclass(frozen=True)
class SavedNote:
    text: str
    position: Point


@dataclass(frozen=True)
class SavedScene:
    """Paths are relative to the scene's own file, and with no `files` it is of the example. None is as a tab opens."""

    tab: str
    files: tuple[str, ...] = ()
    ground: str = ""
    hidden_layers: frozenset[str] | None = None
    side_view: bool = False
    tape: tuple[Point, Point] | None = None
    #: The code of the problem that is chosen.
    problem: str = ""
    view: SavedView | None = None
    probe: SavedProbe | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    #: What is selected where that is no row, such as a face.
    pick: Mapping[str, Any] | None = None
    selected: tuple[SavedRow, ...] = ()
    note: tuple[SavedNote, ...] = ()

    def write(self, path: Path) -> None:
        import tomlkit  # It is slow to import, and tomllib does the reading.

        table = {"scene": SCENE_VERSION} | stored(self, SavedScene, terse=True)
        try:
            data = tomlkit.dumps(table).encode()
        except UnicodeError:
            raise InputError("cannot be written: the name of one of its files is not valid text", path) from None
        if len(data) > MAX_TOML_BYTES:
            raise InputError(f"cannot be written: it would be over the limit of {MAX_TOML_BYTES >> 10} KiB", path)
        write_safely(path, data)

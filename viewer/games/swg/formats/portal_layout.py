"""A .pob file: the cells of a building, and the portals between them."""

from dataclasses import dataclass
from pathlib import Path

from viewer.files.errors import InputError
from viewer.games.swg.formats.forms import Fields, versioned
from viewer.games.swg.formats.iff import Block

# The largest building has a few hundred, and each cell names a file to read.
MAX_CELLS = 4096
_VERSION_WITH_PASSABLE_INVERTED = 2


@dataclass(frozen=True)
class Portal:
    """`neighbour` is the cell on the other side."""

    neighbour: int
    is_passable: bool


@dataclass(frozen=True)
class Cell:
    """`floor` is the name of its .flr file, or empty."""

    name: str
    floor: str
    portals: tuple[Portal, ...]


@dataclass(frozen=True)
class PortalLayout:
    """Cell 0 is the outside, and the others are rooms. `crc` is signed, as in an objvar; the oldest files have none."""

    version: int
    crc: int | None
    cells: tuple[Cell, ...]


def read_portal_layout(data: bytes, path: Path) -> PortalLayout:
    version, body = versioned(Block.top_form(data, path, "PRTO", "a building's layout"), 0, 4)
    counts = Fields(body.child("DATA"))
    _portal_count, cell_count = counts.integer(), counts.integer()
    if cell_count > MAX_CELLS:
        raise InputError(f"{cell_count:,} cells is over the limit of {MAX_CELLS:,} a building", path)
    cells = _listed(body.child("CELS"), "CELL", cell_count)
    crc = Fields(body.child("CRC ")).integer() if version else None
    return PortalLayout(version, crc, tuple(_cell(form, index, version) for index, form in enumerate(cells)))


def stored_crc(data: bytes) -> int | None:
    """The CRC of a layout, which is its last block, without parsing the rest."""
    return int.from_bytes(data[-4:], "little", signed=True) if data[-12:-8] == b"CRC " else None


def _listed(form: Block, name: str, count: int) -> list[Block]:
    found = [block for block in form.blocks() if block.name == name]
    if len(found) != count:
        raise form.corrupt(f"{form.name} holds {len(found):,} of {name}, where {count:,} are promised")
    return found


def _cell(form: Block, index: int, layout_version: int) -> Cell:
    version, body = versioned(form, 1, 5)
    fields = Fields(body.child("DATA"))
    portal_count, _unused = fields.integer(), fields.byte_flag()
    name = fields.text() if version >= 4 else f"old_{index}"
    _appearance = fields.text()
    floor = fields.text() if version >= 2 and fields.byte_flag() else ""
    return Cell(name, floor, tuple(_portal(each, layout_version) for each in _listed(body, "PRTL", portal_count)))


def _portal(form: Block, layout_version: int) -> Portal:
    version, body = versioned(form, 1, 5)
    fields = Fields(body)
    _is_disabled = version >= 5 and fields.byte_flag()
    is_passable = version < 2 or fields.byte_flag() != (layout_version == _VERSION_WITH_PASSABLE_INVERTED)
    _shape, _winding = fields.integer(), fields.byte_flag()
    return Portal(fields.integer(), is_passable)

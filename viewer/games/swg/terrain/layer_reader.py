"""From the layers in a file to the smaller tree of those that give heights, holes and materials."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NESTING
from viewer.games.swg.formats.forms import Fields, version_of
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.terrain import items
from viewer.games.swg.terrain.affectors import Affector
from viewer.games.swg.terrain.boundaries import Boundary
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.families import Families, UnknownItemError
from viewer.games.swg.terrain.filters import Filter, UnknownFilter
from viewer.games.swg.terrain.layers import Layer
from viewer.games.swg.terrain.water import WaterTable

MAX_ITEMS = 20_000


class _Item(NamedTuple):
    tag: str
    name: str
    body: Block


class LayerReader:
    """Reads layers, and meanwhile gathers their `water`, and why anything that is not the ground was `left_out`."""

    def __init__(self, families: Families) -> None:
        self._families, self._item_count = families, 0
        self.water: list[WaterTable] = []
        self.left_out: list[str] = []

    def read(self, forms: Iterable[Block]) -> list[Layer]:
        return self._layers(self._active(forms), depth=1, keep_holes=True)

    def _layers(self, found: Iterable[_Item], depth: int, keep_holes: bool) -> list[Layer]:
        layers = (self._layer(item, depth, keep_holes) for item in found if item.tag[0] == "L")
        return [layer for layer in layers if layer]

    def _layer(self, item: _Item, depth: int, keep_holes: bool) -> Layer | None:
        if depth > MAX_NESTING:
            raise InputError(f"layers are nested deeper than the limit of {MAX_NESTING}", item.body.path)
        if item.body.name not in ("0003", "0004"):
            raise _refusal(item, _describe(item, f"is of version {item.body.name!r}, which is not read"))
        found = list(self._active(block for block in item.body.blocks() if block.name not in ("IHDR", "ADTA")))
        # A hole that rests on our guess at a slope would take away ground that the game has.
        keep_holes = keep_holes and not any(inner.tag in ("FSLP", "FDIR", "FSHD") for inner in found)
        affectors, layers = self._affectors(found, keep_holes), self._layers(found, depth + 1, keep_holes)
        shapes_ground = any(each.shapes_ground for each in affectors) or any(each.shapes_ground for each in layers)
        left_out_before = len(self.left_out)
        boundaries = self._boundaries(found, shapes_ground)
        if not (affectors or layers):
            return None
        filters = self._filters(found, shapes_ground, Box.around(boundary.box for boundary in boundaries))
        if len(self.left_out) > left_out_before:
            return None
        flags, only_groups = Fields(item.body.child("ADTA")), all(inner.tag[0] == "L" for inner in found)
        invert_boundaries, invert_filters = (flags.flag() and not only_groups for _ in range(2))
        return Layer(boundaries, filters, affectors, layers, invert_boundaries, invert_filters)

    def _affectors(self, found: list[_Item], keep_holes: bool) -> list[Affector]:
        affectors = []
        for item in found:
            if item.tag[0] == "A" and item.tag not in items.DECORATIONS and (keep_holes or item.tag != "AEXC"):
                with self._reading(item, shapes_ground=item.tag not in items.PAINTS):
                    affectors.append(items.read_affector(item.tag, item.body, self._families))
        return affectors

    def _boundaries(self, found: list[_Item], shapes_ground: bool) -> list[Boundary]:
        boundaries = []
        for item in found:
            if item.tag[0] == "B":
                with self._reading(item, shapes_ground):
                    boundary, water = items.read_boundary(item.tag, item.body)
                    boundaries.append(boundary)
                    self.water += [water] if water else []
        return boundaries

    def _filters(self, found: list[_Item], shapes_ground: bool, box: Box) -> list[Filter]:
        filters = []
        for item in found:
            if item.tag[0] == "F":
                with self._reading(item, shapes_ground):
                    condition = items.read_filter(item.tag, item.body, self._families, box)
                    if shapes_ground and condition.approximates:
                        cause = f"makes heights depend on {condition.approximates}, so they are approximate"
                        condition = UnknownFilter(0, _describe(item, cause))
                    filters.append(condition)
        return filters

    def _active(self, forms: Iterable[Block]) -> Iterator[_Item]:
        for form in forms:
            self._item_count += 1
            if self._item_count > MAX_ITEMS:
                raise InputError(f"the layers are over the limit of {MAX_ITEMS:,} items", form.path)
            if not form.name.startswith(("LAYR", "B", "F", "A")):
                raise form.corrupt(f"{form.name!r} is not a layer, boundary, filter or affector")
            body = version_of(form)
            header = Fields(version_of(body.child("IHDR")).child("DATA"))
            if header.flag():
                yield _Item(form.name, header.text(), body)

    @contextmanager
    def _reading(self, item: _Item, shapes_ground: bool) -> Iterator[None]:
        try:
            yield
        except UnknownItemError as error:
            if shapes_ground:
                raise _refusal(item, _describe(item, str(error))) from error
            self.left_out.append(_describe(item, str(error)))


def _describe(item: _Item, cause: str) -> str:
    return f"the item {quoted(item.name)} ({item.tag.encode('unicode_escape').decode()}) {cause}"


def _refusal(item: _Item, cause: str) -> InputError:
    return InputError(f"the heights cannot be worked out: {cause}", item.body.path)

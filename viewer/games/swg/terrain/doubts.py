"""Where the terrain that we work out may not be the game's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.filters import UnknownFilter
from viewer.games.swg.terrain.layers import Layer


@dataclass(frozen=True)
class Doubt:
    """Inside a `box`, the heights may be wrong, or else only materials and water. `cause` is fit to show."""

    cause: str
    box: Box
    of_heights: bool
    missing_bitmap: Path | None = None


def doubts_in(layers: Iterable[Layer], within: Box) -> Iterator[Doubt]:
    for layer in layers:
        if layer.box.meets(within):
            box = layer.box.cut_to(within)
            for condition in layer.filters:
                if isinstance(condition, UnknownFilter):
                    yield Doubt(condition.cause, box, layer.shapes_ground, condition.bitmap)
            yield from doubts_in(layer.layers, box)

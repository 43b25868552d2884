"""Seas, lakes and lava: level surfaces, which may lie under the ground."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles
from viewer.games.swg.terrain.boundaries import Boundary
from viewer.games.swg.terrain.posts import Patch


@dataclass(frozen=True)
class WaterTable:
    """Water at a height, inside a shore or, with none, everywhere."""

    y: Single
    shore: Boundary | None = None
    is_lava: bool = False


def highest_water(tables: Iterable[WaterTable], patch: Patch, count: int) -> Singles:
    """The height at each of `count` posts: NaN where there is no water, and for those not in the patch."""
    y = np.full(count, np.nan, np.float32)
    for table in tables:
        if table.shore is None:
            index = patch.index
        elif table.shore.box.meets(patch.box):
            near = patch.only(patch.inside(table.shore.box))
            index = near.index[table.shore.share(near) > 0]
        else:
            continue
        y[index] = np.fmax(y[index], table.y)
    return y

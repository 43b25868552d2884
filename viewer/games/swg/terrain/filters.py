"""The conditions under which a layer applies."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np

from viewer.games.swg.terrain.bitmaps import Bitmap
from viewer.games.swg.terrain.blending import Band, Single, Singles
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.fractals import Fractal
from viewer.games.swg.terrain.posts import Patch, Posts


@dataclass(frozen=True)
class Filter(ABC):
    curve: int
    #: For a filter that the engine answers from the neighbouring posts, what it asks. Our answer is only near.
    approximates: ClassVar[str] = ""

    @abstractmethod
    def share(self, posts: Posts, patch: Patch) -> Singles:
        """How well each post passes, from 0 to 1, before the curve."""


@dataclass(frozen=True)
class HeightFilter(Filter):
    band: Band

    def share(self, posts: Posts, patch: Patch) -> Singles:
        return self.band.share(posts.y[patch.index])


@dataclass(frozen=True)
class FractalFilter(Filter):
    band: Band
    fractal: Fractal
    scale: Single

    def share(self, posts: Posts, patch: Patch) -> Singles:
        return self.band.share(self.scale * self.fractal.at(patch.x, patch.z))


@dataclass(frozen=True)
class BitmapFilter(Filter):
    band: Band
    bitmap: Bitmap
    box: Box
    lift: Single

    def share(self, posts: Posts, patch: Patch) -> Singles:
        grey = self.bitmap.grey(patch.x, patch.z, self.box) + self.lift
        grey = np.where(grey >= 1, 0.99999, np.maximum(grey, 0))
        return self.band.share(grey) * grey


@dataclass(frozen=True)
class SlopeFilter(Filter):
    """Its band is of the cosine of the slope."""

    band: Band
    approximates = "slope"

    def share(self, posts: Posts, patch: Patch) -> Singles:
        assert posts.steepness is not None
        return self.band.share(np.reciprocal(np.sqrt(1 + posts.steepness(posts.y, patch.index))))


@dataclass(frozen=True)
class MaterialFilter(Filter):
    material: int
    approximates = "material"

    def share(self, posts: Posts, patch: Patch) -> Singles:
        return np.asarray(posts.material[patch.index] == self.material, np.float32)


class AspectFilter(Filter):
    """Asks which way a slope faces. Nothing passes, which costs only a few patches of material."""

    approximates = "aspect"

    def share(self, posts: Posts, patch: Patch) -> Singles:
        return np.zeros_like(patch.x)


@dataclass(frozen=True)
class UnknownFilter(Filter):
    """One that cannot be worked out. Everything passes, as it does in the engine when a `bitmap` is missing."""

    cause: str
    bitmap: Path | None = None

    def share(self, posts: Posts, patch: Patch) -> Singles:
        return np.ones_like(patch.x)

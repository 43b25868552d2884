"""The shapes that say where a layer applies."""

from abc import ABC, abstractmethod
from math import cos, sin

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles
from viewer.games.swg.terrain.box import Box
from viewer.games.swg.terrain.polyline import Polyline
from viewer.games.swg.terrain.posts import Patch


class Boundary(ABC):
    """A shape within a `box`, whose edge fades by a `curve`."""

    box: Box
    curve: int

    @abstractmethod
    def share(self, patch: Patch) -> Singles:
        """From 0 outside the shape to 1 well inside it, before the curve."""


class Circle(Boundary):
    def __init__(self, x: Single, z: Single, radius: Single, curve: int, feather: Single) -> None:
        self.x, self.z, self.radius, self.curve, self.feather = x, z, radius, curve, feather
        self.box = Box(float(x), float(z), float(x), float(z)).grown(abs(float(radius)))

    def share(self, patch: Patch) -> Singles:
        # It fades by the square of the distance, unlike the other shapes.
        square = np.square(patch.x - self.x) + np.square(patch.z - self.z)
        outer, inner = np.square(self.radius), np.square(self.radius * (1 - self.feather))
        return np.where(square <= inner, 1, np.maximum(1 - (square - inner) / (outer - inner), 0))


class Rectangle(Boundary):
    def __init__(self, corners: Singles, curve: int, feather: Single) -> None:
        self.box, self.curve = Box.of_points(corners), curve
        self._edge = 0.5 * np.abs(corners[1] - corners[0]).min() * feather

    def share(self, patch: Patch) -> Singles:
        return self.share_at(patch.x, patch.z)

    def share_at(self, x: Singles, z: Singles) -> Singles:
        west, south, east, north = self.box
        depth = np.minimum(np.minimum(x - west, east - x), np.minimum(z - south, north - z))
        return np.asarray((depth / self._edge).clip(0, 1) if self._edge else depth >= 0, np.float32)


class PlacedRectangle(Boundary):
    """A rectangle in the frame of a building."""

    def __init__(self, rectangle: Rectangle, x: Single, z: Single, yaw_rad: float) -> None:
        self._rectangle, self._x, self._z = rectangle, x, z
        self._cos, self._sin = cos(yaw_rad), sin(yaw_rad)
        self.curve = rectangle.curve
        self.box = Box(float(x), float(z), float(x), float(z)).grown(2**0.5 * max(map(abs, rectangle.box)))

    def share(self, patch: Patch) -> Singles:
        dx, dz = patch.x - self._x, patch.z - self._z
        return self._rectangle.share_at(dx * self._cos - dz * self._sin, dx * self._sin + dz * self._cos)


class Polygon(Boundary):
    def __init__(self, vertices: Singles, curve: int, feather_m: Single) -> None:
        self.box, self.curve = Box.of_points(vertices), curve
        self._outline = Polyline(np.concatenate([vertices[-1:], vertices]), feather_m)

    def share(self, patch: Patch) -> Singles:
        inside = self._outline.encloses(patch)
        share, places = inside.astype(np.float32), inside.nonzero()[0]
        if self._outline.reach and len(places):
            edge = self._outline.nearest(patch.only(places))
            share[places[edge.places]] = edge.distance / self._outline.reach
        return share


class Strip(Boundary):
    """All that is within a distance of a line, on each side."""

    def __init__(self, vertices: Singles, curve: int, feather: Single, reach: Single) -> None:
        self._line, self._core = Polyline(vertices, reach), reach * (1 - feather)
        self.box, self.curve = self._line.box, curve

    def share(self, patch: Patch) -> Singles:
        near = self._line.nearest(patch)
        share = np.zeros_like(patch.x)
        share[near.places] = fade(near.distance, self._core, self._line.reach)
        return share


def fade(distance: Singles, core: Single, reach: Single) -> Singles:
    """1 within `core`, falling to 0 at `reach`."""
    return np.where(distance < core, 1, 1 - (distance - core) / (reach - core))

"""What a layer does to the posts that it applies to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

import numpy as np

from viewer.games.swg.terrain.blending import Single, Singles, mix
from viewer.games.swg.terrain.box import EVERYWHERE, Box
from viewer.games.swg.terrain.fractals import Fractal
from viewer.games.swg.terrain.posts import Patch, Posts


class Operation(IntEnum):
    REPLACE = 0
    ADD = 1
    SUBTRACT = 2
    MULTIPLY = 3


class Affector(ABC):
    #: Whether it changes the ground itself, and not only what covers it.
    shapes_ground: ClassVar[bool] = True

    @property
    def box(self) -> Box:
        return EVERYWHERE

    @abstractmethod
    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        """Change the posts of a patch, each by an amount above 0 and up to 1."""


@dataclass(frozen=True)
class ConstantHeight(Affector):
    operation: int
    height: Single

    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        y = posts.y[patch.index]
        if self.operation == Operation.REPLACE:
            # Not `mix`: this way a full amount gives the height exactly, which height filters then compare with.
            posts.y[patch.index] = amount * self.height + (1 - amount) * y
        else:
            posts.y[patch.index] = _combined(self.operation, y, np.asarray(self.height), amount)


@dataclass(frozen=True)
class FractalHeight(Affector):
    fractal: Fractal
    operation: int
    scale: Single

    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        value = self.scale * self.fractal.at(patch.x, patch.z)
        posts.y[patch.index] = _combined(self.operation, posts.y[patch.index], value, amount)


def _combined(operation: int, y: Singles, value: Singles, amount: Singles) -> Singles:
    match operation:
        case Operation.ADD:
            return y + amount * value
        case Operation.SUBTRACT:
            return y - amount * value
        case Operation.MULTIPLY:
            return mix(y, y * value, amount)
    return mix(y, value, amount)


@dataclass(frozen=True)
class Terraces(Affector):
    """Steps of a height, of which the lower share `flat` is made level."""

    flat: Single
    step: Single

    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        if self.step <= 0:
            return
        y = posts.y[patch.index]
        rest = np.fmod(y, self.step)
        bottom: Singles = y - np.where(y < 0, rest + self.step, rest)
        top, knee = bottom + self.step, bottom + self.step * self.flat
        climbed = np.asarray((y - knee) / (top - knee), np.float32)
        posts.y[patch.index] = mix(y, np.where(y <= knee, bottom, mix(bottom, top, climbed)), amount)


class Hole(Affector):
    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        posts.hole[patch.index] = True


@dataclass(frozen=True)
class Paint(Affector):
    """Lays a material where the amount reaches a threshold: over any other, or only over the one named."""

    material: int
    threshold: Single
    only_over: int | None = None
    shapes_ground = False

    def apply(self, posts: Posts, patch: Patch, amount: Singles) -> None:
        index = patch.index[amount >= self.threshold]
        if self.only_over is not None:
            index = index[posts.material[index] == self.only_over]
        posts.material[index] = self.material

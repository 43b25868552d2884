"""A model's materials as pixels."""

from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from viewer.games.fuel.mesh import Material
from viewer.games.fuel.rendering import Argb, Palette
from viewer.ui.theme import Theme, mixed

_LARGEST_PX = 512


def back_colour(theme: Theme) -> str:
    return theme.category(2)


class Textures:
    """`images` has an entry for each material: None where it has no picture that Qt can read."""

    def __init__(self, materials: tuple[Material, ...], theme: Theme) -> None:
        decoded = cache(_decoded)
        self.images = [decoded(material.picture) for material in materials]
        texels = [
            _plain(material, theme) if image is None else _texels(image)
            for material, image in zip(materials, self.images, strict=True)
        ]
        self.palette = Palette(texels, QColor(back_colour(theme)).rgb())


def _decoded(picture: bytes) -> QImage | None:
    image = QImage.fromData(picture)
    if image.isNull():
        return None
    if max(image.width(), image.height()) > _LARGEST_PX:
        image = image.scaled(_LARGEST_PX, _LARGEST_PX, mode=Qt.TransformationMode.SmoothTransformation)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def _texels(image: QImage) -> Argb:
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()).copy()


def _plain(material: Material, theme: Theme) -> Argb:
    """Greyed a little, so that a black or a white model still shows its shape."""
    colour = QColor.fromRgbF(*(min(max(part, 0), 1) for part in material.colour)).name()
    return np.array([[QColor(mixed(colour, theme.dim, 0.15)).rgb()]], np.uint32)

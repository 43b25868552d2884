"""A model's materials as pixels."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage

from viewer.games.fuel.mesh import Material
from viewer.games.fuel.rendering import Argb, TexelAtlas
from viewer.ui.widgets.theme import Theme, mixed

_LARGEST_PX = 512


def back_colour(theme: Theme) -> str:
    return theme.category(2)


class Textures:
    """A model's pictures and their atlas. `images` has one for each material: None if Qt can read none."""

    def __init__(self, materials: tuple[Material, ...], theme: Theme) -> None:
        images = {picture: _decoded(picture) for picture in {material.picture for material in materials}}
        self.images = [images[material.picture] for material in materials]
        textures = {picture: _texels(image) for picture, image in images.items() if image is not None}
        texels = [textures.get(material.picture, _plain(material, theme)) for material in materials]
        self.atlas = TexelAtlas(texels, QColor(back_colour(theme)).rgb())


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

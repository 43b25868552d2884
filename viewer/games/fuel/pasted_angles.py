"""Euler angles as the engines print them and as their scripts write them."""

import re
from dataclasses import dataclass, replace

import numpy as np

from viewer.files.errors import InputError
from viewer.files.pasted import labelled_words, read_fields
from viewer.games.fuel.frames import CONVENTIONS
from viewer.geometry.conventions import Convention
from viewer.geometry.euler import EulerFields

_WITH_ANGLES = "|".join(name for name, convention in CONVENTIONS.items() if convention.euler)
_BY_NAME = re.compile(rf"({_WITH_ANGLES})\s+(?:euler|rotation|angles)\b:?(.*)", re.IGNORECASE)
_BLENDER = re.compile(r"<?(?:mathutils\.)?Euler\s*\(+([^()]*)\)(?:,\s*(?:order=)?'([XYZ]{3})')?\s*[)>]?")
_UNREAL_PYTHON = re.compile(r"unreal\.Rotator\s*(\(.*\))")
# Each in its convention's own fields, in degrees.
_FORMS = {
    "unreal": re.compile(r"(?:FRotator\s*|(?:Relative)?Rotation=)(\(.*\))"),
    "unity": re.compile(r"(?:Quaternion\.Euler\s*|(?:[\w.]*\.)?(?:e|localE)ulerAngles\s*=\s*)(.*)"),
    "godot": re.compile(r"(?:[\w.]*\.)?rotation_degrees\s*=\s*(.*)"),
    "source": re.compile(r"(?:setang(?:_exact)?\s|QAngle\s*|\"angles\"\s)(.*)"),
}


@dataclass(frozen=True)
class PastedAngles:
    """Degrees, in the order of a convention's own fields."""

    convention: Convention
    degrees: list[float]

    def __post_init__(self) -> None:
        if len(self.degrees) != 3:
            names = ", ".join(self.fields.names)
            raise InputError(f"{self.convention.label}'s angles are {names}, and this has {len(self.degrees)} numbers")

    @property
    def fields(self) -> EulerFields:
        assert self.convention.euler_fields is not None
        return self.convention.euler_fields


def pasted_angles(text: str) -> PastedAngles | None:
    """The angles that a text gives, or None if it is in no engine's form."""
    text = text.removesuffix(";")
    if match := _BY_NAME.fullmatch(text):
        return _read(match[1].lower(), match[2])
    if match := _BLENDER.fullmatch(text):
        order = (match[2] or "xyz").lower()
        if len(set(order)) < 3:
            raise InputError(f"{match[2]} is no Euler order")
        radians = read_fields(match[1], "xyz", "radians")
        return PastedAngles(replace(CONVENTIONS["blender"], euler=order), np.degrees(radians).tolist())
    if match := _UNREAL_PYTHON.fullmatch(text):
        roll_first = read_fields(match[1], ("roll", "pitch", "yaw"), "degrees")
        return PastedAngles(CONVENTIONS["unreal"], roll_first[1:] + roll_first[:1])
    for name, form in _FORMS.items():
        if match := form.fullmatch(text):
            return _read(name, match[1])
    return _read("unreal", text) if labelled_words(text).keys() in ({"pitch", "yaw", "roll"}, set("pyr")) else None


def _read(name: str, text: str) -> PastedAngles:
    fields = CONVENTIONS[name].euler_fields
    assert fields is not None
    return PastedAngles(CONVENTIONS[name], read_fields(text, fields.names, "degrees"))

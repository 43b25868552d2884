"""The conventions that a model can pass through, and their frames."""

from dataclasses import replace
from typing import Any

from viewer.files.bundled import resource
from viewer.files.errors import InputError, quoted
from viewer.files.pasted import read_keys, read_number, tidy
from viewer.games.coordinates import Coordinates
from viewer.geometry.conventions import AXES, UNIT_NAMES, Convention, conventions_in
from viewer.geometry.frames import Frame
from viewer.geometry.numbers import exact
from viewer.geometry.pipelines import pipelines_in

CONVENTIONS = conventions_in(resource("conventions.toml").read_text(encoding="utf-8"))
PIPELINES = pipelines_in(resource("pipelines.toml").read_text(encoding="utf-8"), CONVENTIONS)
BLENDER, FUEL = CONVENTIONS["blender"].frame(), CONVENTIONS["fuel"].frame()
CUSTOM = replace(CONVENTIONS["blender"], name="custom", label="Custom", front=None, quaternion="xyzw")

_KEYS = ("right", "up", "forward", "unit", "winding", "uv", "front", "quaternion", "euler")
_EXAMPLE = "custom:right=+x,up=+y,forward=+z,unit=0.01,winding=cw,uv=top-left"


def convention_named(text: str) -> Convention:
    """A name from the table, or a name and what differs from it: `blender:uv=top-left`, `custom:right=+x,...`."""
    name, _, differences = (part.strip() for part in tidy(text).lower().partition(":"))
    base = CUSTOM if name == CUSTOM.name and differences else CONVENTIONS.get(name)
    if base is None:
        names = ", ".join(CONVENTIONS)
        raise InputError(f"there is no convention {quoted(text)}; give one of {names}, or your own as {_EXAMPLE}")
    if not differences:
        return base
    given: dict[str, Any] = {}
    for key, value in read_keys(differences, _KEYS).items():
        given[key] = _metres(value) if key == "unit" else f"+{value}" if f"+{value}" in AXES else value
    if given.keys() & {"right", "up", "forward"}:
        given.setdefault("front", None)
    return replace(base, name=text, label=CUSTOM.label, **given)


def spelling(convention: Convention) -> str:
    """The text that `convention_named` reads as this convention."""
    if convention.name in CONVENTIONS:
        return convention.name
    values = {key: getattr(convention, key) for key in _KEYS} | {"unit": exact(convention.metres)}
    return "custom:" + ",".join(f"{key}={value}" for key, value in values.items() if value is not None)


def with_axis(convention: Convention, role: str, axis: str) -> Convention:
    """The convention with another right, up or forward. A role that had that letter takes the axis set free."""
    axes: dict[str, Any] = {key: getattr(convention, key) for key in ("right", "up", "forward")}
    axes |= {key: axes[role] for key, old in axes.items() if old[1] == axis[1]} | {role: axis}
    return replace(convention, **axes)


def _metres(text: str) -> float:
    return next((metres for metres, name in UNIT_NAMES.items() if name == text), None) or read_number(text)


def _spelt_frame(name: str) -> Frame | None:
    base, colon, _ = name.partition(":")
    # A dot before the colon makes it another game's frame.
    if "." in base or not (colon or name == CUSTOM.name):
        return None
    return convention_named(name.removesuffix(".front")).frame(keep_front=name.endswith(".front"))


COORDINATES = Coordinates(
    "fuel",
    "FUEL",
    (
        *(convention.frame() for convention in CONVENTIONS.values()),
        *(convention.frame(keep_front=True) for convention in CONVENTIONS.values() if convention.front),
    ),
    FUEL.name,
    spelt_frame=_spelt_frame,
    rotation_form="xyzw",
    conventions=tuple(CONVENTIONS.values()),
    pipelines=tuple(PIPELINES.values()),
)

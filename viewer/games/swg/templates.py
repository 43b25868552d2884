"""What a template's path says about its object."""

import re
from enum import IntEnum

# Stands at the corner of tiles that would otherwise be empty, since a table needs one row.
PLACEHOLDER = "thm_kash_rodian_bannerpole_s01"
# A template is found by its CRC, which ignores case, the kind of slash, and slashes and dots at the start.
_TEMPLATE_PATH = re.compile(r"[./\\]*object[/\\]\S+\.iff", re.IGNORECASE)
_SHARED = re.compile(r"(?<=[/\\])shared_(?=[^/\\]*$)", re.IGNORECASE)


class ObjectKind(IntEnum):
    """What sort of thing a row is, in order of how much each matters on a crowded map."""

    PLACEHOLDER = 0
    SCENERY = 1
    STRUCTURE = 2
    ROUTE_POINT = 3
    OBJECT = 4
    CELL = 5
    SPAWNER = 6
    TERMINAL = 7
    BUILDING = 8


def is_cell(template: str) -> bool:
    return template.startswith("object/cell/")


def is_inventory(template: str) -> bool:
    """An inventory lists its contents and gives them no place of their own."""
    return template.startswith("object/tangible/inventory/")


def kind_of(template: str) -> ObjectKind:
    """The kind that a path suggests. Only cells make a `BUILDING`: rocks and fences have building templates too."""
    if is_cell(template):
        return ObjectKind.CELL
    if template.startswith(("object/building/", "object/installation/")):
        return ObjectKind.STRUCTURE
    if "/terminal" in template:
        return ObjectKind.TERMINAL
    if "/patrol_waypoint" in template:
        return ObjectKind.ROUTE_POINT
    # A spawn table names a creature, not a path.
    if "spawn" in template or template.startswith("object/mobile/") or not template.startswith(("object/", "crc ")):
        return ObjectKind.SPAWNER
    return ObjectKind.SCENERY if template.startswith(("object/static/", "object/soundobject/")) else ObjectKind.OBJECT


def short_name(template: str) -> str:
    return template.rpartition("/")[2].removesuffix(".iff").removeprefix("shared_") or "(no template)"


def shared_template(template: str) -> str:
    """The client's template that normally goes with a server's."""
    folder, slash, name = template.rpartition("/")
    return template if name.startswith("shared_") else f"{folder}{slash}shared_{name}"


def server_template(text: str) -> str | None:
    """The server's template that a cell means, if it means one."""
    path = _SHARED.sub("", text.strip())
    return path if _TEMPLATE_PATH.fullmatch(path) else None

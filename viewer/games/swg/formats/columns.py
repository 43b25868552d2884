"""The names that each kind of table gives to the same things, in lower case."""

from collections.abc import Container

POSITION = ("px", "py", "pz")
QUATERNION = ("qw", "qx", "qy", "qz")
TEMPLATE = "server_template_crc"
#: A spawn table has these and a yaw, and a space or interior buildout a position, an up and a forward vector.
LOCATION = ("loc_x", "loc_y", "loc_z")
YAW = "yaw"
POINT, UP, FORWARD = (tuple(f"flt{vector}{axis}" for axis in "xyz") for vector in "pjk")
POSE_COLUMNS = frozenset({*POSITION, *QUATERNION, *LOCATION, YAW, *POINT, *UP, *FORWARD})
LINK_COLUMNS = frozenset({"objid", "container", "cell_index"})

_COMMON = {
    "template": (TEMPLATE, "shared_template_crc", "spawns", "object", "strobject", "strtemplate"),
    "room": ("room", "strcellname"),
    "scripts": ("scripts", "script", "strscripts"),
    "objvars": ("objvars", "strobjvars"),
}


def common_columns(names: Container[str]) -> dict[str, str]:
    """The column that holds a table's template, room, scripts and objvars, for those that it has."""
    found = {field: next((name for name in choices if name in names), "") for field, choices in _COMMON.items()}
    return {field: name for field, name in found.items() if name}

"""What a file's name and place in a checkout say about it."""

from functools import lru_cache
from os.path import abspath
from pathlib import Path

from viewer.games.topaz.formats.sql.tables import TABLES

ZONE_SCRIPT = "Zone.lua"
_ENTITY_FOLDERS = ("npcs", "mobs", "bcnms", "instances")


def is_sql(path: Path) -> bool:
    return path.suffix.lower() == ".sql"


def is_named_dump(path: Path) -> bool:
    return is_sql(path) and path.stem.lower() in TABLES


def data_root(path: Path) -> Path | None:
    """The checkout, or the module, in whose data/zones a zone's file lies."""
    parts = path.resolve().parts
    return Path(*parts[:-4]) if parts[-4:-2] == ("data", "zones") else None


def is_in_module(path: Path) -> bool:
    """Whether a file is a module's, which is laid over the checkout's and holds only what differs."""
    return (root := data_root(path)) is not None and "modules" in root.parts[-4:-1]


def zone_scripts_over(path: Path) -> Path | None:
    """The scripts/zones that a path is, or lies in."""
    parts = Path(abspath(path)).parts  # noqa: PTH100 - `resolve` asks the disk, and there are thousands
    ends = (end for end in range(len(parts), 1, -1) if parts[end - 2 : end] == ("scripts", "zones"))
    return Path(*parts[:end]) if (end := next(ends, 0)) else None


def script_home(script: Path) -> Path:
    """The folder of a script's zone."""
    return _home_of(Path(abspath(script.parent)))  # noqa: PTH100


@lru_cache(8)
def _home_of(folder: Path) -> Path:
    if (zones := zone_scripts_over(folder)) and zones != folder:
        return zones / folder.parts[len(zones.parts)]
    return folder.parent if folder.name in _ENTITY_FOLDERS else folder

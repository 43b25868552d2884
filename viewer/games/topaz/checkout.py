"""Where a checkout keeps its tables, its zones and their names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from viewer.files.store import Store
from viewer.games.topaz.formats.naming import is_named_dump, is_sql, zone_scripts_over
from viewer.games.topaz.formats.sql.tables import ZONE_SETTINGS

ZONE_FILES = ("mobs.yaml", "npcs.yaml", "zone.yaml", "regions.yaml")
_NAME_FILES = (f"sql/{ZONE_SETTINGS}.sql", "data/enums/zone.yaml")
_ZONE_CONSTANTS = ("enum/zone.lua", "globals/zone.lua")


def files_under(folder: Path, store: Store) -> list[Path]:
    """The tables and zone files of a checkout, its sql or data folder, a folder of zones, or one zone."""
    dumps, in_zones = dumps_under(folder, store), list(zone_files_under(folder, store))
    named = [path for path in dumps if is_named_dump(path)]
    # A checkout has over a hundred other tables, so dumps of other names are tried only if nothing else places rows.
    is_enough = in_zones or not all(map(is_names, named))
    return [*(named if is_enough else dumps), *in_zones]


def has_tables(folder: Path, store: Store) -> bool:
    return any(dumps_under(folder, store)) or any(zone_files_under(folder, store))


def dumps_under(folder: Path, store: Store) -> list[Path]:
    return [path for parent in (folder, folder / "sql") for path in children(parent, store) if is_sql(path)]


def zone_files_under(folder: Path, store: Store) -> Iterator[Path]:
    yield from zone_files(folder, store)
    for parent in (folder, folder / "zones", folder / "data" / "zones"):
        for zone in children(parent, store):
            yield from zone_files(zone, store) if zone.name != "enums" else ()


def zone_files(folder: Path, store: Store) -> list[Path]:
    """A zone that may not be looked into stands for its files, so that it is reported and not passed over."""
    try:
        found = {path.name: path for path in store.children(folder)}
    except OSError as error:
        return [folder] if isinstance(error, PermissionError) and folder.parent.name == "zones" else []
    return [found[name] for name in ZONE_FILES if name in found]


def companions(path: Path, store: Store) -> list[Path]:
    """The zone names of the checkout that a path lies in, and the regions that a mobs.yaml refers to."""
    roots = roots_over(path, store)
    folder = roots[0]
    beside = [folder / f"{ZONE_SETTINGS}.sql", *([folder / "regions.yaml"] if path.name == "mobs.yaml" else [])]
    names = _existing([*beside, *(root / name for root in roots for name in _NAME_FILES)], store)
    # Scripts name zones by constants, which are not always spelt as the tables have them.
    scripts = (zones.parent,) if (zones := zone_scripts_over(path)) else (path / "scripts", path)
    return [*names, *_existing((folder / name for folder in scripts for name in _ZONE_CONSTANTS), store)[:1]]


def roots_over(path: Path, store: Store) -> list[Path]:
    """The folders that may be the checkout that a path lies in, nearest first."""
    folder = path.resolve() if store.is_dir(path) else path.resolve().parent
    scripts = zone_scripts_over(folder)
    return list(dict.fromkeys([folder, *folder.parents[:3], *(scripts.parents[1:2] if scripts else ())]))


def is_names(path: Path) -> bool:
    return path.name.lower() == f"{ZONE_SETTINGS}.sql"


def children(folder: Path, store: Store) -> list[Path]:
    """Those that are not hidden. A folder that is absent, or may not be listed, has none."""
    try:
        return [path for path in store.children(folder) if not path.name.startswith(".")]
    except OSError:
        return []


def _existing(paths: Iterable[Path], store: Store) -> list[Path]:
    found = []
    for path in dict.fromkeys(paths):
        with suppress(OSError):
            found += [path] * store.is_file(path)
    return found

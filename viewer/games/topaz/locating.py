"""Finds the files of a checkout or a folder, and those that go with a single file."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from viewer.games.locating import Locator
from viewer.games.topaz.formats.naming import is_named_dump, is_sql
from viewer.games.topaz.formats.sql.tables import TABLES, ZONE_SETTINGS

_ZONE_FILES = ("mobs.yaml", "npcs.yaml", "zone.yaml", "regions.yaml")
_NAME_FILES = (f"sql/{ZONE_SETTINGS}.sql", "data/enums/zone.yaml")


class TopazLocator(Locator):
    """A checkout, or any folder in it that holds tables or zones, is one document."""

    def claims(self, path: Path) -> bool:
        return bool(files_under(path)) if path.is_dir() else super().claims(path)

    def combine(self, open_paths: Sequence[Path], path: Path) -> list[Path]:
        """What is open next: files of one folder open together, and zone names join anything."""
        kept = [other for other in open_paths if other.resolve() != path.resolve()]
        if _is_names(path):
            return [*(other for other in kept if not _is_names(other)), path]
        if len(kept) == 1 and _is_names(kept[0]):
            return [*kept, path]
        joins = all(_is_table(other) and (other.parent == path.parent or _is_names(other)) for other in (*kept, path))
        return [*kept, path] if joins else [path]


def files_under(folder: Path) -> list[Path]:
    """The tables and zone files of a checkout, its sql or data folder, a folder of zones, or one zone."""
    dumps = [path for parent in (folder, folder / "sql") for path in _children(parent) if is_sql(path)]
    named = [path for path in dumps if is_named_dump(path)]
    parents = (folder, folder / "zones", folder / "data" / "zones")
    zone_folders = [folder, *(child for parent in parents for child in _children(parent) if child.name != "enums")]
    zone_files = _existing(zone / name for zone in zone_folders for name in _ZONE_FILES)
    # A zone that may not be looked into stands for its files, so that it is reported and not passed over.
    zone_files += [zone for zone in zone_folders if zone.parent.name == "zones" and is_closed(zone)]
    # A checkout has over a hundred other tables, so dumps of other names are tried only if nothing else places rows.
    is_enough = zone_files or any(path.stem.lower() != ZONE_SETTINGS for path in named)
    return [*(named if is_enough else dumps), *zone_files]


def companions(path: Path) -> list[Path]:
    """The zone names of the checkout that a path lies in, and the regions that a mobs.yaml refers to."""
    roots = roots_over(path)
    folder = roots[0]
    beside = [folder / f"{ZONE_SETTINGS}.sql", *([folder / "regions.yaml"] if path.name == "mobs.yaml" else [])]
    return _existing([*beside, *(root / name for root in roots for name in _NAME_FILES)])


def roots_over(path: Path) -> list[Path]:
    """The folders that may be the checkout that a path lies in, nearest first."""
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    return [folder, *folder.parents[:3]]


def is_closed(folder: Path) -> bool:
    return not os.access(folder, os.X_OK) and folder.is_dir()


def _is_names(path: Path) -> bool:
    return path.name.lower() == f"{ZONE_SETTINGS}.sql"


def _is_table(path: Path) -> bool:
    """Whether a file has one of the usual names. Under another it may be a second copy of the same rows."""
    return path.stem.lower() in TABLES or path.name in _ZONE_FILES


def _children(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if not path.name.startswith("."))


def _existing(paths: Iterable[Path]) -> list[Path]:
    return [path for path in dict.fromkeys(paths) if os.access(path, os.F_OK) and path.is_file()]

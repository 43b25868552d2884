"""Finds the scripts that may place something, among the thousands of a checkout."""

import re
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from viewer.files.lua.signs import ScriptSigns, is_script
from viewer.files.lua.syntax import MAX_SCRIPT_CHARACTERS
from viewer.files.progress import Progress
from viewer.files.store import Store
from viewer.games.topaz.checkout import children, has_tables
from viewer.games.topaz.formats.naming import ZONE_SCRIPT, zone_scripts_over
from viewer.games.topaz.zones import Zones, plain_name

SIGNS = ScriptSigns(
    "scripts/zones",
    r":(?:setPos|setSpawn|pathTo|pathThrough|register(?:Region|\w*TriggerArea))\b|\b(?:xi|tpz|dsp)\.(?:zone|path)\b"
    r"|\b(?:zoneObject|pathNodes|spawnPoints|onMobSpawn|onZoneIn)\b",
)
# Every form has one of these: a call, a keyed point, three numbers that open a table, or UTF-16's zero bytes.
_WORDS = (b"setPos", b"setSpawn", b"pathTo", b"TriggerArea(", b"registerRegion", b"\0")
_KEYED = re.compile(rb"z(?<!\wz)\s*+=(?!=)")
_TRIPLE = re.compile(rb"\{(?:(?:\s|--.*)*+-?\s*+[\d.][\w.]*+\s*+[,}]){3}")
_LIST_NAMES = (b"path", b"patrol", b"route", b"pos", b"loc", b"points", b"coord")
_TELEPORT = re.compile(rb"setPos\s*\((?:[^,()]*,){4}\s*(?:\w+\.zone\.)?(\w+)")
_TELEPORTS_HOLD_SECONDS = 60


def zone_scripts(folder: Path, store: Store) -> Path | None:
    """The scripts/zones of a checkout or of its scripts folder; the folder itself if it is, or lies in, that."""
    if zone_scripts_over(folder):
        return folder
    below = (folder / "scripts" / "zones", folder / "zones")
    return next((each for each in below if store.is_dir(each) and zone_scripts_over(each)), None)


def scripts_under(folder: Path, store: Store, progress: Progress) -> list[Path]:
    """Beside tables, only scripts/zones and the folder's own files are looked at."""
    top = zone_scripts(folder, store)
    own = filter(is_script, children(folder, store))
    found = own if top is None and has_tables(folder, store) else _all_under(top or folder, store, progress)
    return [path for path in found if path.name == ZONE_SCRIPT or _may_place(_content(path, store))]


def scripts_of_zone(name: str, zones: Zones, folder: Path, store: Store, progress: Progress) -> list[Path]:
    """Those in a zone's folder of scripts/zones, and those of other zones that teleport to it."""
    homes = (home for home in children(folder, store) if plain_name(home.name) == plain_name(name))
    own = [path for home in homes for path in scripts_under(home, store, progress)]
    teleports = _teleports(folder, store, int(time.monotonic() // _TELEPORTS_HOLD_SECONDS))
    leading_here = (path for target, path in teleports if zones.number(target) == zones.named(name))
    return [*own, *filter(store.is_file, leading_here)]


@lru_cache(1)
def _teleports(folder: Path, store: Store, _period: int) -> list[tuple[int | str, Path]]:
    """Each zone that a script names in a setPos. It is kept for a while, since a search opens every zone in turn."""
    paths = _all_under(folder, store, Progress())
    found = ((word, path) for path in paths for word in _TELEPORT.findall(_content(path, store) or b""))
    return [(int(word[:9]) if word.isdigit() else word.decode(), path) for word, path in found]


def _all_under(top: Path, store: Store, progress: Progress) -> Iterator[Path]:
    for folder, folders, names in store.walk(top):
        progress.report(0, f"Looking through {folder.parent.name}/{folder.name}")
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from filter(is_script, (folder / name for name in sorted(names) if not name.startswith(".")))


def _content(path: Path, store: Store) -> bytes | None:
    try:
        return store.head(path, min(store.size(path), MAX_SCRIPT_CHARACTERS)) if store.is_file(path) else b""
    except OSError:
        return None


def _may_place(data: bytes | None) -> bool:
    """One that cannot be read may, and opening it will say why it cannot."""
    if data is None or any(word in data for word in _WORDS) or _KEYED.search(data):
        return True
    return bool(_TRIPLE.search(data)) and any(name in data.lower() for name in _LIST_NAMES)

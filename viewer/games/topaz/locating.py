"""Which paths are Topaz's, which of them open together, and the zones of a checkout."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.lua.signs import is_script
from viewer.files.source import Source
from viewer.games.locating import Locator, World
from viewer.games.topaz import checkout
from viewer.games.topaz.checkout import is_names
from viewer.games.topaz.formats.naming import (
    ZONE_SCRIPT,
    data_root,
    is_in_module,
    is_named_dump,
    is_sql,
    script_home,
    zone_scripts_over,
)
from viewer.games.topaz.formats.reading import read_file
from viewer.games.topaz.formats.sql.tables import TABLES
from viewer.games.topaz.scripts import SIGNS, zone_scripts
from viewer.games.topaz.zones import ZoneClues, Zones


class TopazLocator(Locator):
    """A checkout, or any folder in it that holds tables, zones or scripts, is one document."""

    script_signs = SIGNS

    def claims(self, path: Path) -> bool:
        if not self.store.is_dir(path):
            return super().claims(path)
        has_scripts = zone_scripts(path, self.store) or self.store.is_file(path / ZONE_SCRIPT)
        return bool(has_scripts) or checkout.has_tables(path, self.store)

    def claims_deeper(self, folder: Path) -> bool:
        """A folder of loose scripts. One that holds a checkout is left to that."""
        below = filter(self.store.is_dir, checkout.children(folder, self.store))
        has_checkout = any(checkout.has_tables(each, self.store) or zone_scripts(each, self.store) for each in below)
        return not has_checkout and SIGNS.fits_folder(folder, self.store)

    def concerned(self, part: Path, touched: Sequence[Path]) -> Sequence[Path]:
        """Of a checkout, only the folders that changed. A zone's comes last, or the rest would be cut to that zone."""
        real, store = part.resolve(), self.store
        inside = [part / file.relative_to(real) for file in touched if file.is_relative_to(real)]
        scripts = {script_home(file) for file in inside if is_script(file) and zone_scripts_over(file)}
        dumps = {file.parent for file in inside if is_sql(file) and file.parent in (part, part / "sql")}
        zones = {file.parent for file in inside if file.name in checkout.ZONE_FILES and not is_in_module(file)}
        folders = [*sorted(scripts | dumps), *sorted(zone for zone in zones if zone.name != "enums")]
        is_checkout = store.is_dir(part) and (zone_scripts(part, store) or checkout.has_tables(part, store))
        if not is_checkout or not all(real in folder.resolve().parents for folder in folders):
            return [part] * bool(inside)
        return list(filter(store.is_dir, folders))

    def worlds(self, path: Path) -> list[World]:
        """Each folder of data/zones, with the dumps and scripts that may place rows in it too.

        A last world, which has no aliases, shows those for all zones at once. Without YAML there are no worlds.
        """
        store, roots = self.store, checkout.roots_over(path, self.store)
        if (root := next((root for root in roots if store.is_dir(root / "data" / "zones")), None)) is None:
            return []
        if root != roots[0] and roots[0].relative_to(root).parts[0] not in ("data", "sql", "scripts"):
            return []
        dumps = [dump for dump in checkout.dumps_under(root, store) if is_named_dump(dump) and not is_names(dump)]
        folders = [each for each in checkout.children(root / "data" / "zones", store) if store.is_dir(each)]
        if not any(checkout.zone_files(folder, store) for folder in folders):
            return []
        scripts = [folder] if (folder := zone_scripts(root, store)) else []
        zones, worlds = Zones(self._names_in(root)), dict[str, World]()
        for folder in folders:
            name, aliases = folder.name.replace("_", " "), tuple[str, ...]((folder.name,))
            if (number := zones.named(folder.name)) >= 0 and zones.title(number) not in worlds:
                name, aliases = zones.title(number), (folder.name, zones.name(number).replace("_", " "), str(number))
            worlds[name] = World(name, (folder, *dumps, *scripts), aliases)
        formats = " and ".join(["SQL"] * bool(dumps) + ["Lua"] * bool(scripts))
        return [*worlds.values(), *[World(f"All zones in {formats}", (*dumps, *scripts))] * bool(formats)]

    def combine(self, open_paths: Sequence[Path], path: Path) -> list[Path]:
        """What is open next: tables join those of their folder, scripts their checkout, and zone names anything."""
        kept = [other for other in open_paths if other.resolve() != path.resolve()]
        if is_names(path):
            return [*(other for other in kept if not is_names(other)), path]
        if len(kept) == 1 and is_names(kept[0]):
            return [*kept, path]
        if is_script(path) or zone_scripts_over(path):
            home = zones.parents[1] if (zones := zone_scripts_over(path)) else path.resolve().parent
            # One zone's YAML shows no other zone's scripts.
            beside = (other.resolve().is_relative_to(home) and not data_root(other / ZONE_SCRIPT) for other in kept)
            return [*kept, path] if all(beside) else [path]
        joins = all(_is_table(other) and (other.parent == path.parent or is_names(other)) for other in (*kept, path))
        return [*kept, path] if joins else [path]

    def _names_in(self, root: Path) -> list[ZoneClues]:
        """What is wrong with a table of names is said when a zone is read."""
        source, clues = Source(store=self.store), []
        for file in checkout.companions(root, self.store):
            with suppress(InputError):
                clues.append(read_file(source.text(file), source.progress).clues)
        return clues


def _is_table(path: Path) -> bool:
    """Whether a file has one of the usual names. Under another it may be a second copy of the same rows."""
    return path.stem.lower() in TABLES or path.name in checkout.ZONE_FILES

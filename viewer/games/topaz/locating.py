"""Which paths are Topaz's, which of them open together, and the zones of a checkout."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.locating import Locator, World
from viewer.games.topaz import checkout
from viewer.games.topaz.checkout import is_names
from viewer.games.topaz.formats.naming import is_named_dump
from viewer.games.topaz.formats.reading import read_file
from viewer.games.topaz.formats.sql.tables import TABLES
from viewer.games.topaz.zones import ZoneClues, Zones

#: The world of the zones that have no folder of their own.
SQL_WORLD = "All zones in SQL"


class TopazLocator(Locator):
    """A checkout, or any folder in it that holds tables or zones, is one document."""

    def claims(self, path: Path) -> bool:
        if not self.store.is_dir(path):
            return super().claims(path)
        return any(checkout.dumps_under(path, self.store)) or any(checkout.zone_files_under(path, self.store))

    def worlds(self, path: Path) -> list[World]:
        """Each folder of data/zones, with the dumps that may place rows in it too. SQL alone has no worlds."""
        store, roots = self.store, checkout.roots_over(path, self.store)
        if (root := next((root for root in roots if store.is_dir(root / "data" / "zones")), None)) is None:
            return []
        if root != roots[0] and roots[0].relative_to(root).parts[0] not in ("data", "sql"):
            return []
        dumps = [dump for dump in checkout.dumps_under(root, store) if is_named_dump(dump) and not is_names(dump)]
        folders = [each for each in checkout.children(root / "data" / "zones", store) if store.is_dir(each)]
        if not any(checkout.zone_files(folder, store) for folder in folders):
            return []
        zones, worlds = Zones(self._names_in(root)), dict[str, World]()
        for folder in folders:
            name, aliases = folder.name.replace("_", " "), tuple[str, ...]((folder.name,))
            if (number := zones.named(folder.name)) >= 0 and zones.title(number) not in worlds:
                name, aliases = zones.title(number), (folder.name, zones.name(number).replace("_", " "), str(number))
            worlds[name] = World(name, (folder, *dumps), aliases)
        return [*worlds.values(), *[World(SQL_WORLD, tuple(dumps))] * bool(dumps)]

    def combine(self, open_paths: Sequence[Path], path: Path) -> list[Path]:
        """What is open next: files of one folder open together, and zone names join anything."""
        kept = [other for other in open_paths if other.resolve() != path.resolve()]
        if is_names(path):
            return [*(other for other in kept if not is_names(other)), path]
        if len(kept) == 1 and is_names(kept[0]):
            return [*kept, path]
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

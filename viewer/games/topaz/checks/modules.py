"""Finds the files under a checkout's modules/ that the server may lay over the open ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.lua.signs import is_script
from viewer.files.source import Source
from viewer.games.topaz.formats.naming import data_root, is_named_dump
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.rows.problems import Problem, Severity


def overrides(opened: Sequence[SpawnFile], source: Source) -> Iterator[Problem]:
    """A note for each open file that a module changes."""
    by_checkout: dict[Path, list[Path]] = {}
    for file in (each.path for each in opened if each.runs and not is_script(each.path)):
        if root := (file.resolve().parent.parent if is_named_dump(file) else data_root(file)):
            by_checkout.setdefault(root, []).append(file)
    for root, files in by_checkout.items():
        patches = _patches(root / "modules", [file.stem.lower() for file in files if is_named_dump(file)], source)
        for file in files:
            if found := patches.get(file.stem.lower() if is_named_dump(file) else _zone_file(file)):
                more = f" and {len(found) - 1} more" * (len(found) > 1)
                message = (
                    f"{found[0].relative_to(root).as_posix()}{more} may override this file, if modules/init.txt "
                    "enables that module. Modules are not applied here, so the server's rows may differ."
                )
                yield Problem(Severity.NOTE, "module-override", message, file, 1)


def _patches(modules: Path, tables: Sequence[str], source: Source) -> dict[str, list[Path]]:
    """The modules' files, by the zone's file or the table that each changes."""
    found: dict[str, list[Path]] = {}
    for file in sorted(
        folder / name
        for folder, _, names in source.store.walk(modules)
        for name in names
        if name.endswith((".yaml", ".sql"))
    ):
        if file.suffix == ".yaml":
            found.setdefault(_zone_file(file), []).append(file)
        elif tables:
            with suppress(InputError):
                data = source.read(file).lower()
                for table in (table for table in tables if table.encode() in data):
                    found.setdefault(table, []).append(file)
    return found


def _zone_file(file: Path) -> str:
    return "/".join(file.resolve().parts[-3:])

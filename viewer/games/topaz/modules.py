"""Finds the files under a checkout's modules/ that the server may lay over the open ones."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from viewer.files.disk import read_bytes
from viewer.files.errors import InputError
from viewer.games.topaz.locating import data_root, is_named_dump
from viewer.games.topaz.sheets import Sheet
from viewer.rows.problems import Problem, Severity


def overrides(sheets: Sequence[Sheet]) -> Iterator[Problem]:
    """A note for each open file that a module changes."""
    by_checkout: dict[Path, list[Path]] = {}
    for file in (sheet.file.path for sheet in sheets if sheet.blocks or sheet.regions):
        if root := (file.resolve().parent.parent if is_named_dump(file) else data_root(file)):
            by_checkout.setdefault(root, []).append(file)
    for root, files in by_checkout.items():
        patches = _patches(root / "modules", [file.stem.lower() for file in files if is_named_dump(file)])
        for file in files:
            if found := patches.get(file.stem.lower() if is_named_dump(file) else _zone_file(file)):
                more = f" and {len(found) - 1} more" * (len(found) > 1)
                message = (
                    f"{found[0].relative_to(root).as_posix()}{more} may override this file, if modules/init.txt "
                    "enables that module. Modules are not applied here, so the server's rows may differ."
                )
                yield Problem(Severity.NOTE, "module-override", message, file, 1)


def _patches(modules: Path, tables: Sequence[str]) -> dict[str, list[Path]]:
    """The modules' files, by the zone's file or the table that each changes."""
    found: dict[str, list[Path]] = {}
    with suppress(OSError):
        for file in sorted(modules.rglob("*.yaml")):
            found.setdefault(_zone_file(file), []).append(file)
        for file in sorted(modules.rglob("*.sql")) if tables else ():
            with suppress(InputError):
                data = read_bytes(file).lower()
                for table in (table for table in tables if table.encode() in data):
                    found.setdefault(table, []).append(file)
    return found


def _zone_file(file: Path) -> str:
    return "/".join(file.resolve().parts[-3:])

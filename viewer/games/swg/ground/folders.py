"""Where a checkout keeps the templates' sources, and the terrain and layouts that they name."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from viewer.files.errors import InputError
from viewer.files.store import Store
from viewer.games.swg.formats.named_files import data_file
from viewer.games.swg.formats.portal_layout import stored_crc

_DATA_FOLDERS = ("serverdata", "data/sku.0/sys.client/compiled/clientdata")
_DATA_KINDS = ("terrain", "appearance")
_SIDES = ("sys.server", "sys.shared")


@dataclass(frozen=True)
class Folders:
    """Each of `data` holds `terrain` or `appearance`. `templates` are the server's and the shared folder, if found."""

    store: Store
    data: tuple[Path, ...]
    templates: tuple[Path, Path] | None

    @classmethod
    def around(cls, files: Iterable[Path], chosen: Path | None, store: Store) -> Self:
        """Those of the checkout that the files are in, and then those at or in the folder that the user chose."""
        above = [folder for home in dict.fromkeys(file.parent for file in files) for folder in _upwards(home)]
        own = [folder for folder in above if folder.name in ("serverdata", "clientdata")]
        roots = [folder for folder in dict.fromkeys(above) if _holds(folder, ("dsrc", "serverdata"), store)]
        # A clone of dsrc may go by any name.
        skus = [folder.parent for folder in above if folder.name in _SIDES]
        roots = [*(sku.parent.parent for sku in skus), *roots[:1]]
        data = [*(root / name for root in roots for name in _DATA_FOLDERS), *own]
        if chosen is not None:
            chosen = chosen.parent if chosen.name in _DATA_KINDS else chosen
            data += [chosen, chosen / "clientdata", *(chosen / name for name in _DATA_FOLDERS)]
            roots += [chosen, chosen.parent]
        skus += [root / "dsrc" / "sku.0" for root in roots]
        trees = ((sku / _SIDES[0] / "compiled/game", sku / _SIDES[1] / "compiled/game") for sku in skus)
        return cls(
            store,
            tuple(folder for folder in dict.fromkeys(data) if _holds(folder, _DATA_KINDS, store)),
            next((pair for pair in trees if any(_holds(tree, ["object"], store) for tree in pair)), None),
        )

    def file(self, name: str) -> Path:
        """The first file of a name that counts from `serverdata`; failing that, where it should be."""
        paths = [data_file(folder, name) for folder in self.data]
        return next(filter(self.has, paths), paths[0])

    def has(self, path: Path) -> bool:
        with suppress(OSError):
            return self.store.exists(path)
        return False

    def layouts_by_crc(self) -> dict[int | None, str]:
        """The name of each layout. Only a client's row with no template to read needs this look at them all."""
        names = {}
        for folder in reversed(self.data):
            _, _, files = next(self.store.walk(folder / "appearance"), (folder, [], []))
            for name in sorted(name for name in files if name.endswith(".pob")):
                with suppress(InputError):
                    names[stored_crc(self.store.read(folder / "appearance" / name))] = f"appearance/{name}"
        return names


def _holds(folder: Path, subfolders: Iterable[str], store: Store) -> bool:
    with suppress(OSError):
        return any(store.is_dir(folder / name) for name in subfolders)
    return False


def _upwards(folder: Path) -> Iterator[Path]:
    yield (folder := folder.resolve())
    yield from folder.parents

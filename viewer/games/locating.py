"""Which files and folders are a game's, and which of them open together."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from os.path import isdir, isfile
from pathlib import Path
from typing import Self

from viewer.files.lua.signs import ScriptSigns
from viewer.files.store import DISK, Store


@dataclass(frozen=True)
class World:
    """A planet or zone of a checkout, and the paths that open it alone. Go to knows it by its `aliases` too."""

    name: str
    paths: tuple[Path, ...]
    aliases: tuple[str, ...] = ()


class Locator:
    """Finds a game's documents. As it stands, each file with one of the `suffixes` is one. It holds no state."""

    #: Where it looks. It never asks a `Path` what exists, since this may be a git revision.
    store: Store = DISK
    #: How its Lua scripts are known from those of other games, if it has any.
    script_signs: ScriptSigns | None = None

    def __init__(self, suffixes: tuple[str, ...], folder_suffixes: tuple[str, ...] = ()) -> None:
        self.suffixes = suffixes
        #: Files of these kinds in a folder are each a document, so opening the folder offers them.
        self.folder_suffixes = folder_suffixes

    def within(self, store: Store) -> Self:
        """The same locator, looking in another store."""
        other = copy(self)
        other.store = store
        return other

    def claims(self, path: Path) -> bool:
        """Whether a file or folder is this game's. It may be broken all the same."""
        return bool(self._files_in(path)) or (self.store.is_file(path) and path.suffix.lower() in self.suffixes)

    def claims_deeper(self, folder: Path) -> bool:
        """Whether its files lie somewhere under a folder. It is asked only if no game claims the folder."""
        return False

    def parts(self, path: Path) -> Sequence[Path]:
        """The separate documents under a path. The window asks which; the command line takes them all."""
        return self._files_in(path) or (path,)

    def further(self, folder: Path) -> Sequence[Path]:
        """The paths under a folder that `parts` leaves out and `list --all` reads too, each as a document."""
        return ()

    def concerned(self, part: Path, touched: Sequence[Path]) -> Sequence[Path]:
        """What to open of a part to see all that a change to these files does to it. Their paths are resolved."""
        real = part.resolve()
        return (part,) if any(file.is_relative_to(real) for file in touched) else ()

    def worlds(self, path: Path) -> Sequence[World]:
        """All the worlds of the checkout that a path holds or lies in, found without reading them.

        The window reads one at a time. Given a folder that holds several, it starts with the first of those.
        """
        return ()

    def combine(self, open_paths: Sequence[Path], path: Path) -> Sequence[Path]:
        """What to have open once `path` is opened too. By default it replaces the rest."""
        return (path,)

    def only_adds(self, open_paths: Sequence[Path], paths: Sequence[Path]) -> bool:
        """Whether the new paths only add to what is open, so that the view, the selection and the edits stay."""
        return False

    def _files_in(self, path: Path) -> list[Path]:
        """A file that cannot be read is among them, so that opening it says why. An editor's hidden lock is not."""
        children = self.store.children(path) if self.store.is_dir(path) else ()
        named = (file for file in children if file.suffix.lower() in self.folder_suffixes)
        # Unlike those of `Path`, these tests raise nothing where permission is lacking.
        return sorted(file for file in named if (isfile(file) if file.name[0] == "." else not isdir(file)))

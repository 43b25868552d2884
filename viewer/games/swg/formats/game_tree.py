"""The templates and scripts that a checkout has, which rows refer to by name."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Self

from viewer.files.errors import InputError
from viewer.files.store import Store
from viewer.games.swg.formats.iff import crc_spelling
from viewer.games.swg.formats.named_files import file_under
from viewer.games.swg.formats.template_file import TemplateFiles

_STAPLES = frozenset({"cell", "static", "tangible"})
_MOST_STEPS = 32
_LONGEST_NAME = 200


@dataclass(frozen=True, eq=False)
class NamedSources:
    """Source files under a `folder`. A name is `prefix`, the path with `separator` between its steps, and `ending`."""

    store: Store
    folder: Path
    suffixes: tuple[str, ...]
    separator: str
    prefix: str = ""
    ending: str = ""
    staples: frozenset[str] = frozenset()
    _listings: dict[tuple[str, ...], tuple[set[str], set[str]]] = field(default_factory=dict, repr=False)
    _nearest: dict[str, str | None] = field(default_factory=dict, repr=False)

    def has(self, name: str) -> bool:
        *steps, last = self._steps(name)
        return last in self._listing(tuple(steps))[1]

    def is_whole_for(self, names: Collection[str]) -> bool:
        """Whether it has at least half of a scene's names. Otherwise the tree is partial, and absence means nothing."""
        # One table has too few names to tell by, but no whole tree lacks these folders.
        if {self._steps(name)[0] for name in names} & self.staples - self._listing(())[0]:
            return False
        return 2 * sum(map(self.has, names)) >= len(names) > 0

    def lacking(self, names: Collection[str]) -> set[str]:
        """Those of a scene's names that do not exist; none in a partial tree."""
        return {name for name in names if not self.has(name)} if self.is_whole_for(names) else set()

    def all_names(self) -> list[str]:
        return sorted(self._name(steps) for paths in self._by_last_step.values() for steps in paths)

    def nearest(self, name: str) -> str | None:
        """The real name that a wrong one was likeliest meant for: a slip in some step, or else the wrong folder."""
        if name not in self._nearest:
            self._nearest[name] = self._seek(name[:_LONGEST_NAME])
        return self._nearest[name]

    def _seek(self, name: str) -> str | None:
        wanted, found = self._steps(name), tuple[str, ...]()
        for index, step in enumerate(wanted, 1):
            choices = self._listing(found)[index == len(wanted)]
            found += tuple([step] if step in choices else get_close_matches(step, choices, 1, 0.7))
            if len(found) < index:
                break
        if len(found) == len(wanted) and found[-1] == wanted[-1]:
            return self._name(found)
        elsewhere = [*map(self._name, self._by_last_step.get(wanted[-1], ()))]
        slipped = [self._name(found)] if len(found) == len(wanted) else []
        return next(iter(get_close_matches(name, [*elsewhere, *slipped], 1, 0)), None)

    @cached_property
    def _by_last_step(self) -> dict[str, list[tuple[str, ...]]]:
        found: dict[str, list[tuple[str, ...]]] = {}
        for folder, _, files in self.store.walk(self.folder):
            steps = folder.relative_to(self.folder).parts
            for stem in self._stems(files):
                found.setdefault(stem, []).append((*steps, stem))
        return found

    def _listing(self, steps: tuple[str, ...]) -> tuple[set[str], set[str]]:
        """The folders and sources in one folder. Only folders that were listed are entered, so no name leads out."""
        if steps not in self._listings:
            self._listings[steps] = set(), set()
            if not steps or steps[-1] in self._listing(steps[:-1])[0]:
                with suppress(StopIteration):
                    _, folders, files = next(self.store.walk(self.folder.joinpath(*steps)))
                    self._listings[steps] = set(folders), self._stems(files)
        return self._listings[steps]

    def _stems(self, files: list[str]) -> set[str]:
        return {file.rpartition(".")[0] for file in files if file.endswith(self.suffixes)}

    def _steps(self, name: str) -> list[str]:
        name = crc_spelling(name) if self.ending else name
        return name.removeprefix(self.prefix).removesuffix(self.ending).split(self.separator, _MOST_STEPS)

    def _name(self, steps: tuple[str, ...]) -> str:
        return self.prefix + self.separator.join(steps) + self.ending


@dataclass(frozen=True)
class GameTree:
    """What lies under sys.server's `game` folder. Each folder of it is listed when first asked about."""

    store: Store
    folder: Path
    templates: NamedSources
    scripts: NamedSources

    @classmethod
    def around(cls, folder: Path, store: Store) -> Self | None:
        """That of the checkout whose datatables a folder is among."""
        game = next((above.parent for above in (folder, *folder.parents) if above.name == "datatables"), None)
        return cls.at(game, store) if game else None

    @classmethod
    def at(cls, game: Path, store: Store) -> Self:
        templates = NamedSources(store, game / "object", (".tpf",), "/", "object/", ".iff", _STAPLES)
        return cls(store, game, templates, NamedSources(store, game / "script", (".java", ".script"), "."))

    def datatable(self, name: str) -> Path | None:
        """The source of a table that is named as datatables/....iff, if it is there."""
        with suppress(InputError):
            if name.startswith("datatables/") and len(name) <= _LONGEST_NAME:
                path = file_under(self.folder, f"{name.removesuffix('.iff')}.tab")
                return path if self.store.is_file(path) else None
        return None

    def spawn_tables(self, templates: Iterable[str]) -> dict[str, str]:
        """The spawn table that each building's template names. What cannot be read is the ground's to report."""
        files, found = TemplateFiles(self.folder, self.folder, self.store.read), {}
        for template in templates:
            with suppress(InputError):
                if template.startswith("object/building/") and self.templates.has(template):
                    found[template] = files.spawn_table(template)
        return {template: table for template, table in found.items() if table}

"""The templates and scripts that a checkout has, which rows refer to by name."""

from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Self

from viewer.files.store import Store

_MOST_STEPS = 32


@dataclass(frozen=True, eq=False)
class NamedSources:
    """Source files under a `folder`. A name is `prefix`, the path with `separator` between its steps, and `ending`."""

    store: Store
    folder: Path
    suffixes: tuple[str, ...]
    separator: str
    prefix: str = ""
    ending: str = ""
    _listings: dict[tuple[str, ...], tuple[set[str], set[str]]] = field(default_factory=dict, repr=False)

    def has(self, name: str) -> bool:
        *steps, last = self._steps(name)
        return last in self._listing(tuple(steps))[1]

    def all_names(self) -> list[str]:
        return sorted(self._name(steps) for paths in self._by_last_step.values() for steps in paths)

    def nearest(self, name: str) -> str | None:
        """The real name that a wrong one was likeliest meant for: a slip in some step, or else the wrong folder."""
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
        return name.removeprefix(self.prefix).removesuffix(self.ending).split(self.separator, _MOST_STEPS)

    def _name(self, steps: tuple[str, ...]) -> str:
        return self.prefix + self.separator.join(steps) + self.ending


@dataclass(frozen=True)
class GameTree:
    """What lies under sys.server's `game` folder. Each folder of it is listed when first asked about."""

    folder: Path
    templates: NamedSources
    scripts: NamedSources

    @classmethod
    def around(cls, folder: Path, store: Store) -> Self | None:
        """That of the checkout whose datatables a folder is among."""
        game = next((above.parent for above in (folder, *folder.parents) if above.name == "datatables"), None)
        if game is None:
            return None
        templates = NamedSources(store, game / "object", (".tpf",), "/", "object/", ".iff")
        return cls(game, templates, NamedSources(store, game / "script", (".java", ".script"), "."))

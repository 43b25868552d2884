"""A game's settings under their public names, which resources/scene_settings.toml gives."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from viewer.files.bundled import resource
from viewer.files.errors import quoted
from viewer.files.records import Key, RecordError, field_types, restored, stored


@dataclass(frozen=True)
class Setting:
    """One key under [settings]. The top of resources/scene_settings.toml explains the other fields."""

    tab: str
    key: str
    field: str
    values: Mapping[str, str]
    only: Sequence[str] = ()
    or_that: str = ""

    def written(self, settings: Any) -> Any:
        if self.or_that and getattr(settings, self.field) == self._that(settings):
            return self.or_that
        data = self._stored(settings)
        if self.only:
            return {name: data[name] for name in self.only}
        public = {word: name for name, word in self.values.items()}
        if not public:
            return data
        return [public[word] for word in data] if isinstance(data, list) else public.get(data, data)

    def applied(self, settings: Any, data: Any, unknown: list[Key]) -> Any:
        """The settings with this one as `data` gives it, or else `RecordError`."""
        key = ("settings", self.key)
        if self.or_that and data == self.or_that:
            return replace(settings, **{self.field: self._that(settings)})
        if self.only and isinstance(data, dict):
            unknown += [(*key, name) for name in data if name not in self.only]
            data = self._stored(settings) | {name: data[name] for name in self.only if name in data}
        elif self.values:
            data = [self._word(name) for name in data] if isinstance(data, list) else self._word(data)
        return replace(settings, **{self.field: restored(data, field_types(type(settings))[self.field], key, unknown)})

    def _stored(self, settings: Any) -> Any:
        return stored(getattr(settings, self.field), field_types(type(settings))[self.field])

    def _that(self, settings: Any) -> Any:
        return getattr(settings, settings_of(self.tab)[self.or_that].field)

    def _word(self, name: object) -> str:
        if name != "none" and name not in list(self.values):
            raise RecordError(("settings", self.key), f"is one of {', '.join(self.values)}, not {quoted(str(name))}")
        return self.values.get(str(name), "none")


@cache
def settings_of(tab: str) -> dict[str, Setting]:
    """Those that a scene of this tab keeps, by their keys, in the order in which they are to be applied."""
    tables = tomllib.loads(resource("scene_settings.toml").read_text(encoding="utf-8")).get(tab, {})
    return {
        key: Setting(
            tab,
            key,
            table.get("field", key),
            tables[table.get("values_of", key)].get("values", {}),
            table.get("only", ()),
            table.get("or_that", ""),
        )
        for key, table in tables.items()
    }


def written_settings(tab: str, settings: Any) -> dict[str, Any]:
    return {key: setting.written(settings) for key, setting in settings_of(tab).items()}

"""What the window remembers between runs."""

from pathlib import Path
from typing import cast, get_args

from PySide6.QtCore import QByteArray, QSettings

from viewer.ui.widgets.text_size import TEXT_SIZES_PX, USUAL_TEXT_PX
from viewer.ui.widgets.theme import ThemeChoice

_MOST_RECENT = 10


class Preferences:
    """The stored preferences. Every read names its type: `QSettings` gives 'false' for False otherwise."""

    def __init__(self, file: Path | None = None) -> None:
        ini = QSettings.Format.IniFormat
        self._store = (
            QSettings(str(file), ini) if file else QSettings(ini, QSettings.Scope.UserScope, "coordscope", "coordscope")
        )

    @property
    def folder(self) -> Path:
        return Path(self._store.fileName()).parent

    def set(self, key: str, value: object) -> None:
        self._store.setValue(key, value)

    def flag(self, key: str, default: bool) -> bool:
        return bool(self._store.value(key, default, bool))

    def text(self, key: str) -> str:
        return str(self._store.value(key, "", str))

    def layout(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    @property
    def theme(self) -> ThemeChoice:
        choice = self.text("theme")
        return cast(ThemeChoice, choice) if choice in get_args(ThemeChoice) else "system"

    @property
    def text_px(self) -> int:
        return next((size for size in TEXT_SIZES_PX if str(size) == self.text("text_px")), USUAL_TEXT_PX)

    @property
    def recent(self) -> list[Path]:
        return [Path(text) for text in cast(list[str], self._store.value("recent", [], list) or []) if text]

    @property
    def last_folder(self) -> str:
        """Where a file dialog starts."""
        return next((str(path.parent) for path in self.recent), "")

    def add_recent(self, path: Path) -> None:
        paths = list(dict.fromkeys([path, *self.recent]))[:_MOST_RECENT]
        self.set("recent", [str(path) for path in paths])

    def write(self) -> None:
        self._store.sync()

"""The one look, light and dark. Every colour in the program is named here or mixed from these."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from viewer.files.bundled import resource
from viewer.geometry.shading import Palette, Rgb
from viewer.rows.problems import Severity
from viewer.ui.widgets.text_size import USUAL_TEXT_PX

ThemeChoice = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    canvas: str
    land: str
    border: str
    grid: str
    text: str
    dim: str
    accent: str
    probe: str
    x: str
    y: str
    z: str
    error: str
    warning: str
    good: str
    series: tuple[str, ...]

    @property
    def is_dark(self) -> bool:
        return self is DARK

    def axis(self, name: str) -> str:
        return {"x": self.x, "y": self.y, "z": self.z}.get(name.lower(), self.dim)

    def severity(self, severity: Severity) -> str:
        return {Severity.ERROR: self.error, Severity.WARNING: self.warning}.get(severity, self.dim)

    def category(self, index: int) -> str:
        return self.series[index % len(self.series)]


LIGHT = Theme(
    window="#f1f2f5", surface="#ffffff", canvas="#e9ecf1", land="#fcfcfa", border="#d3d7de", grid="#dfe2e8",
    text="#1c2230", dim="#667085", accent="#2563eb", probe="#c0269e",
    x="#d92d20", y="#15883e", z="#1d63ed", error="#d92d20", warning="#b96a00", good="#15883e",
    series=("#c2740a", "#0e8f9e", "#7c4ddb", "#4f9a1e", "#d6456b", "#2f74d0", "#8a6a4a", "#9c9412"),
)  # fmt: skip
DARK = Theme(
    window="#1b1e25", surface="#23272f", canvas="#101217", land="#191c23", border="#3a404c", grid="#2b303a",
    text="#e6e9ef", dim="#98a2b3", accent="#5b93ff", probe="#ff70d9",
    x="#ff6b61", y="#4fd07d", z="#6aa5ff", error="#ff6b61", warning="#f5b13d", good="#4fd07d",
    series=("#f0a93c", "#3cc7d6", "#b08cff", "#8fd254", "#ff7f9f", "#6aa8f7", "#c4a484", "#d9d24c"),
)  # fmt: skip
PAPER = replace(LIGHT, window="#ffffff", canvas="#ffffff", land="#ffffff")

_imposed: list[Theme] = []

# Each is for the light theme, then the dark. They are pale or dusky, so that rows stand out on them.
_MATERIALS = {
    "sand": ("#f2e6c8", "#47423a"), "rock": ("#d9c6b4", "#433c3d"), "stone": ("#e6e4e0", "#484b53"),
    "grass": ("#cddfb4", "#2d4137"), "mud": ("#c6c6a8", "#313832"), "harddirt": ("#ead5b7", "#473d38"),
    "softdirt": ("#e3e1bf", "#3b4036"), "surf": ("#f7f0dc", "#4e4c45"), "snow": ("#f8f9fb", "#69717f"),
}  # fmt: skip
_BARE = "#e6e0d4", "#3c3d40"
_WATER = ("#c2e2ee", "#1f4058"), ("#86b7dc", "#14273f")
_LAVA = ("#f9b877", "#a3481a"), ("#e8734a", "#7a2114")
_CONTOUR = "#8f6c45", "#a39a88"
_HEIGHTS = ("#6fae9c", "#9fc487", "#dfd894", "#d9b184", "#c39a8b")


@lru_cache(maxsize=1024)
def translucent(colour: str, opacity: float) -> str:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result.name(QColor.NameFormat.HexArgb)


@lru_cache(maxsize=1024)
def mixed(colour: str, other: str, share_of_other: float) -> str:
    ends = zip(QColor(colour).getRgb()[:3], QColor(other).getRgb()[:3], strict=True)  # type: ignore[index]
    return QColor(*(round(a + (b - a) * share_of_other) for a, b in ends)).name()


@cache
def ground_palette(theme: Theme) -> Palette:
    def rgb(colour: str) -> Rgb:
        shade = QColor(colour)
        return shade.red(), shade.green(), shade.blue()

    def own(pair: tuple[str, str]) -> Rgb:
        return rgb(pair[theme.is_dark])

    return Palette(
        materials={name: own(pair) for name, pair in _MATERIALS.items()},
        bare=own(_BARE),
        heights=tuple(rgb(mixed(colour, theme.land, 0.7 if theme.is_dark else 0.42)) for colour in _HEIGHTS),
        water=(own(_WATER[0]), own(_WATER[1])),
        lava=(own(_LAVA[0]), own(_LAVA[1])),
        edge=rgb(mixed(theme.dim, theme.land, 0.1)),
        contour=own(_CONTOUR),
        contrast=0.62 if theme.is_dark else 0.3,
    )


class BuildingColours(NamedTuple):
    """`mass` is all that is solid, seen from above."""

    mass: str
    floor: str
    wall: str
    door: str


def building_colours(theme: Theme) -> BuildingColours:
    if theme.is_dark:
        return BuildingColours("#666a75", "#23272f", "#c3c8d2", "#5b93ff")
    return BuildingColours("#c4b8aa", "#fdfcf8", "#554c45", "#6d9bf1")


@contextmanager
def imposed(theme: Theme) -> Iterator[None]:
    """Make a theme the current one for what is drawn meanwhile, leaving the window's as it is."""
    _imposed.append(theme)
    try:
        yield
    finally:
        _imposed.pop()


def current_theme() -> Theme:
    if _imposed:
        return _imposed[-1]
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


class Appearance(QObject):
    """Applies the text size and the theme, and follows the system's when that is the choice."""

    changed = Signal()

    def __init__(self, window: QWidget, choice: ThemeChoice, text_px: int = USUAL_TEXT_PX) -> None:
        super().__init__(window)
        self._window = window
        self.text_px = text_px
        self.choose(choice)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: ThemeChoice) -> None:
        self.choice = choice
        self._apply()

    def size_text(self, text_px: int) -> None:
        self.text_px = text_px
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        if self._window.styleSheet() != (sheet := _style_sheet(theme, self.text_px)):
            if (font := QApplication.font()).pixelSize() != self.text_px:
                font.setPixelSize(self.text_px)
                QApplication.setFont(font)
            QApplication.setPalette(_palette(theme))
            # On the application it would be worked out again each time that a widget is put into a layout.
            self._window.setStyleSheet(sheet)
            self.changed.emit()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    colours = dict.fromkeys(text_roles, theme.text) | {
        role.Base: theme.surface,
        role.AlternateBase: theme.window,
        role.ToolTipBase: theme.surface,
        role.PlaceholderText: theme.dim,
        role.Highlight: mixed(theme.surface, theme.accent, 0.3),
        role.Accent: theme.accent,
        role.Link: theme.accent,
    }
    for key, colour in colours.items():
        palette.setColor(key, QColor(colour))
    for key in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, key, QColor(mixed(theme.dim, theme.window, 0.4)))
    return palette


def _style_sheet(t: Theme, text_px: int) -> str:
    chosen, hovered = mixed(t.window, t.accent, 0.2), mixed(t.window, t.text, 0.08)
    return f"""
        QToolBar {{ border: none; border-bottom: 1px solid {t.border}; padding: 3px 6px; spacing: 2px; }}
        QToolBar::separator {{ background: {t.border}; width: 1px; margin: 5px 6px; }}
        QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px; }}
        QToolButton:hover {{ background: {hovered}; }}
        QToolButton:checked {{ background: {chosen}; }}
        QToolButton:focus {{ border-color: {t.accent}; }}
        QToolButton::menu-indicator {{ image: none; }}
        QToolButton[role="heading"] {{ font-weight: 600; background: none; padding: 4px 0 2px 0; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {t.border}; }}
        QTabBar::tab {{ padding: 7px 14px; color: {t.dim}; border-bottom: 2px solid transparent; }}
        QTabBar::tab:selected {{ color: {t.text}; border-bottom-color: {t.accent}; }}
        QTabBar::tab:hover, QTabBar::tab:focus {{ background: {hovered}; }}
        QLineEdit {{ border: 1px solid {t.border}; border-radius: 4px; padding: 3px; background: {t.surface}; }}
        QLineEdit:focus {{ border-color: {t.accent}; }}
        QLineEdit[role="number"] {{ padding: 1px 1px; }}
        QLineEdit[role="number"]:read-only {{ background: {t.window}; }}
        QCheckBox::indicator {{
            width: 12px; height: 12px; border: 1px solid {t.dim}; border-radius: 3px; background: {t.surface};
        }}
        QCheckBox::indicator:checked {{
            border-color: {t.accent}; background: {t.accent}; image: url("{resource("tick.svg").as_posix()}");
        }}
        QCheckBox::indicator:disabled {{ border-color: {t.border}; background: {t.border}; }}
        QAbstractItemView, QPlainTextEdit {{ border: 1px solid {t.border}; }}
        QHeaderView {{ border: none; }}
        QHeaderView::section {{ background: {t.window}; color: {t.dim}; border: none; padding: 3px 4px; }}
        QScrollArea {{ border: none; }}
        QScrollBar {{ background: transparent; }}
        QScrollBar:vertical {{ width: 10px; }}
        QScrollBar:horizontal {{ height: 10px; }}
        QScrollBar::handle {{ background: {t.border}; border-radius: 3px; margin: 2px; }}
        QScrollBar::handle:vertical {{ min-height: 24px; }}
        QScrollBar::handle:horizontal {{ min-width: 24px; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QSplitter::handle {{ background: {t.border}; }}
        QStatusBar {{ border-top: 1px solid {t.border}; }}
        QStatusBar::item {{ border: none; }}
        QLabel[role="title"] {{ font-size: {round(1.25 * text_px)}px; font-weight: 600; }}
        QLabel[role="heading"] {{ font-weight: 600; padding-top: 6px; }}
        QLabel[role="dim"] {{ color: {t.dim}; }}
        QLabel[role="error"] {{ color: {t.error}; }}
        QLabel[role="link"] {{ color: {t.accent}; font-weight: 600; }}
        QPushButton[role="link"] {{ border: 1px solid transparent; border-radius: 4px; background: {t.surface}; }}
        QPushButton[role="link"]:hover, QPushButton[role="link"]:focus {{ border-color: {t.accent}; }}
        QPushButton[role="quiet"] {{ border: none; color: {t.accent}; padding: 2px 4px; }}
        QTextEdit[role="flat"] {{ background: transparent; }}
        QLabel[role="good"] {{ color: {t.good}; }}
        QFrame[role="card"] {{ background: {mixed(t.surface, t.accent, 0.07)}; border-bottom: 1px solid {t.border}; }}
        QLabel[role="notice"] {{
            background: {mixed(t.window, t.warning, 0.16)}; border-radius: 4px; padding: 5px;
        }}
    """

"""The reference tables, each in a window of its own."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from viewer.games.coordinates import Coordinates
from viewer.games.registry import frame_tree
from viewer.geometry.arrays import ORIGIN, unit
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.framing import PIXELS
from viewer.geometry.orbit import PLANE, Orbit
from viewer.geometry.transform import Transform
from viewer.learn.reference import CONVENTION_COLUMNS, CONVENTION_NOTE, convention_rows, wiki_and_engine
from viewer.ui.canvas.labels import Labels
from viewer.ui.canvas.sketch import Sketch
from viewer.ui.widgets.controls import column, described, label
from viewer.ui.widgets.dialogs import show_page
from viewer.ui.widgets.theme import current_theme

_GIZMO = QSize(66, 58)
_GIZMO_VIEW = (
    Transform(PIXELS, PLANE, [[17, 0, 0], [0, -17, 0], [0, 0, 17]], (33, 29)) @ Orbit(-32, 28).plane_from_compass
)


def show_wiki_and_engine(window: QWidget, game: Coordinates) -> QDialog:
    title = f"{game.title}: wiki and engine"
    table = _table(title, ("", "The community wiki says", "The engine does"), wiki_and_engine(game.key))
    for index in (1, 2):
        table.horizontalHeader().setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)
    note = label("Where the two differ the engine is right, and Coordscope follows it.", "dim")
    dialog = show_page(window, title, column(table, note, stretch=0))
    dialog.resize(860, 130 + 42 * table.rowCount())
    return dialog


def show_conventions(window: QWidget) -> QDialog:
    rows = list(convention_rows())
    table = _table("All conventions", ("", *CONVENTION_COLUMNS), [("", *row.cells) for row in rows])
    for index, row in enumerate(rows):
        picture = QTableWidgetItem()
        picture.setData(Qt.ItemDataRole.DecorationRole, _gizmo(row.frame, window.devicePixelRatioF()))
        table.setItem(index, 0, picture)
    table.horizontalHeader().setStretchLastSection(True)
    note = label(f"The gizmos are seen from the south-east and above. {CONVENTION_NOTE}", "dim")
    dialog = show_page(window, "All conventions", column(table, note, stretch=0))
    dialog.resize(1080, 640)
    return dialog


def _table(name: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> QTableWidget:
    table = described(QTableWidget(0, len(headings)), name, name)
    table.setHorizontalHeaderLabels(list(headings))
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    table.setAlternatingRowColors(True)
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setStyleSheet("QTableView::item { padding: 4px 6px; }")
    table.verticalHeader().hide()
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    for header in (table.horizontalHeader(), table.verticalHeader()):
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    for index, cells in enumerate(rows):
        table.insertRow(index)
        for place, text in enumerate(cells):
            table.setItem(index, place, QTableWidgetItem(text))
    return table


def _gizmo(frame: Frame, pixel_ratio: float) -> QPixmap:
    picture = QPixmap(_GIZMO * pixel_ratio)
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    theme, directions = current_theme(), unit(frame_tree().transform(COMPASS, frame.name).linear.T)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        sketch = Sketch(painter, theme, _GIZMO, Labels(_GIZMO, pixel_ratio), _GIZMO_VIEW)
        for name, direction in zip(frame.axes, directions, strict=False):
            sketch.arrow(ORIGIN, direction, theme.axis(name), 1.4)
            sketch.write(1.5 * direction, name, theme.axis(name), bold=True)
    return picture

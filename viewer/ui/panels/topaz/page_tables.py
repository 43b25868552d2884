"""The wiki's three tables: the rows that hold now are lit, and choosing a row turns A to it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QSizePolicy,
    QTabWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from viewer.games.topaz.angles import Entity, Rules, facing_angle
from viewer.games.topaz.dial import page
from viewer.ui.panels.topaz.pair_control import PairControl
from viewer.ui.widgets.controls import column, described, holder, label
from viewer.ui.widgets.theme import current_theme, mixed


class LiveTable(QTreeWidget):
    def __init__(self, name: str, tip: str, headings: Sequence[str], on_choose: Callable[[int], object]) -> None:
        super().__init__()
        described(self, name, tip)
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.clicked.connect(lambda index: on_choose(index.row()))
        self.activated.connect(lambda index: on_choose(index.row()))
        self._items: list[QTreeWidgetItem] = []
        self.lit: Sequence[int] = ()

    def display(self, rows: Sequence[tuple[str, ...]], lit: Sequence[int]) -> None:
        theme, self.lit = current_theme(), lit
        self._items += [QTreeWidgetItem(self) for _ in rows[len(self._items) :]]
        for index, (item, texts) in enumerate(zip(self._items, rows, strict=True)):
            brush = QBrush(QColor(mixed(theme.surface, theme.probe, 0.22))) if index in lit else QBrush()
            for place, text in enumerate(texts):
                item.setText(place, text)
                item.setBackground(place, brush)
        self.setFixedHeight(self.header().sizeHint().height() + len(rows) * self.sizeHintForRow(0) + 4)


class PageTables(QWidget):
    def __init__(self, control: PairControl) -> None:
        super().__init__()
        self._cone = 0
        self.rotations = LiveTable(
            "Rotation values",
            "The row nearest to A's rotation is lit. Click a row to turn A that way.",
            ("value", "faces", "trig", "degrees"),
            lambda index: control.turn_a(page.ROTATIONS[index]),
        )
        self.facings = LiveTable(
            "Facing angles",
            "The row nearest to the facing angle from A to B is lit. Click a row to turn A to that angle.",
            ("value", "turn", "trig", "by"),
            lambda index: control.set_facing_angle(page.FACING_ANGLES[index]),
        )
        self.arcs = LiveTable(
            "Positional arcs",
            "The arc of A that holds B is lit. Click a row to turn A until B is in the middle of that arc.",
            ("B is", "angle", "degrees"),
            lambda index: control.set_facing_angle(page.arcs(self._cone)[index].middle),
        )
        angles = QTabWidget(usesScrollButtons=False)
        described(angles.tabBar(), "Tables of angles", "The wiki's tables of angles")
        angles.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        angles.setStyleSheet("QTabBar::tab { padding: 4px 10px; }")
        for title, table, note in (
            ("Rotation", self.rotations, "Values run clockwise from east, and trigonometry anticlockwise."),
            ("Facing angle", self.facings, "The wiki prints π/4 for -128. That is a typo for π."),
        ):
            layout = column(table, label(note, "dim"))
            layout.addStretch()
            angles.addTab(holder(layout), title)
        self.setLayout(
            column(angles, self.arcs, label("The wiki puts a bound in both arcs; servers, in neither.", "dim"))
        )

    def display(self, a: Entity, b: Entity, cone: int) -> None:
        self._cone, turn = cone, facing_angle(Rules.WIKI, a, b)
        self.rotations.display(page.rotation_table(), page.rotation_rows(a.rotation))
        self.facings.display(page.facing_table(), page.facing_rows(turn))
        self.arcs.display(page.arc_table(cone), [row for row, arc in enumerate(page.arcs(cone)) if arc.holds(turn)])

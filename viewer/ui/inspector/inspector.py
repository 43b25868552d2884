"""Lays out what the current tab's game says about the probe."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from viewer.games.inspection import Facts
from viewer.geometry.frames import COMPASS
from viewer.geometry.headings import BEARING
from viewer.geometry.pose import Pose
from viewer.model.tab import AnyTab
from viewer.ui.controls import ElidedLabel, Section, column, described, holder, label, row, scroller
from viewer.ui.copying import fill_copy_menu
from viewer.ui.facts_view import FactsView
from viewer.ui.icons import set_icon
from viewer.ui.inspector.headings import Headings
from viewer.ui.inspector.positions import Positions
from viewer.ui.inspector.rotations import Rotations
from viewer.ui.inspector.working_view import WorkingView

_SAME_UNIT = "For this comparison one tile, yalm or metre counts as 1, and all the games share one origin."


class FactSections(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sections: list[tuple[Section, FactsView]] = []
        self._column = column()
        self.setLayout(self._column)

    def display(self, all_facts: Sequence[Facts]) -> None:
        while len(self._sections) < len(all_facts):
            view = FactsView()
            self._sections.append((Section("", view), view))
            self._column.addWidget(self._sections[-1][0])
        for index, (section, view) in enumerate(self._sections):
            section.setVisible(index < len(all_facts))
            if index < len(all_facts):
                section.set_title(all_facts[index].title)
                view.display(all_facts[index].rows)
        self.setVisible(bool(all_facts))


class Inspector(QWidget):
    def __init__(self, tab: AnyTab) -> None:
        super().__init__()
        self.setAccessibleName("Inspector")
        self.setMinimumWidth(372)
        self._tab = tab
        self.title, self.subtitle = ElidedLabel("title"), ElidedLabel("dim")
        self.notice = label(role="notice")
        self.positions, self.other_positions = Positions(self._place), Positions(self._place)
        self.headings, self.other_headings = Headings(self._place), Headings(self._place)
        self.rotations = Rotations(self._place)
        self.working = WorkingView()
        self._leading, self._trailing = FactSections(), FactSections()
        titles = column(self.title, self.subtitle)
        titles.setSpacing(0)
        layout = column(
            row(titles, self._copy_button(), stretch=0),
            self.notice,
            Section("Position", self.positions),
            Section("How it is worked out", self.working),
            self._leading,
            Section("Heading and rotation", holder(column(self.headings, self.rotations))),
            self._trailing,
            Section(
                "In the other games",
                holder(column(self.other_positions, self.other_headings, label(_SAME_UNIT, "dim"))),
            ),
        )
        layout.addStretch()
        layout.setContentsMargins(10, 6, 6, 8)
        self.setLayout(column(scroller(layout)))

    def display(self, tab: AnyTab) -> None:
        self._tab = tab
        snapshot = tab.snapshot
        inspection, game = snapshot.inspection, snapshot.game
        self.title.setText(inspection.title)
        self.subtitle.setText(inspection.subtitle)
        editing = "The Move tool is on: typing here edits the file." if tab.moves_selection else ""
        self.notice.setText(" ".join(filter(None, (inspection.notice, editing))))
        self.notice.setVisible(bool(self.notice.text()))
        self.positions.display(snapshot, inspection.frames, inspection.lossy)
        self.headings.display(snapshot.probe, list(dict.fromkeys([game.heading, BEARING])))
        self.rotations.display(snapshot)
        self.working.display(snapshot.tree.route(*inspection.route), snapshot.probe_in(inspection.route[0]))
        self._leading.display([facts for facts in inspection.facts if facts.leading])
        self._trailing.display([facts for facts in inspection.facts if not facts.leading])
        others = [other.coordinates for other in tab.model.tabs.values() if other is not tab]
        self.other_positions.display(snapshot, [*(other.world for other in others), COMPASS], by_name=True)
        scales = [other.heading for other in others if other.heading is not BEARING]
        self.other_headings.display(snapshot.probe, scales, by_name=True)

    def _place(self, pose: Pose) -> None:
        self._tab.place(pose)

    def _copy_button(self) -> QToolButton:
        button = described(QToolButton(), "Copy as", "Copy the probe as the game's own text")
        button.setText("Copy as")
        set_icon(button, "content-copy")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(button)
        menu.aboutToShow.connect(lambda: fill_copy_menu(menu, self._tab))
        button.setMenu(menu)
        return button

"""Lays out what the current tab's game says about the probe."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from viewer.games.inspection import Facts
from viewer.games.surroundings import at_this_spot
from viewer.geometry.headings import BEARING
from viewer.geometry.pose import Pose
from viewer.model import editing, moving
from viewer.model.model import Model
from viewer.model.tab import AnyTab
from viewer.ui.inspector.copying import fill_copy_menu
from viewer.ui.inspector.fields import Fields
from viewer.ui.inspector.footing import FootingView
from viewer.ui.inspector.headings import Headings
from viewer.ui.inspector.other_games import OtherGames
from viewer.ui.inspector.positions import Positions
from viewer.ui.inspector.rotations import OwnRotation, Rotations
from viewer.ui.inspector.working_view import WorkingView
from viewer.ui.widgets.controls import (
    ElidedLabel,
    Section,
    column,
    holder,
    label,
    menu_button,
    row,
    say,
    scroller,
)
from viewer.ui.widgets.facts_view import FactsView
from viewer.ui.widgets.folds import Folds


class InspectorPane(QWidget):
    """The probe in words and numbers. It opens on what this game uses; what is folded is not filled in."""

    visit_wanted = Signal(object)  # The tab to carry the probe to.

    def __init__(self, model: Model, tab: AnyTab, folds: Folds) -> None:
        super().__init__()
        self.setAccessibleName("Inspector")
        self.setMinimumWidth(372)
        self._tab = tab
        self._folds = folds
        self._topics: dict[Section, str] = {}
        self._fact_sections: list[tuple[Section, FactsView]] = []
        self.title, self.subtitle = ElidedLabel("title"), ElidedLabel("dim")
        self.notice = label(role="notice")
        self.positions = Positions(self._place)
        self.heading, self.bearing = Headings(self._place), Headings(self._place)
        self.own_rotation, self.rotations = OwnRotation(self._place), Rotations(self._place)
        self.working = WorkingView()
        self.other_games = OtherGames(model, self.visit_wanted.emit)
        self.footing = FootingView(lambda storeys: moving.climb(self._tab, storeys))
        own = column(self.positions, self.footing, self.heading, self.own_rotation, gap_px=2)
        self._own = self._section("Position and heading", holder(own))
        self.fields = Fields(self._set_field)
        self._fields = self._section("Edit fields", self.fields)
        self._working = self._section("How it is worked out", self.working)
        self._rotations = self._section("Rotation in every form", holder(column(self.bearing, self.rotations)))
        self._other_games = self._section("In the other games", self.other_games)
        # The first facts are the source row, which no length of working may push out of sight.
        self._first_facts, self._further_facts = column(), column()
        copies = QMenu(self)
        copies.aboutToShow.connect(lambda: fill_copy_menu(copies, self._tab))
        titles = column(self.title, self.subtitle, gap_px=0)
        layout = column(
            row(
                titles,
                menu_button("content-copy", "Copy as", "Copy the probe as the game's own text", copies),
                stretch=0,
            ),
            self.notice,
            self._own,
            self._first_facts,
            self._fields,
            self._working,
            self._further_facts,
            self._rotations,
            self._other_games,
            margins_px=(10, 6, 6, 8),
        )
        layout.addStretch()
        self.setLayout(column(scroller(layout)))

    def display(self, tab: AnyTab) -> None:
        self._tab = tab
        snapshot = tab.snapshot
        inspection, game = snapshot.inspection, snapshot.coordinates
        if (count := len(snapshot.selection.rows)) > 1:
            self.title.setText(f"{count:,} rows selected")
            is_on_one = bool(snapshot.inspected.rows)
            self.subtitle.setText(f"the probe is on {inspection.title}" if is_on_one else "the probe has left them")
        else:
            self.title.setText(inspection.title)
            self.subtitle.setText(inspection.subtitle)
        say(self.notice, " ".join(filter(None, (inspection.notice, _move_notice(tab)))))
        if self._fold(self._own, True):
            self.display_pose()
            self.footing.display(snapshot)
            self.own_rotation.display(snapshot)
        if not snapshot.carrying:
            self._fields.setVisible(bool(fields := editing.fields_of(snapshot)))
            if fields and self._fold(self._fields, False):
                self.fields.display(fields)
        if self._fold(self._working, inspection.shows_working):
            self.working.display(snapshot.tree.route(*inspection.route), snapshot.probe_in(inspection.route[0]))
        self._display_facts(
            sorted(filter(None, (*inspection.facts, at_this_spot(snapshot))), key=lambda facts: not facts.leading)
        )
        if self._fold(self._rotations, False):
            self.bearing.display(snapshot.probe, [] if game.heading is BEARING else [BEARING])
            self.rotations.display(snapshot)
        if self._fold(self._other_games, False):
            self.other_games.display(snapshot)

    def display_pose(self) -> None:
        """Only the position and the heading, which keep up with a drag."""
        if self._own.is_open:
            snapshot = self._tab.snapshot
            self.positions.display(snapshot, snapshot.inspection.frames, snapshot.inspection.lossy)
            self.heading.display(snapshot.probe, [snapshot.coordinates.heading])

    def _display_facts(self, all_facts: Sequence[Facts]) -> None:
        while len(self._fact_sections) < len(all_facts):
            section = self._section("", view := FactsView())
            (self._further_facts if self._fact_sections else self._first_facts).addWidget(section)
            self._fact_sections.append((section, view))
        for (section, view), facts in zip(self._fact_sections, all_facts, strict=False):
            self._topics[section] = facts.topic or facts.title
            section.set_title(facts.title)
            if self._fold(section, facts.leading):
                view.display(facts.rows)
        for index, (section, _) in enumerate(self._fact_sections):
            section.setVisible(index < len(all_facts))

    def _section(self, title: str, body: QWidget) -> Section:
        section = Section(title, body)
        self._topics[section] = title
        section.toggled.connect(partial(self._toggled, section))
        return section

    def _fold(self, section: Section, is_open_at_first: bool) -> bool:
        """Open or fold a section as this tab has it. Returns whether it is open."""
        section.set_open(self._folds.is_open(self._tab.key, self._topics[section], is_open_at_first))
        return section.is_open

    def _toggled(self, section: Section, is_open: bool) -> None:
        self._folds.remember(self._tab.key, self._topics[section], is_open)
        self.display(self._tab)

    def _place(self, pose: Pose) -> None:
        self._tab.place(pose)

    def _set_field(self, name: str, text: str) -> None:
        self._tab.edit(edit := editing.set_field(self._tab.snapshot, name, text))
        self._tab.said.emit(f"{edit.label}: done")


def _move_notice(tab: AnyTab) -> str:
    if tab.moves_selection:
        return "Move is on: typing here edits the file."
    return f"Only the probe moves: {tab.why_not_moved}." if tab.why_not_moved else ""

"""The probe's height above the ground, and the way to the storeys over and under it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from viewer.games.snapshot import AnySnapshot
from viewer.ui.widgets.controls import icon_button, row
from viewer.ui.widgets.facts_view import FactsView


class FootingView(QWidget):
    def __init__(self, climb: Callable[[int], None]) -> None:
        super().__init__()
        self.words = FactsView()
        self.down = icon_button(
            "stairs-down", "Storey down", "Go to the floor under this one (Page Down)", partial(climb, -1)
        )
        self.up = icon_button("stairs-up", "Storey up", "Go to the floor over this one (Page Up)", partial(climb, 1))
        self.setLayout(row(self.words, self.down, self.up, stretch=0))

    def display(self, snapshot: AnySnapshot) -> None:
        self.setVisible((footing := snapshot.footing) is not None)
        if footing is not None:
            self.words.display([("", footing.words(snapshot.tree[snapshot.coordinates.world].unit))])
            for button, end in ((self.down, 0), (self.up, len(footing.column.y) - 1)):
                button.setVisible(footing.level is not None)
                button.setEnabled(footing.storey != end)

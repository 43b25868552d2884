"""The choice of the lap to look at, and of its ghost."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from viewer.files.source import Source
from viewer.games.lfs.document import Circuit
from viewer.games.lfs.locating import with_ghost
from viewer.games.lfs.settings import LfsSnapshot
from viewer.games.lfs.shown import Laps, chosen_ghost, current_lap, ghost_choices, name_in_file, timed_laps
from viewer.games.lfs.splitting import TimedLap, fastest
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor
from viewer.ui.widgets.controls import Choice, label, say
from viewer.ui.widgets.dialogs import tell

_ANOTHER_FILE = "Another file…"


class LapChoices:
    """Two lists and a notice, for the sidebar to lay out."""

    def __init__(self, parent: QWidget, tab: LfsTab, cursor: TimeCursor) -> None:
        self._parent, self._tab = parent, tab
        self.lap = Choice[int]("Lap", "Go to the start of a lap", {}, cursor.seek_sample)
        tip = "A second lap, driven alongside and plotted against distance"
        self.ghost = Choice[str | None]("Ghost", tip, {}, self._choose_ghost)
        self.notice = label(role="notice")
        self._offered: tuple[object, ...] = ()

    def display(self, snapshot: LfsSnapshot) -> None:
        laps, ghosts, timed = timed_laps(snapshot), ghost_choices(snapshot), current_lap(snapshot)
        if self._offered != (offered := (laps, ghosts, snapshot.document)):
            self._offered = offered
            self._offer(laps, ghosts, snapshot.document)
        if timed:
            self.lap.show_value(timed.rows.start)
        self.ghost.show_value(snapshot.settings.ghost if snapshot.settings.ghost in ghosts else "")
        say(self.notice, ghost.trouble if (ghost := chosen_ghost(snapshot)) else "")

    def _offer(self, laps: Laps, ghosts: Mapping[str, TimedLap], circuit: Circuit) -> None:
        lacks_path = len(laps) == 1 and not laps[0].is_split
        hint = "Open a .pth to split it" if circuit.track is None or circuit.is_example else "This path is no loop"
        self.lap.offer({hint if lacks_path else lap.caption: lap.rows.start for lap in laps})
        self.lap.setEnabled(bool(laps) and not lacks_path)
        options: dict[str, str | None] = {"Off": "", **{lap.captioned(name): name for name, lap in ghosts.items()}}
        if circuit.lap and not circuit.is_example:
            options[_ANOTHER_FILE] = None
        self.ghost.offer(options)
        self.ghost.setEnabled(bool(laps))

    def _choose_ghost(self, name: str | None) -> None:
        if name is None:
            self.display(self._tab.snapshot)
            self._open_ghost()
        else:
            self._tab.configure(replace(self._tab.snapshot.settings, ghost=name))

    def _open_ghost(self) -> None:
        tab, before = self._tab, self._tab.open_paths
        name, _ = QFileDialog.getOpenFileName(
            self._parent, "Open a ghost", str(before[-1].parent), "Laps (*.raf *.csv)"
        )
        if not name:
            return
        ghost = Path(name).resolve()

        def show(circuit: Circuit) -> None:
            if tab.open_paths == before:
                tab.revise(circuit)
                laps = circuit.other_laps
                self._choose_ghost(name_in_file(fastest(laps) or laps[0], laps))

        tab.work_requested.emit(
            f"Opening {ghost.name}",
            lambda progress: tab.game.load(with_ghost(before, ghost), Source(progress)),
            show,
            lambda cause: tell(self._parent, "Not opened", cause),
        )

"""A picture of the window, or a figure, made without a display."""

import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLoggingCategory
from PySide6.QtWidgets import QApplication

from viewer.files.source import Source
from viewer.games.game import AnyGame
from viewer.rows.document import Document
from viewer.scenes.capturing import Sight
from viewer.ui.files.exporting import save_picture
from viewer.ui.sharing.figure import Figure, FigureChoices
from viewer.ui.sharing.figures import write_figure
from viewer.ui.sharing.sights import show_sight
from viewer.ui.shell.application import destroy, offscreen_environment, prepare, settle
from viewer.ui.shell.window import Window
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.theme import ThemeChoice


@dataclass(frozen=True)
class Shot:
    """What `screenshot` is to show, and how. With a `figure` it is that, and otherwise the window."""

    documents: Sequence[tuple[AnyGame, Document]]
    sights: Sequence[Sight]
    tab: str
    size: tuple[int, int]
    theme: ThemeChoice
    since: str | None
    at: str | None
    figure: FigureChoices | None


def screenshot(shot: Shot, output: Path) -> None:
    os.environ.update(offscreen_environment(sys.platform, os.environ))
    # The offscreen platform warns about each window feature that it lacks.
    QLoggingCategory.setFilterRules("default.warning=false")
    prepare(QApplication(sys.argv[:1]))
    with tempfile.TemporaryDirectory() as folder:
        preferences = Preferences(Path(folder) / "preferences.ini")
        preferences.set("theme", shot.theme)
        preferences.set("tab", shot.tab)
        preferences.set("welcomed", True)
        window = Window(preferences)
        try:
            for owner, document in shot.documents:
                window.model.tabs[owner.coordinates.key].open(owner.with_ground(document, Source()))
            window.resize(*shot.size)
            window.show()
            for sight in shot.sights:
                show_sight(window.desk, sight)
            window.desk.show_tab(window.model.tabs[shot.tab])
            settle(window)
            if shot.since is not None:
                window.desk.changes.compare_now(window.desk.tab, shot.since)
                settle(window)
            if shot.at is not None:
                window.status.say(window.desk.go_to.go(shot.at, ask=False))
            settle(window)
            if shot.figure is None:
                save_picture(window, output)
            else:
                figure = Figure(window.desk, shot.figure)
                figure.for_print.make(figure.slow_parts())
                write_figure(figure, output)
        finally:
            window.desk.shut_down()
            destroy(window)

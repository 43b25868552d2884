import gc
import io
import os
import sys
import time
from functools import cache, lru_cache
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the program does. It must precede numpy.

import pytest
from hypothesis import settings
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from pytestqt.qtbot import QtBot

from tests.driving import Driver
from viewer.cli.app import run
from viewer.files.source import Source
from viewer.games.game import Game
from viewer.geometry.shading import shaded
from viewer.ui.canvas import relief_layer
from viewer.ui.shell.application import offscreen_environment, prepare
from viewer.ui.shell.window import Window
from viewer.ui.widgets.preferences import Preferences

os.environ.update(offscreen_environment(sys.platform, os.environ))
settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")

REFERENCE = Path(__file__).resolve().parents[2] / "shared" / "games"

# A document is a value, so windows can share the one that they start on. Reading it is a quarter of making a window.
_example_of = cache(lambda game, load=Game.load: load(game, (), Source()))
gc.set_threshold(50_000)  # As the program does.


def _wait(_, span_ms):
    """pytest-qt's own makes an event loop for each wait, and the process can hang as that is destroyed."""
    end = time.monotonic() + span_ms / 1000
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if time.monotonic() >= end:
            return
        time.sleep(0.001)


QtBot.wait = _wait


@pytest.fixture(scope="session")
def reference():
    """The folder of real files and right answers, which is not part of the project."""
    if not REFERENCE.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"the games' real files are not at {REFERENCE}")
    return REFERENCE


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    """One folder for all the examples of a property test; hundreds take seconds to delete."""
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture(scope="session")
def application(qapp):
    """Hundreds of windows show the same example, so each tile of its ground is shaded once."""
    with patch.object(relief_layer, "shaded", lru_cache(200)(shaded)):
        yield prepare(qapp)


@pytest.fixture
def first_tab():
    """The tab that the window opens on. A module about another one overrides this, and so builds only its own."""
    return "swg"


@pytest.fixture
def games():
    """The games that the window has tabs for; with none given, the program's own."""
    return ()


@pytest.fixture
def user(application, qtbot, tmp_path_factory, first_tab, games):
    """A user at a new 1280x720 window."""
    preferences = Preferences(tmp_path_factory.mktemp("preferences") / "preferences.ini")
    preferences.set("welcomed", True)
    preferences.set("tab", first_tab)
    with patch.object(Game, "load", lambda game, *_: _example_of(game)):
        window = Window(preferences, games)
    window.resize(1280, 720)
    with qtbot.waitExposed(window):
        window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    yield (driver := Driver(window, qtbot))
    driver.leave()


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process, and returns (status, out, err)."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        status = run([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return call

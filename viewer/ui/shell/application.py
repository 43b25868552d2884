"""Starting Qt and the window, and ending them."""

import os
import signal
import sys
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QThread, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from viewer.files.bundled import resource
from viewer.files.errors import InputError
from viewer.model.loading import Loader
from viewer.ui.panels.registry import panel_class
from viewer.ui.shell.window import Window
from viewer.ui.widgets.dialogs import tell
from viewer.ui.widgets.preferences import Preferences
from viewer.ui.widgets.text_size import USUAL_TEXT_PX
from viewer.ui.widgets.unfinished import finish_input

_SIGNAL_CHECK_MS = 200
# The other tabs are made ready once the first picture is up.
_WARM_UP_MS = 500
# A part of the window that follows a change does so within this time; slower timers only fade messages.
_FOLLOWING_MS = 500


def prepare(application: QApplication) -> QApplication:
    application.setApplicationName("Coordscope")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    font = application.font()
    if "QT_QPA_FONTDIR" in os.environ:
        # Qt then has no system font to start from, and would take the folder's first, which may be symbols.
        font.setFamilies(["Segoe UI", "Tahoma", "Arial", "DejaVu Sans"])
    font.setPixelSize(USUAL_TEXT_PX)
    application.setFont(font)
    return application


def run(paths: Sequence[Path]) -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        raise InputError("there is no display for a window; `coordscope screenshot` and the other commands need none")
    application = prepare(QApplication(sys.argv[:1]))
    window = Window(Preferences())
    sys.excepthook = ErrorReporter(window)
    _keep_edits_when_killed(window)
    window.show()
    QTimer.singleShot(0, window, lambda: window.desk.opener.open(paths))
    QTimer.singleShot(0, window, window.recovery.offer)
    QTimer.singleShot(_WARM_UP_MS, window, lambda: window.model.warm_up(panel_class))
    status = application.exec()
    sys.excepthook = sys.__excepthook__
    destroy(window)
    return status


class ErrorReporter:
    """A hook that tells the user of an exception in a slot, which Qt only prints: once for each place."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._reported: set[str] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        place = "".join(traceback.format_tb(trace))
        if place not in self._reported:
            self._reported.add(place)
            if sys.stderr:
                sys.stderr.write(details)
            text = f"Coordscope met an error of its own: {error!r}\n\nYour edits are still here, and can be saved."
            # Later, because this may have been raised in the middle of painting.
            QTimer.singleShot(0, self._window, lambda: tell(self._window, "Unexpected error", text, details))


def offscreen_environment(platform: str, environment: Mapping[str, str]) -> dict[str, str]:
    """What Qt needs to draw without a display. On Windows it looks for fonts only where it is told to."""
    fonts = environment.get("QT_QPA_FONTDIR", rf"{environment.get('WINDIR', 'C:/Windows')}\Fonts")
    return {"QT_QPA_PLATFORM": "offscreen"} | ({"QT_QPA_FONTDIR": fonts} if platform == "win32" else {})


class _LayoutWatch(QObject):
    """A filter that notes layout requests. A change of size climbs one layout in each turn of the event loop."""

    stirred = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.stirred |= event.type() == QEvent.Type.LayoutRequest
        return False


def settle(window: QWidget) -> None:
    """Handle events until the window has nothing left to do and its layout has stopped moving."""
    application, watch = QApplication.instance(), _LayoutWatch()
    assert application is not None
    application.installEventFilter(watch)
    while True:
        timers = (timer for timer in window.findChildren(QTimer) if timer.isActive() and timer.isSingleShot())
        waits_ms = [timer.remainingTime() for timer in timers if timer.interval() <= _FOLLOWING_MS]
        waits_ms += [5 for loader in window.findChildren(Loader) if loader.busy]
        if not (watch.stirred or waits_ms):
            break
        QThread.msleep(min([*waits_ms, 5]))
        watch.stirred = bool(waits_ms)
        application.processEvents()
    application.removeEventFilter(watch)


def _keep_edits_when_killed(window: Window) -> None:
    def die(number: int, _: object) -> None:
        finish_input()
        window.recovery.keep()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), die)
    # Python handles a signal only while it runs, and Qt's loop may wait for ever.
    wake = QTimer(window, interval=_SIGNAL_CHECK_MS)
    wake.timeout.connect(lambda: None)
    wake.start()


def destroy(window: Window) -> None:
    """Destroy the window now. At the interpreter's exit widgets go in any order, which can crash it."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

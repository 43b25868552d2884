"""What the benchmarks share. Each `bench_*.py` here has `measure()`, which yields `Figure`s."""

import gc
import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # The offscreen platform warns of what it lacks.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the program does, and for the peers alike.
gc.set_threshold(50_000)  # Likewise.

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT.parent / "shared" / "games"


@dataclass(frozen=True)
class Figure:
    """`limit` is the most that ours / peer may be: 5 for "at most 5 times", 1/20 for "20 times faster"."""

    work: str
    ours: float
    peer_name: str
    peer: float
    limit: float
    unit: str = "ms"

    @property
    def met(self):
        return self.ours <= self.limit * self.peer

    def __str__(self):
        def ratio(value):
            return f"{value:.3g}×" if value >= 1 or self.limit >= 1 else f"{1 / max(value, 1e-9):,.1f}× faster"

        cells = (
            self.work,
            f"{self.ours:,.1f} {self.unit}",
            f"{self.peer_name}: {self.peer:,.1f} {self.unit}",
            ratio(self.ours / self.peer),
            ratio(self.limit) + ("" if self.met else " **missed**"),
        )
        return f"| {' | '.join(cells)} |"


def median_ms(work, repeats=15):
    """Process time, so that other programs on the machine count for little. The first call is a warm-up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def in_turns(*works, rounds=9):
    """The median process time of each. They take turns, so that a busy spell of the machine weighs on all."""
    times = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, own in zip(works, times, strict=True):
            start = time.process_time()
            work()
            own.append(1000 * (time.process_time() - start))
    return [statistics.median(own[1:]) for own in times]


def application():
    from PySide6.QtWidgets import QApplication

    from viewer.ui.shell.application import prepare

    return QApplication.instance() or prepare(QApplication([]))


@contextmanager
def window_on(key, document=None):
    """The real window at 1920x1080, on one game's tab."""
    app = application()
    from viewer.ui.shell.window import Window
    from viewer.ui.widgets.preferences import Preferences

    with tempfile.TemporaryDirectory() as folder:
        window = Window(Preferences(Path(folder) / "preferences.ini"))
        window.resize(1920, 1080)
        window.show()
        window.desk.show_tab(window.model.tabs[key])
        if document is not None:
            window.desk.tab.open(document)
        app.processEvents()
        try:
            yield window
        finally:
            window.desk.tab.undo_stack.setClean()
            window.close()


def sweep_ms(move, frames=60):
    """The mean cost of a frame over one long movement there and back, so that a cache has to be refilled."""
    start = time.process_time()
    for step in [1] * (frames // 2) + [-1] * (frames // 2):
        move(step)
        application().processEvents()
    return 1000 * (time.process_time() - start) / frames


@contextmanager
def plot_like(view):
    """An empty pyqtgraph plot of the same size as a view."""
    import pyqtgraph as pg
    from PySide6.QtCore import Qt

    plot = pg.PlotWidget()
    plot.resize(view.size())
    plot.setWindowFlag(Qt.WindowType.ToolTip)  # Taking the focus would end a drag.
    plot.show()
    plot.setRange(xRange=(-8192, 8192), yRange=(-8192, 8192))
    try:
        yield plot
    finally:
        plot.hide()

"""The one time cursor, and the controls that play, step and scrub it."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSlider, QWidget

from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot, probe_rides, shown_lap
from viewer.geometry.numbers import fixed
from viewer.model.tab import Tab
from viewer.ui.widgets.controls import Choice, action, described, label, row, tool_button
from viewer.ui.widgets.icons import set_icon

LfsTab = Tab[Circuit, LfsSettings]

FRAME_MS = 33
_SPEEDS = {"0.1×": 0.1, "0.25×": 0.25, "1×": 1.0, "4×": 4.0}


class TimeCursor(QObject):
    """The moment that is shown. Playing follows the wall clock, or on live data keeps to the newest sample."""

    toggled = Signal()

    def __init__(self, parent: QObject, tab: LfsTab) -> None:
        super().__init__(parent)
        self._tab = tab
        self.speed = 1.0
        self.follows_live = False
        self._ticked_s = 0.0
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def is_running(self) -> bool:
        return self.follows_live or self._timer.isActive()

    def seek(self, time_s: float, *, takes_probe: bool = False) -> None:
        """The user's own move, which stops playing."""
        self.pause()
        self.show(self._tab.snapshot.settings.feed, time_s, takes_probe=takes_probe)

    def seek_sample(self, index: int, *, takes_probe: bool = False) -> None:
        if lap := shown_lap(self._tab.snapshot):
            self.seek(float(lap.times_s[min(max(index, 0), len(lap) - 1)]), takes_probe=takes_probe)

    def step(self, samples: int) -> None:
        if lap := shown_lap(snapshot := self._tab.snapshot):
            self.seek_sample(lap.index_at(snapshot.settings.time_s) + samples)

    def show(self, feed: Lap | None, time_s: float, *, takes_probe: bool = False) -> None:
        """Show a moment of a feed, or with None of the document's lap."""
        snapshot, pose = self._tab.snapshot, None
        if lap := feed or snapshot.document.lap:
            time_s = min(max(time_s, float(lap.times_s[0])), float(lap.times_s[-1]))
            if takes_probe or probe_rides(snapshot):
                pose = lap.pose(lap.index_at(time_s))
        goes_on = self.is_running or QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        publish = self._tab.stream if goes_on else self._tab.configure
        publish(replace(snapshot.settings, feed=feed, time_s=time_s), pose)

    def refresh(self) -> None:
        self._tab.configure(self._tab.snapshot.settings)

    def play(self) -> None:
        if (lap := shown_lap(self._tab.snapshot)) and len(lap) > 1:
            if self._tab.snapshot.settings.time_s >= lap.times_s[-1]:
                self.seek_sample(0)
            self._ticked_s = time.monotonic()
            self._timer.start()
            self.toggled.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.follows_live = False
        self.toggled.emit()

    def follow_live(self) -> None:
        self._timer.stop()
        self.follows_live = True
        self.toggled.emit()

    def _tick(self) -> None:
        snapshot, now_s = self._tab.snapshot, time.monotonic()
        time_s = snapshot.settings.time_s + (now_s - self._ticked_s) * self.speed
        self._ticked_s = now_s
        self.show(snapshot.settings.feed, time_s)
        if not (lap := shown_lap(snapshot)) or time_s >= lap.times_s[-1]:
            self.pause()


class Transport(QWidget):
    play_wanted = Signal()

    def __init__(self, cursor: TimeCursor) -> None:
        super().__init__()
        self._cursor = cursor
        self.play = action(self, "Play", "Play or pause", self._toggle, "K", "play")
        self.back = action(self, "Step back", "The sample before", lambda: cursor.step(-1), ",", "skip-previous")
        self.forward = action(self, "Step forward", "The next sample", lambda: cursor.step(1), ".", "skip-next")
        self.slider = described(QSlider(Qt.Orientation.Horizontal), "Time", "Drag to scrub; arrows step a sample")
        self.slider.actionTriggered.connect(lambda: cursor.seek_sample(self.slider.sliderPosition()))
        self._clock = label(wrap=False)
        self._clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._clock.setFixedWidth(self.fontMetrics().horizontalAdvance("00000.00 s"))
        speed = Choice("Playing speed", "How fast Play runs", _SPEEDS, self._set_speed)
        speed.show_value(cursor.speed)
        buttons = map(tool_button, (self.back, self.play, self.forward))
        self.setLayout(row(*buttons, self.slider, self._clock, speed, stretch=3))
        cursor.toggled.connect(self._show_state)

    def display(self, snapshot: LfsSnapshot) -> None:
        lap = shown_lap(snapshot)
        self.setEnabled(lap is not None)
        index = lap.index_at(snapshot.settings.time_s) if lap else 0
        self.slider.setRange(0, len(lap) - 1 if lap else 0)
        self.slider.setPageStep(self.slider.maximum() // 20 + 1)
        self.slider.setValue(index)
        self._clock.setText(f"{fixed(lap.times_s[index], 2)} s" if lap else "")

    def _toggle(self) -> None:
        if self._cursor.is_running:
            self._cursor.pause()
        else:
            self.play_wanted.emit()

    def _set_speed(self, speed: float) -> None:
        self._cursor.speed = speed

    def _show_state(self) -> None:
        if (text := "Pause" if self._cursor.is_running else "Play") != self.play.text():
            self.play.setText(text)
            set_icon(self.play, text.lower())

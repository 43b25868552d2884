"""The one time cursor, and the controls that play, step and scrub it."""

from dataclasses import replace
from enum import Enum
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSlider, QWidget

from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.playback import Playback
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot, probe_rides, shown_lap
from viewer.games.lfs.shown import current_lap
from viewer.geometry.numbers import fixed
from viewer.model.tab import Tab
from viewer.ui.panels.lfs.readout import Readout
from viewer.ui.widgets.controls import Choice, action, described, row, tool_button
from viewer.ui.widgets.icons import set_icon
from viewer.ui.widgets.theme import current_theme

LfsTab = Tab[Circuit, LfsSettings]

FRAME_MS = 33
# Playing starts and stops this long after it is told to, so that the relay hears of it in time.
_NOTICE_S = 0.04
_SPEEDS = {f"{speed:g}×": speed for speed in (0.1, 0.25, 1.0, 2.0, 4.0, 10.0)}


class Repeat(Enum):
    ONCE = "Once"
    LAP = "Loop lap"
    ALL = "Loop all"


class TimeCursor(QObject):
    """The moment that is shown. Playing follows the wall clock, or on live data keeps to the newest sample."""

    toggled = Signal()  # It has started or stopped, or plays in another way.
    sought = Signal()  # The user has moved it.

    def __init__(self, parent: QObject, tab: LfsTab) -> None:
        super().__init__(parent)
        self._tab = tab
        self.speed, self.repeat = 1.0, Repeat.ONCE
        self.playback: Playback | None = None
        self.follows_live = False
        #: The clock's time at which the last start or stop takes effect.
        self.toggled_s = 0.0
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self.catch_up)

    @property
    def is_running(self) -> bool:
        return self.follows_live or self.playback is not None

    def seek(self, time_s: float, *, takes_probe: bool = False) -> None:
        """The user's own move, which stops playing."""
        self.pause()
        self.show(self._tab.snapshot.settings.feed, time_s, takes_probe=takes_probe)
        self.sought.emit()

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

    def play(self) -> None:
        """Play on from the cursor, or from the start if that is at the end."""
        snapshot, soon_s = self._tab.snapshot, perf_counter() + _NOTICE_S
        lap, time_s = shown_lap(snapshot), self.playback.time_at(soon_s) if self.playback else snapshot.settings.time_s
        if self.repeat is Repeat.LAP and (timed := current_lap(snapshot)):
            lap = timed.lap
        if lap and len(lap) > 1:
            from_s = time_s if lap.times_s[0] <= time_s < lap.times_s[-1] else float(lap.times_s[0])
            self._run(Playback(lap, from_s, self.speed, self.repeat is not Repeat.ONCE, soon_s), follows_live=False)

    def pause(self) -> None:
        self._run(None, follows_live=False)

    def hold(self) -> None:
        """Pause on the last sample that is sent, so that the window and the user's program show the same one."""
        playback = self.playback
        self.pause()
        if playback:
            self.show(self._tab.snapshot.settings.feed, playback.last_due_s(self.toggled_s))

    def follow_live(self) -> None:
        self._run(None, follows_live=True)

    def play_as(self, speed: float, repeat: Repeat) -> None:
        self.speed, self.repeat = speed, repeat
        if self.playback:
            self.play()

    def catch_up(self) -> None:
        """Show the moment that playing has reached."""
        if playback := self.playback:
            time_s, end_s = playback.time_at(perf_counter()), float(playback.lap.times_s[-1])
            self.show(self._tab.snapshot.settings.feed, min(time_s, end_s))
            if time_s >= end_s and not playback.loops:
                self.pause()

    def _run(self, playback: Playback | None, *, follows_live: bool) -> None:
        self.playback, self.follows_live = playback, follows_live
        self.toggled_s = playback.began_s if playback else perf_counter() + _NOTICE_S
        if playback:
            self._timer.start()
        else:
            self._timer.stop()
        self.toggled.emit()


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
        self._clock = Readout(widest="0000.00 s")
        self.speed = Choice("Playing speed", "How fast Play runs, and sends", _SPEEDS, self._set_manner)
        self.speed.show_value(cursor.speed)
        repeats = {repeat.value: repeat for repeat in Repeat}
        self.repeat = Choice("Repeat", "Whether Play goes round again", repeats, self._set_manner)
        self.repeat.setMinimumContentsLength(6)
        buttons = map(tool_button, (self.back, self.play, self.forward))
        self.setLayout(row(*buttons, self.slider, self._clock, self.speed, self.repeat, stretch=3))
        cursor.toggled.connect(self._show_state)

    def display(self, snapshot: LfsSnapshot) -> None:
        lap = shown_lap(snapshot)
        self.setEnabled(lap is not None)
        index = lap.index_at(snapshot.settings.time_s) if lap else 0
        self.slider.setRange(0, len(lap) - 1 if lap else 0)
        self.slider.setPageStep(self.slider.maximum() // 20 + 1)
        self.slider.setValue(index)
        self._clock.show_words([(current_theme().text, f"{fixed(lap.times_s[index], 2)} s" if lap else "")])

    def _toggle(self) -> None:
        if self._cursor.is_running:
            self._cursor.hold()
        else:
            self.play_wanted.emit()

    def _set_manner(self, chosen: object) -> None:
        self._cursor.play_as(self.speed.value, self.repeat.value)

    def _show_state(self) -> None:
        if (text := "Pause" if self._cursor.is_running else "Play") != self.play.text():
            self.play.setText(text)
            set_icon(self.play, text.lower())

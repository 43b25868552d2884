"""The tab: the map, the car and the plots on one time cursor, beside the listener."""

from dataclasses import replace
from enum import Enum
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from viewer.games.lfs.document import Circuit
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.packet import CLASSIC, encode
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot, probe_rides, shown_lap
from viewer.games.lfs.shown import current_lap, timed_laps
from viewer.geometry.arrays import Floats
from viewer.ui.panels.base import Panel
from viewer.ui.panels.lfs.channel_plots import ChannelPlots
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor, Transport
from viewer.ui.panels.lfs.instruments import CarView, GGPlot
from viewer.ui.panels.lfs.lap_choices import LapChoices
from viewer.ui.panels.lfs.live_box import LiveBox
from viewer.ui.panels.lfs.packet_view import PacketView
from viewer.ui.panels.lfs.send_box import SendBox
from viewer.ui.panels.lfs.track_map import TrackMap
from viewer.ui.widgets.controls import Choice, Section, action, button, column, form, holder, row, splitter, tool_button
from viewer.ui.widgets.dialogs import ask
from viewer.ui.widgets.theme import current_theme

_PREDICTIONS_S = {"Off": None, "dt to the next sample": 0.0} | {f"dt {s:g} s": s for s in (0.1, 0.5, 1.0, 2.0)}
# Laying out a long packet takes longer than a frame.
_PACKET_REFRESH_MS = 200
_ALL = "All of it"


class CarSource(Enum):
    DOCUMENT = "document"
    LIVE = "Live"
    PASTED = "Pasted packet"


class LfsPanel(Panel[Circuit, LfsSettings]):
    keys = (
        ("K", "play or pause"),
        (", and .", "step back and forward"),
        ("Left, Right", "on a plot, the same"),
        ("Arrows", "on the car, orbit it"),
        ("B", "show a packet's bytes"),
        ("S", "save the samples as CSV"),
    )

    def __init__(self, tab: LfsTab) -> None:
        super().__init__(tab)
        self.time_cursor = TimeCursor(self, tab)
        self.map = TrackMap(tab, self.time_cursor)
        self.car_view, self.g_g = CarView(tab), GGPlot(tab)
        self.channels = ChannelPlots(tab, self.time_cursor)
        self.transport = Transport(self.time_cursor)
        self.packet, self.live = PacketView(), LiveBox(tab)
        self.sending = SendBox(tab, self.time_cursor, lambda: self.live.listener.port)
        self.laps = LapChoices(self, tab, self.time_cursor)
        self._pasted: Lap | None = None
        self._awaits_live = False
        self.sources = Choice[CarSource]("Car", "Whose samples are shown", {}, self._show_source)
        self.prediction = Choice[float | None](
            "Predict",
            "The ring is Pos + Vel × dt; the dot is the real sample then",
            _PREDICTIONS_S,
            self._set_prediction,
        )
        tip = "Write the samples, with speed, distance and the vectors in the car's axes"
        self.save = button("Save as CSV…", tip, self._save)
        self._save_action = action(self, self.save.text(), tip, self._save, "S")
        self.send_section = Section("Send to your program", self.sending, is_open=False)
        self.live_section = Section("Live from the game", self.live, is_open=False)
        self.show_packet = action(
            self, "Packet", "See a packet's bytes, or paste one", self._turn_page, "B", "code-array"
        )
        self.show_packet.setCheckable(True)
        transport = self.transport
        self.edit_actions = [transport.play, transport.back, transport.forward, self.show_packet, self._save_action]
        self._packet_timer = QTimer(self, singleShot=True, interval=_PACKET_REFRESH_MS)
        self._packet_timer.timeout.connect(self._display_packet)
        self._lay_out()
        self.transport.play_wanted.connect(self._play)
        self.packet.edited.connect(self._display_packet)
        self.packet.car_wanted.connect(self._show_pasted)
        self.live.started.connect(self._await_live)
        self.live.started.connect(self.sending.yield_to_listener)
        self.live.stopped.connect(self.time_cursor.pause)
        self.live.arrived.connect(self._take_arrivals)
        self.live.cleared.connect(self._forget_live)
        self.live.opts_changed.connect(self._display_packet)
        self.live.said.connect(tab.said)

    @property
    def source(self) -> CarSource:
        feed = self.tab.snapshot.settings.feed
        return CarSource.DOCUMENT if feed is None else CarSource.PASTED if feed is self._pasted else CarSource.LIVE

    def display(self, snapshot: LfsSnapshot, previous: LfsSnapshot | None) -> None:
        settings, lap = snapshot.settings, shown_lap(snapshot)
        if previous is None:
            self.recolour()
        if previous and previous.document is not snapshot.document and settings.feed is None:
            self.time_cursor.pause()
            if lap and probe_rides(previous) and not probe_rides(snapshot):
                self.time_cursor.show(None, settings.time_s, takes_probe=True)
                return
        self.map.display(snapshot, previous)
        self.transport.display(snapshot)
        self._instruments.setVisible(lap is not None)
        self.channels.setVisible(lap is not None)
        for control in (self.prediction, self.save, self._save_action):
            control.setEnabled(lap is not None)
        self.sending.setEnabled(lap is not None or self.sending.target is not None)
        if lap:
            self.channels.display(snapshot, lap)
        self.laps.display(snapshot)
        self.prediction.show_value(settings.prediction_s)
        self._display_sources()
        if self.tab.is_streaming:
            self._display_packet_soon()
        else:
            self._display_packet()

    def recolour(self) -> None:
        for plot in self.channels.plots:
            plot.restyle(current_theme())

    def first_view(self) -> None:
        self._show_map()
        super().first_view()

    def reveal(self, points: Floats) -> None:
        self._show_map()
        super().reveal(points)

    @property
    def holds_work(self) -> bool:
        return self.live.listener.port is not None or bool(len(self.live.listener.recorder))

    def may_close(self) -> bool:
        return self.live.saver.may_discard()

    def shut_down(self) -> None:
        self.time_cursor.pause()
        self.live.shut_down()
        self.sending.stop()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._take_arrivals()

    def hideEvent(self, event: QHideEvent) -> None:
        """Pause: a car that plays on unseen would drag the shared probe about in the other tabs.

        A window that is only minimised plays on, since it may be feeding another program.
        """
        super().hideEvent(event)
        if not (self.time_cursor.follows_live or event.spontaneous()):
            self.time_cursor.pause()

    def _lay_out(self) -> None:
        self._instruments = holder(column(self.car_view, self.g_g, gap_px=2))
        self._pages = QStackedWidget()
        self._pages.addWidget(splitter(Qt.Orientation.Vertical, {self.map: 365, self.channels: 185}))
        self._pages.addWidget(self.packet)
        bar = row(self.transport, tool_button(self.show_packet, with_text=True), stretch=0, margins_px=(4, 0, 4, 2))
        laps = self.laps
        choices = form({"Car": self.sources, "Lap": laps.lap, "Ghost": laps.ghost, "Predict": self.prediction})
        sections = self.send_section, self.live_section
        sidebar = column(choices, laps.notice, self.save, *sections, self._instruments, stretch=5)
        sidebar.addStretch()
        self.arrange(sidebar, holder(column(self._pages, bar, stretch=0)))

    def _display_sources(self) -> None:
        own = self.tab.snapshot.document.lap
        feeds = {CarSource.LIVE: len(self.live.listener.recorder), CarSource.PASTED: self._pasted}
        offered = {source.value: source for source, there in feeds.items() if there}
        self.sources.offer({own.title if own else "None: open a lap": CarSource.DOCUMENT} | offered)
        self.sources.show_value(self.source)

    def _display_packet_soon(self) -> None:
        if not self._packet_timer.isActive():
            self._packet_timer.start()

    def _display_packet(self) -> None:
        if not self.show_packet.isChecked():
            return
        snapshot, recorder = self.tab.snapshot, self.live.listener.recorder
        if self.time_cursor.follows_live and recorder.last_datagram is not None:
            self.packet.display("The last datagram", recorder.last_datagram, recorder.opts, recorder.opts)
        elif lap := shown_lap(snapshot):
            data = encode(lap.packet_values(lap.index_at(snapshot.settings.time_s)))
            self.packet.display("The sample at the cursor, packed anew", data, CLASSIC, recorder.opts)
        else:
            self.packet.display("Paste a packet, open a lap, or listen.", None, None, recorder.opts)

    def _play(self) -> None:
        if self.source is CarSource.LIVE and self.live.listener.port is not None:
            self.time_cursor.follow_live()
            self._take_arrivals()
        else:
            self.time_cursor.play()

    def _await_live(self) -> None:
        self._awaits_live = True
        self.time_cursor.follow_live()

    def _take_arrivals(self) -> None:
        if not self.isVisible():
            return
        lap, cursor, settings = self.live.listener.recorder.lap, self.time_cursor, self.tab.snapshot.settings
        if lap and cursor.follows_live:
            is_new = self._awaits_live or settings.feed is None or settings.feed.is_demo != lap.is_demo
            self._awaits_live = False
            cursor.show(lap, float(lap.times_s[-1]), takes_probe=is_new)
            if is_new:
                self.map.fit()
        elif lap and self.source is CarSource.LIVE:
            self.tab.stream(replace(settings, feed=lap))
        else:
            self._display_sources()
            self._display_packet_soon()

    def _forget_live(self) -> None:
        if self.source is CarSource.LIVE:
            self._show_source(CarSource.DOCUMENT)
            if self.live.listener.port is not None:
                self._await_live()
        self._display_sources()

    def _show_source(self, source: CarSource) -> None:
        feed = {CarSource.LIVE: self.live.listener.recorder.lap, CarSource.PASTED: self._pasted}.get(source)
        self.time_cursor.pause()
        self.time_cursor.show(feed, 0.0, takes_probe=True)
        if source is CarSource.LIVE and self.live.listener.port is not None:
            self._play()
        self.map.fit()

    def _show_pasted(self, lap: Lap) -> None:
        self._pasted = lap
        self._show_map()
        self._show_source(CarSource.PASTED)

    def _show_map(self) -> None:
        self.show_packet.setChecked(False)
        self._turn_page()

    def _turn_page(self) -> None:
        self._pages.setCurrentIndex(int(self.show_packet.isChecked()))
        self._display_packet()

    def _save(self) -> None:
        snapshot, saver = self.tab.snapshot, self.live.saver
        if not (timed := current_lap(snapshot)):
            return
        if len(timed_laps(snapshot)) == 1:
            answer: str | None = _ALL
        else:
            question = f"Save all of {timed.recording.title}, or only the lap at the cursor?"
            answer = ask(self, "Save as CSV", question, (_ALL, timed.name))
        if answer == timed.name:
            saver.save(timed.lap, f"{Path(timed.recording.title).stem} {timed.name.lower()}")
        elif answer and self.source is CarSource.LIVE:
            saver.save_live()
        elif answer:
            saver.save(timed.recording, Path(timed.recording.title).stem)

    def _set_prediction(self, prediction_s: float | None) -> None:
        self.tab.configure(replace(self.tab.snapshot.settings, prediction_s=prediction_s))

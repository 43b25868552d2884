"""The time plots, each under the choice of its channel and its values at the cursor."""

from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtWidgets import QSizePolicy, QWidget

from viewer.games.lfs.channels import CHANNELS
from viewer.games.lfs.lap import Lap
from viewer.games.lfs.settings import LfsSettings
from viewer.games.lfs.time_page import TimePage
from viewer.geometry.numbers import fixed
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor
from viewer.ui.panels.lfs.plots import TimePlot
from viewer.ui.widgets.controls import Choice, column, row
from viewer.ui.widgets.facts_view import RichLabel
from viewer.ui.widgets.theme import current_theme


class ChannelPlots(QWidget):
    def __init__(self, tab: LfsTab, cursor: TimeCursor) -> None:
        super().__init__()
        self._tab = tab
        self.page = TimePage()
        self.plots: list[TimePlot] = []
        self.choices: list[Choice[str]] = []
        self._readings: list[RichLabel] = []
        layout = column(gap_px=1)
        for index in range(len(LfsSettings().channels)):
            names = {name: name for name in CHANNELS}
            choice = Choice(f"Channel {index + 1}", "What to plot against time", names, partial(self._choose, index))
            choice.setFixedWidth(190)
            reading = RichLabel()
            reading.setWordWrap(False)
            reading.setMargin(2)
            reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self.choices.append(choice)
            self._readings.append(reading)
            self.plots.append(TimePlot(f"Time plot {index + 1}", cursor, self.page))
            heading = row(choice, reading, stretch=1, margins_px=(4, 1, 4, 0))
            layout.addLayout(heading)
            layout.addWidget(self.plots[-1], 1)
        self.setLayout(layout)

    def display(self, lap: Lap, settings: LfsSettings) -> None:
        theme, now = current_theme(), lap.between(settings.time_s, settings.time_s)
        time_s = float(now["time_s"][0])
        self.page.turn_to(lap, time_s, grows=settings.feed is not None)
        for name, choice, reading, plot in zip(
            settings.channels, self.choices, self._readings, self.plots, strict=True
        ):
            channel = CHANNELS[name]
            choice.show_value(name)
            plot.display(lap, time_s, channel)
            parts = [
                f'<span style="color:{theme.axis(axis)}">{escape(curve)}</span> {fixed(value, 2)}'
                for (axis, curve), value in zip(channel.curves, channel.values(now)[0], strict=True)
            ]
            reading.setText(" &nbsp; ".join(parts) + f" {escape(channel.unit)}")

    def _choose(self, index: int, name: str) -> None:
        settings = self._tab.snapshot.settings
        channels = (*settings.channels[:index], name, *settings.channels[index + 1 :])
        self._tab.configure(replace(settings, channels=channels))

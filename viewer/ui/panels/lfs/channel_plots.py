"""The plots, each under the choice of its channel and its values at the cursor."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from PySide6.QtWidgets import QWidget

from viewer.games.lfs import traces
from viewer.games.lfs.channels import CHANNELS, INTERVAL, TIME_GAINED, Channel
from viewer.games.lfs.ghost import Ghost, gained_text
from viewer.games.lfs.lap import Lap, nearest
from viewer.games.lfs.page import distance_page, time_page
from viewer.games.lfs.settings import LfsSettings, LfsSnapshot, shown_lap
from viewer.games.lfs.shown import shown_ghost
from viewer.games.lfs.timing import mishaps
from viewer.geometry.numbers import fixed
from viewer.ui.panels.lfs.cursor import LfsTab, TimeCursor
from viewer.ui.panels.lfs.plots import TracePlot
from viewer.ui.panels.lfs.readout import Readout, Words
from viewer.ui.panels.lfs.scenery import ghost_colour
from viewer.ui.widgets.controls import Choice, column, row
from viewer.ui.widgets.theme import Theme, current_theme

_CHOICE_PX = 190


class ChannelPlots(QWidget):
    """Against time; or, while there is a ghost, the lap at the cursor against distance."""

    def __init__(self, tab: LfsTab, cursor: TimeCursor) -> None:
        super().__init__()
        self._tab, self._cursor = tab, cursor
        self._time_page, self._distance_page = time_page(), distance_page()
        self.page = self._time_page
        count = len(LfsSettings().channels)
        self.plots = [TracePlot(f"Time plot {n}", is_numbered=n == count) for n in range(1, count + 1)]
        self.choices = [
            Choice[str](f"Channel {n + 1}", "What to plot", {}, partial(self._choose, n)) for n in range(count)
        ]
        self.readouts = [Readout() for _ in range(count)]
        self._traces = lru_cache(count)(_traces)
        layout = column(gap_px=0)
        for choice, readout, plot in zip(self.choices, self.readouts, self.plots, strict=True):
            choice.setFixedWidth(_CHOICE_PX)
            plot.sought.connect(self._seek)
            plot.stepped.connect(cursor.step)
            plot.zoomed.connect(self._zoom)
            layout.addLayout(row(choice, readout, stretch=1, gap_px=8, margins_px=(4, 1, 4, 1)))
            layout.addWidget(plot, 1)
        self.setLayout(layout)

    def display(self, snapshot: LfsSnapshot, lap: Lap) -> None:
        theme, settings, ghost = current_theme(), snapshot.settings, shown_ghost(snapshot)
        index = lap.index_at(settings.time_s)
        if ghost:
            self.page, place = self._distance_page, float(ghost.own.along_m[ghost.own.index_of(index)])
            self.page.turn_to(place, 0.0, traces.lap_axis_m(ghost))
        else:
            self.page, place = self._time_page, float(lap.times_s[index])
            self.page.turn_to(place, float(lap.times_s[0]), float(lap.times_s[-1]), grows=settings.feed is not None)
        offered = {name: name for name in (*CHANNELS, *([TIME_GAINED] if ghost else []))}
        names = settings.ghost_channels if ghost else settings.channels
        for name, choice, readout, plot in zip(names, self.choices, self.readouts, self.plots, strict=True):
            choice.offer(offered)
            choice.show_value(name)
            if ghost and name == TIME_GAINED:
                gained_s = ghost.gained_at(ghost.own.index_of(index))
                colour = theme.good if gained_s >= 0.005 else theme.error if gained_s <= -0.005 else theme.dim
                readout.show_words([(colour, gained_text(gained_s))])
                plot.key, colours = [(theme.text, f"{name} (s)")], [theme.text]
            else:
                channel = CHANNELS[name]
                named = [(_colour(theme, axis), curve) for axis, curve in channel.curves]
                readout.show_words(_reading(theme, channel, lap, index, ghost))
                plot.key, colours = [(theme.text, f"{name} ({channel.unit})"), *named], [colour for colour, _ in named]
            plot.line.setValue(place)
            own, ghosts = self._traces(lap, ghost, name, self.page.range)
            plot.display(self.page, colours, own, ghosts, steadily=self._tab.is_streaming)

    def _seek(self, place: float) -> None:
        if ghost := shown_ghost(self._tab.snapshot):
            self._cursor.seek_sample(ghost.own.rows.start + nearest(ghost.own.along_m, place))
        else:
            self._cursor.seek(place)

    def _zoom(self, factor: float) -> None:
        self.page.zoom(factor)
        if lap := shown_lap(self._tab.snapshot):
            self.display(self._tab.snapshot, lap)

    def _choose(self, index: int, name: str) -> None:
        settings, has_ghost = self._tab.snapshot.settings, shown_ghost(self._tab.snapshot) is not None
        upper, lower = settings.ghost_channels if has_ghost else settings.channels
        chosen = (upper, name) if index else (name, lower)
        self._tab.configure(
            replace(settings, ghost_channels=chosen) if has_ghost else replace(settings, channels=chosen)
        )


def _traces(lap: Lap, ghost: Ghost | None, name: str, span: traces.Range) -> tuple[traces.Trace, traces.Trace | None]:
    """The car's, and the ghost's if it has one."""
    if ghost is None:
        return traces.against_time(lap, CHANNELS[name], span), None
    if name == TIME_GAINED:
        return traces.time_gained(ghost, span), traces.level_with_ghost(span)
    return traces.against_distance(ghost.own, CHANNELS[name], span), traces.of_ghost(ghost, CHANNELS[name], span)


def _colour(theme: Theme, axis: str) -> str:
    return theme.axis(axis) if axis else theme.text


def _reading(theme: Theme, channel: Channel, lap: Lap, index: int, ghost: Ghost | None) -> Words:
    words = []
    for (axis, curve), value in zip(channel.curves, channel.values(lap, slice(index, index + 1))[0], strict=True):
        if np.isfinite(value):
            words += [(_colour(theme, axis), f"  {curve} " if curve else "  "), (theme.text, fixed(value, 2))]
    if words:
        words.append((theme.text, f" {channel.unit}"))
    if channel is INTERVAL:
        found = mishaps(lap)
        words.append((theme.error if len(found.lost) else theme.dim, f"   {found.lost_text}"))
        words.append((theme.warning if len(found.after_gap) else theme.dim, f"   {found.gaps_text}"))
    elif ghost and len(channel.curves) > 1:
        words.append((theme.dim, "   ghost: fainter"))
    elif ghost and (passed := ghost.passed_at(ghost.own.index_of(index))) is not None:
        value = channel.values(ghost.other.lap, slice(passed, passed + 1)).item()
        words += [(ghost_colour(theme), "   ghost "), (theme.text, fixed(value, 2))]
    return words

"""Panning the real map with the most walls. A frame repaints both of the tab's views."""

from tests.benchmarks.harness import REFERENCE, Figure, empty_plot_frame_ms, frame_ms, window_on
from tests.games.corsixth.tables import opened


def measure():
    with window_on("corsixth", opened(REFERENCE / "corsixth" / "data" / "maps" / "City.map")) as window:
        view = window.desk.panel.maps[0]
        empty_ms = empty_plot_frame_ms(window.desk.panel.picture)
        window.desk.panel.fit()
        for name, zoom in (("the whole map", 1), ("most of it, walls standing", 1.4), ("a few rooms", 5)):
            view.zoom(zoom)
            ours_ms = frame_ms(view, lambda step: view.pan(40 * step, 0))
            yield Figure(f"CorsixTH: pan {name}", ours_ms, "empty plot", empty_ms, 5)

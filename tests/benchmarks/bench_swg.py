"""The real Tatooine."""

import numpy as np
import pandas as pd

from tests.benchmarks.harness import REFERENCE, Figure, empty_plot_frame_ms, median_ms, sweep_ms, window_on
from tests.games.swg.tables import SERVER, opened

TATOOINE = REFERENCE / SERVER / "buildout" / "tatooine"


def measure():
    files = sorted(TATOOINE.glob("*.tab"))
    works = (lambda: [pd.read_csv(file, sep="\t", skiprows=[1]) for file in files], lambda: opened(TATOOINE).problems)
    # In turns, so that a busy spell of the machine weighs on both.
    peer, ours = np.median([[median_ms(work, 1) for work in works] for _ in range(9)], axis=0)
    yield Figure("SWG: read, resolve and check Tatooine", ours, "pandas.read_csv", peer, 2)
    with window_on("swg", opened(TATOOINE)) as window:
        view = window.panel.map
        empty = empty_plot_frame_ms(view)
        for name, across in (("the planet", 17_000), ("Mos Eisley", 900), ("a few streets", 250)):
            view.frame((3500, -4800, 0) if across < 17_000 else (0, 0, 0), across)
            ours = sweep_ms(lambda step: view.pan(12 * step, 0))
            yield Figure(f"SWG: pan {name}", ours, "empty plot", empty, 5)

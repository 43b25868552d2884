"""Each game's panel."""

from viewer.model.tab import AnyTab
from viewer.ui.panels.base import AnyPanel
from viewer.ui.panels.corsixth.panel import CorsixThPanel
from viewer.ui.panels.fuel.panel import FuelPanel
from viewer.ui.panels.lfs.panel import LfsPanel
from viewer.ui.panels.swg.panel import SwgPanel
from viewer.ui.panels.topaz.panel import TopazPanel

PANELS: dict[str, type[AnyPanel]] = {
    "swg": SwgPanel,
    "corsixth": CorsixThPanel,
    "topaz": TopazPanel,
    "fuel": FuelPanel,
    "lfs": LfsPanel,
}


def make_panel(tab: AnyTab) -> AnyPanel:
    return PANELS[tab.game.key](tab)

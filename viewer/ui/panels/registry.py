"""The games that have panels of their own."""

from viewer.ui.panels.base import AnyPanel
from viewer.ui.panels.corsixth.panel import CorsixThPanel
from viewer.ui.panels.fuel.panel import FuelPanel
from viewer.ui.panels.lfs.panel import LfsPanel
from viewer.ui.panels.row_panel import RowPanel
from viewer.ui.panels.swg.panel import SwgPanel
from viewer.ui.panels.topaz.panel import TopazPanel

_PANELS: dict[str, type[AnyPanel]] = {
    "swg": SwgPanel,
    "corsixth": CorsixThPanel,
    "topaz": TopazPanel,
    "fuel": FuelPanel,
    "lfs": LfsPanel,
}


def panel_class(key: str) -> type[AnyPanel]:
    return _PANELS.get(key, RowPanel)

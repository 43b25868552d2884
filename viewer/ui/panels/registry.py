"""Each game's panel, imported when its tab is first shown."""

from pkgutil import resolve_name

from viewer.model.tab import AnyTab
from viewer.ui.panels.base import AnyPanel

PANELS = {
    "swg": "viewer.ui.panels.swg.panel:SwgPanel",
    "corsixth": "viewer.ui.panels.corsixth.panel:CorsixThPanel",
    "topaz": "viewer.ui.panels.topaz.panel:TopazPanel",
    "fuel": "viewer.ui.panels.fuel.panel:FuelPanel",
    "lfs": "viewer.ui.panels.lfs.panel:LfsPanel",
}


def make_panel(tab: AnyTab) -> AnyPanel:
    panel: AnyPanel = resolve_name(PANELS[tab.game.key])(tab)
    return panel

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


def panel_class(key: str) -> type[AnyPanel]:
    found: type[AnyPanel] = resolve_name(PANELS[key])
    return found


def make_panel(tab: AnyTab) -> AnyPanel:
    return panel_class(tab.game.key)(tab)

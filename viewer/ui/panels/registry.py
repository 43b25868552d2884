"""Which panel shows which game."""

from pkgutil import resolve_name

from viewer.ui.panels.base import AnyPanel
from viewer.ui.panels.row_panel import RowPanel

# By name, so that a game is imported only once its tab is shown.
_PANELS = {
    "swg": "SwgPanel",
    "corsixth": "CorsixThPanel",
    "topaz": "TopazPanel",
    "fuel": "FuelPanel",
    "lfs": "LfsPanel",
}


def panel_class(key: str) -> type[AnyPanel]:
    """A game that has only rows needs no panel of its own."""
    panel: type[AnyPanel] = resolve_name(f"viewer.ui.panels.{key}.panel:{_PANELS[key]}") if key in _PANELS else RowPanel
    return panel

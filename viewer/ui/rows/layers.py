"""A switch for each layer of the rows."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from viewer.model.tab import AnyTab
from viewer.ui.widgets.controls import Section, column, holder, toggle


class Layers(Section):
    """It is there only if there is more than one layer."""

    def __init__(self, parent: QWidget, tab: AnyTab) -> None:
        self._column = column()
        super().__init__("Layers", holder(self._column), is_open=False)
        self.setParent(parent)
        self._tab = tab
        self.switches: dict[str, QCheckBox] = {}
        tab.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        snapshot = self._tab.snapshot
        sizes = {name: size for name, size in snapshot.document.rows.layer_sizes.items() if name}
        self.setHidden(len(sizes) < 2)
        if list(sizes) != list(self.switches):
            for old in self.switches.values():
                old.hide()
                old.deleteLater()
            tip = "Show or hide this layer"
            self.switches = {name: toggle(name, tip, partial(self._tab.show_layer, name)) for name in sizes}
            for switch in self.switches.values():
                self._column.addWidget(switch)
        for name, switch in self.switches.items():
            switch.setText(f"{name} ({sizes[name]:,})".replace("&", "&&"))
            switch.setChecked(name not in snapshot.hidden_layers)

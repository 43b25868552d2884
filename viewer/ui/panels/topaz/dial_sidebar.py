"""The dial's controls."""

from dataclasses import astuple

from PySide6.QtWidgets import QWidget

from viewer.games.topaz.angles import Entity, checked_byte, typed_entity
from viewer.games.topaz.dial.page import CONES
from viewer.games.topaz.settings import TopazSettings
from viewer.ui.panels.topaz.page_tables import PageTables
from viewer.ui.panels.topaz.pair_control import PairControl
from viewer.ui.widgets.controls import Choice, button, column, row, toggle
from viewer.ui.widgets.number_row import NumberRow

_ENTITY_TIP = "Server x, y and z in yalms, and r, the rotation from 0 to 255. What !pos prints can be pasted here."
_PRESETS_TIP = (
    "Widths in use. 64 is Lua's default and the core's for sight, melee and Sneak Attack; scripts give isBehind 48, "
    "wyrm breaths 128 and narrow tests 23; Camouflage has 25."
)
_CONE_TIP = "The full width of each arc, in 256ths of a turn"
_CALLS_TIP = "Show what every Lua call returns by the wiki's rules and on three servers, also where they agree"
_TABLES_TIP = "Show the tables of rotations, facing angles and arcs from the Topaz project's wiki"


class DialSidebar(QWidget):
    def __init__(self, control: PairControl) -> None:
        super().__init__()
        self.a_row = NumberRow(lambda numbers: control.put_a(typed_entity(numbers)), caption_px=14, columns=2)
        self.b_row = NumberRow(lambda numbers: control.put_b(typed_entity(numbers)), caption_px=14, columns=2)
        self.a_row.read_pasted = lambda text: control.read_entity(text, control.a)
        self.b_row.read_pasted = lambda text: control.read_entity(text, control.b)
        self.swap = button("Swap", "Exchange A and B", control.swap)
        self.face = button("Turn A to B", "Set A's rotation to the world angle", lambda: control.set_facing_angle(0))
        self.cone = NumberRow(
            lambda numbers: control.configure(cone=checked_byte(numbers[0], "a cone")), caption_px=34, copyable=False
        )
        self.cone.setFixedWidth(78)
        self.presets = Choice("Cone presets", _PRESETS_TIP, CONES, lambda c: control.configure(cone=c))
        self.presets.setPlaceholderText("Presets")
        self.tables = PageTables(control)
        self.all_calls = toggle("Compare the servers", _CALLS_TIP, lambda on: control.configure(shows_all_calls=on))
        self.show_tables = toggle("The wiki's tables", _TABLES_TIP, lambda on: control.configure(shows_tables=on))
        buttons, cone = row(self.swap, self.face), row(self.cone, self.presets, stretch=1)
        layout = column(self.a_row, self.b_row, buttons, cone, self.all_calls, self.show_tables, self.tables)
        layout.setSpacing(7)
        layout.addStretch()
        self.setLayout(layout)

    def display(self, a: Entity, b: Entity, settings: TopazSettings) -> None:
        cone = settings.cone
        for numbers, name, entity in ((self.a_row, "A", a), (self.b_row, "B", b)):
            numbers.display(name, _ENTITY_TIP, ("x", "y", "z", "r"), astuple(entity), 3)
            numbers.fields[3].display("r", str(entity.rotation))
        self.cone.display("cone", _CONE_TIP, ("",), [cone], 0)
        self.presets.show_value(cone)
        self.all_calls.setChecked(settings.shows_all_calls)
        self.show_tables.setChecked(settings.shows_tables)
        self.tables.setVisible(settings.shows_tables)
        if settings.shows_tables:
            self.tables.display(a, b, cone)

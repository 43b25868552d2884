"""The moves that the tab's controls make of A and B."""

from dataclasses import replace
from typing import Any

from viewer.games.topaz import go_to
from viewer.games.topaz.angles import Entity
from viewer.games.topaz.dial import pair
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.settings import TopazSettings
from viewer.model.tab import Tab

TopazTab = Tab[Spawns, TopazSettings]


class PairControl:
    def __init__(self, tab: TopazTab) -> None:
        self._tab = tab

    @property
    def a(self) -> Entity:
        return pair.entities(self._tab.snapshot)[0]

    @property
    def b(self) -> Entity:
        return pair.entities(self._tab.snapshot)[1]

    def read_entity(self, text: str, entity: Entity) -> list[float] | None:
        return go_to.read_entity(self._tab.snapshot, text, entity)

    def configure(self, **changes: Any) -> None:
        self._tab.configure(replace(self._tab.snapshot.settings, **changes))

    def put_a(self, a: Entity) -> None:
        """Move A. B stays where it is, unlike when the probe is sent somewhere from outside the dial."""
        b = self.b
        self._tab.place(pair.pose_of(a))
        self.put_b(b)

    def put_b(self, b: Entity) -> None:
        self._tab.configure(pair.with_pair(self._tab.snapshot.settings, self.a, b))

    def turn_a(self, rotation: int) -> None:
        self.put_a(replace(self.a, rotation=rotation))

    def set_facing_angle(self, facing_angle: int) -> None:
        self.put_a(pair.turned_to_see(self.a, self.b, facing_angle))

    def swap(self) -> None:
        self._set_pair(self.b, self.a)

    def pin(self, which: str) -> None:
        """Make the selected spawn "A" or "B". The second of the two opens the dial."""
        snapshot = self._tab.snapshot
        if snapshot.row is None:
            return
        pin, settings = pair.pin_of(snapshot.document, snapshot.row), snapshot.settings
        self._tab.configure(settings := pair.with_pin(settings, which, pin))
        if settings.pin_a and settings.pin_b:
            self.show_dial()
        else:
            self._tab.said.emit(f"{pin.name} is {which}. Choose the other one, or open the dial.")

    def show_dial(self) -> None:
        snapshot = self._tab.snapshot
        if snapshot.settings.on_map:
            self._set_pair(*pair.pinned_pair(snapshot))
            self.configure(on_map=False)

    def _set_pair(self, a: Entity, b: Entity) -> None:
        """Put A and B at these places. This never edits a file, whichever tool is on."""
        if a != self.a:
            self._tab.select(None, pair.pose_of(a))
        self.put_b(b)

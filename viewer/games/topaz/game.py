"""Topaz and LandSandBoat as the window and the command line see them."""

from dataclasses import replace

from viewer.files.bundled import resource
from viewer.files.source import Source
from viewer.games.game import Game, Opening
from viewer.games.topaz.dial import pair
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.editing.adding import SpawnAdder
from viewer.games.topaz.frames import COORDINATES
from viewer.games.topaz.go_to import TopazGoTo
from viewer.games.topaz.ground_finder import NavmeshFinder
from viewer.games.topaz.inspector import TopazInspector
from viewer.games.topaz.locating import TopazLocator
from viewer.games.topaz.opening import open_spawns
from viewer.games.topaz.settings import TopazSettings

_EXAMPLE = resource("examples", "topaz")
_EXAMPLE_PAIR = ("Marsh_Drake", "Scout_Ilvane")


class Topaz(Game[Spawns, TopazSettings]):
    coordinates = COORDINATES
    locator = TopazLocator((".sql", ".yaml", ".yml", ".lua"))
    inspector = TopazInspector()
    go_to = TopazGoTo()
    ground = NavmeshFinder()
    adder = SpawnAdder()
    open = staticmethod(open_spawns)

    def example(self, source: Source) -> Spawns:
        return open_spawns([_EXAMPLE], source)

    def opening(self, document: Spawns, settings: TopazSettings | None) -> Opening[TopazSettings]:
        """The first view: the example opens on the dial, and a user's files on the map of their own or fullest zone."""
        settings = TopazSettings(cone=settings.cone) if settings else TopazSettings()
        if document.paths == (_EXAMPLE,):
            rows = [int(document.rows.search(name).argmax()) for name in _EXAMPLE_PAIR]
            a, b = (pair.pin_of(document, row) for row in rows)
            settings = replace(settings, zone=a.zone, pin_a=a, pin_b=b)
            return Opening(pair.with_pair(settings, a.entity, b.entity), selection=rows[0])
        settings = replace(settings, zone=document.first_zone, on_map=True)
        placed = document.has_place & (document.zone == settings.zone)
        return Opening(settings, selection=int(placed.argmax()) if placed.any() else None)


GAME = Topaz()

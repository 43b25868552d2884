"""Star Wars Galaxies as the window and the command line see it."""

from dataclasses import replace

from viewer.files.bundled import resource
from viewer.files.source import Source
from viewer.games.game import Game, Opening
from viewer.games.swg.copies import CLIENT, OTHER_PLANETS, UNLISTED
from viewer.games.swg.document import Scene
from viewer.games.swg.editing.adding import SwgAdder
from viewer.games.swg.frames import COORDINATES
from viewer.games.swg.go_to import SwgGoTo
from viewer.games.swg.ground_finder import SwgGroundFinder
from viewer.games.swg.inspector import SwgInspector
from viewer.games.swg.locating import SceneLocator, scenes_under
from viewer.games.swg.reading import open_scene
from viewer.games.swg.settings import SwgSettings
from viewer.games.swg.templates import ObjectKind

_HIDDEN_AT_FIRST = frozenset({UNLISTED, CLIENT, OTHER_PLANETS})


class StarWarsGalaxies(Game[Scene, SwgSettings]):
    coordinates = COORDINATES
    locator = SceneLocator((".tab", ".iff", ".ws", ".sdb", ".lua"))
    inspector = SwgInspector()
    go_to = SwgGoTo()
    adder = SwgAdder()
    ground = SwgGroundFinder()
    open = staticmethod(open_scene)

    def example(self, source: Source) -> Scene:
        checkout = resource("examples", "swg")
        scene = self.open([*scenes_under(checkout, source.store), checkout / "screenplays"], source)
        return replace(scene, title=scene.name)

    def opening(self, document: Scene, settings: SwgSettings | None) -> Opening[SwgSettings]:
        """It opens on a terminal in a room if there is one, since that shows every frame at once."""
        assembly, placements = document.assembly, document.placements
        shown = placements.placed & ~document.rows.layer.where(_HIDDEN_AT_FIRST.__contains__)
        merit = shown * (1 + (placements.depth == 2) + (assembly.kind == ObjectKind.TERMINAL))
        best = int(merit.argmax()) if shown.any() else None
        return Opening(SwgSettings(shows_wiki=document.is_example), selection=best, hidden_layers=_HIDDEN_AT_FIRST)


GAME = StarWarsGalaxies()

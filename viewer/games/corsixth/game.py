"""CorsixTH as the window and the command line see it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from viewer.files.bundled import resource
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.corsixth.checks.faults import problems_of
from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.formats.level_file import map_named_by
from viewer.games.corsixth.formats.map_file import TileMap
from viewer.games.corsixth.frames import COORDINATES
from viewer.games.corsixth.go_to import CorsixThGoTo
from viewer.games.corsixth.inspector import CorsixThInspector
from viewer.games.corsixth.locating import CorsixThLocator, is_level
from viewer.games.corsixth.settings import CorsixThSettings
from viewer.games.game import Game, Opening
from viewer.rows.problems import worst_first


class CorsixTh(Game[Hospital, CorsixThSettings]):
    coordinates = COORDINATES
    locator = CorsixThLocator((".map", ".level"), folder_suffixes=(".map",))
    inspector = CorsixThInspector()
    go_to = CorsixThGoTo()

    def open(self, paths: Sequence[Path], source: Source) -> Hospital:
        if (path := paths[0]).is_dir():
            raise InputError("this folder cannot be searched for maps; check its permissions", path)
        map_path, doubts = map_named_by(source.text(path)) if is_level(path) else (path, [])
        tiles = TileMap(source.read(map_path), map_path)
        problems = worst_first(doubts + problems_of(tiles, map_path))
        return Hospital.of(tiles, map_path, title=path.name, paths=(path,), read_problems=problems)

    def example(self, source: Source) -> Hospital:
        return self.open([resource("examples", "corsixth", "larkfield.map")], source)

    def opening(self, document: Hospital, settings: CorsixThSettings | None) -> Opening[CorsixThSettings]:
        """The start of the game, on player 1's camera. Only the example starts with what is for teaching."""
        settings = replace(settings or CorsixThSettings(), from_above=document.is_example, teaching=document.is_example)
        return Opening(replace(settings, window=settings.window.started_on(document.camera_lua)), selection=0)


GAME = CorsixTh()

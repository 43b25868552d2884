"""CorsixTH as the window and the command line see it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from viewer.files.bundled import resource
from viewer.files.errors import InputError
from viewer.files.lua.signs import is_script
from viewer.files.source import Source
from viewer.games.corsixth.checks.faults import problems_of
from viewer.games.corsixth.checks.footprints import footprint_problems
from viewer.games.corsixth.document import Hospital
from viewer.games.corsixth.formats.level_file import map_named_by
from viewer.games.corsixth.formats.object_file import ObjectType, read_object
from viewer.games.corsixth.frames import COORDINATES
from viewer.games.corsixth.go_to import CorsixThGoTo
from viewer.games.corsixth.inspector import CorsixThInspector
from viewer.games.corsixth.locating import CorsixThLocator, is_level, scripts_under
from viewer.games.corsixth.settings import CorsixThSettings
from viewer.games.corsixth.writer import HospitalWriter
from viewer.games.game import Game, Opening
from viewer.rows.problems import Problem, Severity, worst_first
from viewer.rows.script_problems import no_placements

_EXAMPLE_FILES = ("mood_mender.lua", "larkfield.map")
_EXAMPLE_OBJECT_TILE = (14, 10)


class CorsixTh(Game[Hospital, CorsixThSettings]):
    coordinates = COORDINATES
    locator = CorsixThLocator((".map", ".level", ".lua"), folder_suffixes=(".map",))
    inspector = CorsixThInspector()
    go_to = CorsixThGoTo()

    def open(self, paths: Sequence[Path], source: Source) -> Hospital:
        map_file, kinds, doubts, title = None, list[ObjectType](), list[Problem](), paths[-1].resolve().name
        for path in paths:
            if source.store.is_dir(path):
                kinds += _objects_under(path, source, doubts)
            elif is_script(path):
                kinds.append(read_object(source.text(path)))
            else:
                map_path, said = map_named_by(source.text(path), source.store) if is_level(path) else (path, [])
                map_file, title = source.binary(map_path), path.name
                doubts += said
        kinds = [kind for kind in kinds if kind.footprints or kind.doubts]
        if not (map_file or kinds or doubts):
            raise no_placements(paths[-1])
        handed = {"read_problems": worst_first(doubts), "check": _check, "make_writer": HospitalWriter}
        return Hospital.of(map_file, kinds, title=title, paths=tuple(paths), **handed)

    def example(self, source: Source) -> Hospital:
        return self.open([resource("examples", "corsixth", name) for name in _EXAMPLE_FILES], source)

    def opening(self, document: Hospital, settings: CorsixThSettings | None) -> Opening[CorsixThSettings]:
        """The start of the game, on player 1's camera. Only the example starts with what is for teaching."""
        settings, is_example = settings or CorsixThSettings(), document.is_example
        settings = replace(
            settings,
            window=settings.window.started_on(document.camera_lua),
            from_above=is_example,
            teaching=is_example,
            footprints=not is_example,
            object_tile=_EXAMPLE_OBJECT_TILE if is_example else None,
        )
        return Opening(settings, selection=0 if len(document.rows) else None)


def _objects_under(folder: Path, source: Source, doubts: list[Problem]) -> Iterator[ObjectType]:
    """A file that cannot be read is one more of the `doubts`, and the rest still open."""
    scripts = scripts_under(folder, source.store)
    for count, path in enumerate(scripts):
        source.progress.report(0.9 * count / len(scripts), path.name)
        try:
            yield read_object(source.text(path))
        except InputError as error:
            doubts.append(
                Problem(Severity.ERROR, "unreadable-file", f"{error.cause}. It is left out.", path, error.line)
            )


def _check(hospital: Hospital) -> list[Problem]:
    problems = problems_of(hospital.tiles, hospital.map_path) if hospital.map_path else []
    return worst_first(
        [*problems, *(p for kind in hospital.object_types for p in footprint_problems(kind, hospital.row_of))]
    )


GAME = CorsixTh()

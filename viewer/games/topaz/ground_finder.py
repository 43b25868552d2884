"""Finds the navmeshes of the open files."""

from dataclasses import replace
from pathlib import Path

from viewer.files.source import Source
from viewer.files.store import DISK
from viewer.games.ground import GroundFinder
from viewer.games.topaz.checkout import roots_over
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.navmesh_file import read_navmesh
from viewer.games.topaz.formats.navmesh_folder import SUFFIX, NavmeshFolder
from viewer.games.topaz.ground.navmeshes import Navmeshes
from viewer.geometry.triangle_surface import TriangleSurface

_FOLDER = "navmeshes"


class NavmeshFinder(GroundFinder[Spawns]):
    gain = "the zones' shapes"
    folder_hint = f"the server's {_FOLDER} folder"
    suffixes = (SUFFIX,)

    def find(self, document: Spawns, source: Source, folder: Path | None) -> Navmeshes | None:
        beside = (NavmeshFolder(root / _FOLDER) for path in document.paths for root in roots_over(path, DISK))
        chosen = map(NavmeshFolder, (folder, folder / _FOLDER) if folder else ())
        firsts = (next((each for each in some if each.stamps), None) for some in (beside, chosen))
        if not (folders := list(filter(None, firsts))):
            return None
        navmeshes: Navmeshes | None = document.ground
        # After a reload, files that did not change are not read again.
        if navmeshes is None or [each.stamps for each in navmeshes.folders] != [each.stamps for each in folders]:
            navmeshes = Navmeshes(folders)
        # The zone that opens first is read here, off the GUI thread.
        replace(document, ground=navmeshes).mesh_of(document.first_zone)
        return navmeshes

    def surface_in(self, file: Path, source: Source) -> TriangleSurface:
        return read_navmesh(source.read(file), file)

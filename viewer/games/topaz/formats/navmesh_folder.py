"""A folder of .nav files, and which of them is a zone's."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from viewer.games.topaz.zones import plain_name

SUFFIX = ".nav"


class NavmeshFolder:
    """It is listed once. One that is absent, or may not be listed, is empty."""

    def __init__(self, folder: Path) -> None:
        #: Each file's time and size, by which a later listing can tell that nothing changed.
        self.stamps: dict[Path, tuple[int, int]] = {}
        self._alike = defaultdict[str, list[Path]](list)
        with suppress(OSError):
            for file in (path for path in folder.iterdir() if path.suffix.lower() == SUFFIX):
                self.stamps[file] = _stamp(file)
                self._alike[plain_name(file.stem)].append(file)

    def file_of(self, zone_name: str) -> Path | None:
        """By its exact name, or else by its letters and digits alone."""

        def doubt(file: Path) -> tuple[bool, int, str]:
            # Where two are alike, the one that a server loads has no hyphen or space.
            return file.stem != zone_name, len(re.findall(r"\W", file.stem)), file.name

        return min(self._alike.get(plain_name(zone_name), ()), key=doubt, default=None) if zone_name else None


def _stamp(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return max(status.st_mtime_ns, status.st_ctime_ns), status.st_size

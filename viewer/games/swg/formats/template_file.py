"""The .tpf sources of object templates, as far as their keys with text values."""

import re
from dataclasses import dataclass
from pathlib import Path

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NESTING
from viewer.files.text import TextFile
from viewer.games.swg.formats.named_files import Read, file_under

LAYOUT_KEY = "portalLayoutFilename"
TERRAIN_MODIFICATION_KEY = "terrainModificationFileName"
_SHARED_KEY = "sharedTemplate"
_SPAWN_TABLE_KEY = "spawn_table"

_TEXT_OR_COMMENT = re.compile(r'("[^"\n]*")|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_KEY = re.compile(r'^[ \t]*+(\w++)[ \t]*+=[ \t]*+"([^"\n]*+)"', re.MULTILINE)
_SPAWN_TABLE = re.compile(rf'"({_SPAWN_TABLE_KEY})"\s*+=\s*+"([^"\n]*+)"')
_BASE = re.compile(r"^[ \t]*+@base[ \t]++(\S+)", re.MULTILINE)
_CLASS = re.compile(r"^[ \t]*+@class[ \t]", re.MULTILINE)


@dataclass(frozen=True)
class Template:
    """`base` is the template that answers for the keys that this one lacks, or empty."""

    values: dict[str, str]
    base: str


def read_template(data: bytes, path: Path) -> Template:
    text = _TEXT_OR_COMMENT.sub(r"\1", TextFile.decode(data, path).text.replace("\r", "\n"))
    values, base = dict(_KEY.findall(text) + _SPAWN_TABLE.findall(text)), _BASE.search(text)
    if not (base or _CLASS.search(text) or values.keys() & {_SHARED_KEY, LAYOUT_KEY, TERRAIN_MODIFICATION_KEY}):
        raise InputError("this is not a template's source: it has no @base or @class line", path)
    return Template(values, base[1] if base else "")


class TemplateFiles:
    """The server's and the shared templates, under the two folders that hold `object`. Each file is read once.

    An empty answer means that the templates give none. Where a file on the way cannot be read, `InputError` is raised.
    """

    def __init__(self, server_folder: Path, shared_folder: Path, read: Read) -> None:
        self._server_folder, self._shared_folder, self._read = server_folder, shared_folder, read
        self._known: dict[Path, Template | InputError] = {}

    def shared_template(self, server_template: str) -> str:
        return self._inherited(self._server_folder, server_template, _SHARED_KEY)

    def spawn_table(self, server_template: str) -> str:
        """The objvar of that name."""
        return self._inherited(self._server_folder, server_template, _SPAWN_TABLE_KEY)

    def shared_value(self, shared_template: str, key: str) -> str:
        return self._inherited(self._shared_folder, shared_template, key)

    def value(self, server_template: str, key: str) -> str:
        """A key of the shared template that goes with a row's template."""
        return self.shared_value(self.shared_template(server_template), key)

    def _inherited(self, folder: Path, name: str, key: str) -> str:
        path = None
        for _ in range(MAX_NESTING):
            if not name:
                return ""
            path = file_under(folder, name.removesuffix(".iff") + ".tpf", path)
            template = self._template(path)
            if key in template.values:
                return template.values[key]
            name = template.base
        raise InputError(f"its @base lines go round in a loop, or more than {MAX_NESTING} deep", path)

    def _template(self, path: Path) -> Template:
        if path not in self._known:
            try:
                self._known[path] = read_template(self._read(path), path)
            except InputError as error:
                self._known[path] = error
        if isinstance(known := self._known[path], InputError):
            # Raising it again would lengthen its traceback each time.
            raise known.with_traceback(None)
        return known

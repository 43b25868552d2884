"""The values of a row besides its pose: which can be typed, and what each may be."""

import re
from collections.abc import Iterator

from viewer.files.edits import Splice
from viewer.files.errors import InputError, quoted
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.formats.spawn_file import SpawnKind
from viewer.games.topaz.formats.sql import syntax
from viewer.games.topaz.formats.sql.tables import TEXT_COLUMNS, SqlNotation
from viewer.games.topaz.formats.yaml.schema import meant
from viewer.games.topaz.formats.yaml.writer import YamlWriter, scalar

_COLUMNS = ("mobname", "name", "polutils_name", "groupid", "minlevel", "maxlevel", "status", "content_tag")
_KEYS = {SpawnKind.MOB: ("template", "script", "level", "region"), SpawnKind.NPC: ("script", "display_name")}
_REGION_NAME = "name"
# As the servers declare them, for a dump without its CREATE TABLE.
_USUAL_TYPES = {
    "mobname": "varchar(24)",
    "polutils_name": "varchar(50)",
    "groupid": "int",
    "content_tag": "varchar(14)",
}
_BITS = {"tinyint": 8, "smallint": 16, "mediumint": 24}
_MOST_LEVEL = 255


def fields_of(spawns: Spawns, row: int) -> dict[str, str]:
    kind, notation, name = spawns.kind_of(row), spawns.notation_of(row), spawns.placements.name[row]
    if kind is SpawnKind.REGION:
        return {_REGION_NAME: name}
    if isinstance(notation, SqlNotation):
        columns = [column for column in _COLUMNS if column in notation.columns]
        return {column: name if column == notation.roles.name else spawns.value_of(row, column) for column in columns}
    keys = [key for key in _KEYS.get(kind, ()) if key != "region" or row not in spawns.rows.shapes]
    return {key: spawns.value_of(row, key).strip("[]" * (key in ("level", "region"))) for key in keys}


class FieldWriter:
    """Gives the splices for one field of any rows."""

    def __init__(self, spawns: Spawns, name: str, value: str) -> None:
        if not value.isprintable():
            raise InputError(f"{name} cannot hold a tab, a line break or another control character")
        self._spawns = spawns
        self._name = name
        self._value = value.strip()
        self._writers: dict[int, YamlWriter] = {}
        self._is_name_taken = False

    def splices(self, row: int) -> Iterator[Splice]:
        spawns, name = self._spawns, self._name
        if (old := fields_of(spawns, row).get(name)) is None:
            raise InputError(f"{spawns.rows.label[row]} has no {name} that can be changed")
        if old == self._value:
            return
        file, notation = spawns.file_of(row), spawns.notation_of(row)
        if self._value.encode(file.content.encoding, "replace").decode(file.content.encoding) != self._value:
            raise InputError(
                f"{quoted(self._value)} cannot be written in this file's encoding, {file.content.encoding}"
            )
        if isinstance(notation, SqlNotation):
            yield self._in_sql(row, notation)
        elif spawns.kind[row] == SpawnKind.REGION:
            yield from self._renaming(row)
        else:
            yield from self._writer(row).setting(int(spawns.head[row]), self._yaml_values(row))

    def _in_sql(self, row: int, notation: SqlNotation) -> Splice:
        file, name, value = self._spawns.file_of(row), self._name, self._value
        declared = re.search(
            rf"[(,\n]\s*`?{name}`?\s+(\w*(?:int|char|binary|text|blob)\b(?:\(\d+\))?)", file.text[:20_000], re.I
        )
        kind, _, size = (
            (declared[1].lower() if declared else _USUAL_TYPES.get(name, "tinyint")).rstrip(")").partition("(")
        )
        start, stop = notation.spans(file.text, int(self._spawns.offset[row]))[name]
        if name not in TEXT_COLUMNS:
            return Splice(file.path, start, stop, str(_whole(name, value, 2 ** _BITS.get(kind, 31) - 1)))
        if size and len(value) > int(size):
            raise InputError(f"{name} holds up to {size} characters, and this is {len(value)}")
        has_quotes = file.text[start - 1] in "'\""
        is_null = name == "content_tag" and value in ("", "NULL")
        return Splice(file.path, start - has_quotes, stop + has_quotes, "NULL" if is_null else syntax.literal(value))

    def _yaml_values(self, row: int) -> dict[str, str | None]:
        """The keys to write. Those with None are taken out."""
        spawns, name, value = self._spawns, self._name, self._value
        if name == "template" and value not in (declared := spawns.file_of(row).templates):
            raise InputError(f"this file declares no template {quoted(value)}. {meant(value, declared)}".strip(". "))
        if name == "region":
            return self._regions(row)
        if not value:
            if name == "script" and row in spawns.disabled:
                raise InputError("a spawn needs a template or a script, and this has no template")
            return {name: None}
        if name != "level":
            return {name: scalar(value)}
        levels = [_whole(name, word, _MOST_LEVEL) for word in re.split(r"\s*[-–,\s]\s*", value.strip("[]"))]
        if len(levels) > 2 or levels[0] > levels[-1]:
            raise InputError("level is the lowest and then the highest, such as 15, 19")
        return {name: f"[{levels[0]}, {levels[-1]}]"}

    def _regions(self, row: int) -> dict[str, str | None]:
        """A spawn has a point or regions, so these take the place of its point."""
        known = self._spawns.regions.in_zone(int(self._spawns.zone[row]))
        names = [name.strip() for name in self._value.strip("[]").split(",") if name.strip()]
        if unknown := next((name for name in names if name not in known), None):
            raise InputError(f"this zone has no region {quoted(unknown)}. {meant(unknown, known)}".strip(". "))
        return {"region": _names(names), "at": None} if names else {"region": None}

    def _renaming(self, row: int) -> Iterator[Splice]:
        """A region's spawns follow its new name."""
        spawns, old, new = self._spawns, self._spawns.placements.name[row], self._value
        if not re.fullmatch(r"[\w.-]+", new):
            raise InputError("a region's name is letters, digits, dots, dashes and underscores")
        if self._is_name_taken or new in spawns.regions.in_zone(int(spawns.zone[row])):
            raise InputError(f"two regions of one zone cannot both be named {quoted(new)}")
        self._is_name_taken = True
        yield self._writer(row).renaming(int(spawns.head[row]), new)
        for spawn in spawns.regions.spawns_in(row):
            names = _names([new if name == old else name for name in spawns.roams[spawn]])
            yield from self._writer(spawn).setting(int(spawns.head[spawn]), {"region": names})

    def _writer(self, row: int) -> YamlWriter:
        if (index := int(self._spawns.placements.file[row])) not in self._writers:
            self._writers[index] = YamlWriter(self._spawns.file_of(row).content)
        return self._writers[index]


def _names(names: list[str]) -> str:
    return scalar(names[0]) if len(names) == 1 else f"[{', '.join(map(scalar, names))}]"


def _whole(name: str, word: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", word) or int(word) > most:
        raise InputError(f"{name} takes whole numbers from 0 to {most:,}, and {quoted(word)} is none")
    return int(word)

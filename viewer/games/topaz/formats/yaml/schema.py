"""What LandSandBoat's loader rejects in a zone's YAML, although the rows can be read and drawn."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from viewer.files.errors import quoted
from viewer.files.progress import Progress
from viewer.games.topaz.formats.naming import data_root, is_in_module
from viewer.games.topaz.formats.spawn_file import SpawnFile
from viewer.games.topaz.formats.yaml.tree import Node
from viewer.geometry.numbers import exact, parsed
from viewer.rows.problems import Problem, Severity

PLACINGS = ("at", "region", "path", "circuit")


@dataclass(frozen=True)
class _Keys:
    """The keys of one kind of mapping, with spaces between."""

    required: str
    optional: str = ""

    @cached_property
    def known(self) -> list[str]:
        return f"{self.required} {self.optional}".split()


_FILES = {
    "mobs.yaml": _Keys("spawns", "templates slots"),
    "npcs.yaml": _Keys("npcs"),
    "regions.yaml": _Keys("regions"),
    "zone.yaml": _Keys("", "type misc music tax level_restriction zonelines transport navmesh"),
}
_TEMPLATE = _Keys(
    "id species", "display_name type roam spells spell_list_id skill_list_id attributes loot allegiance content"
)
_LOOT, _ROLL = _Keys("", "drops steal despoil"), _Keys("chance", "item one_of")
_SPAWN = _Keys("", f"template script level attributes instance {' '.join(PLACINGS)}")
_SLOT, _MEMBER = _Keys("members"), _Keys("", "chance cooldown")
_NPC = _Keys("render", "script display_name at look_at status speed animation_speed widescan content elevator instance")
_ZONE_LINE = _Keys("from to at scale")
_REGION = _Keys("poly", "holes")
_MUSIC = _Keys("", "day night battle_solo battle_party")
#: The keys that a row's entry may have.
ROW_KEYS = frozenset((*_SPAWN.known, *_NPC.known, *_ZONE_LINE.known))
# The reader leaves out an entry that lacks one of these, and says so itself.
_READER_NEEDS = {"to", "poly"}
_MOST_TO_COMPARE = 200
_ABSENT = Node(0)

Problems = Iterator[Problem]


def rejections(file: SpawnFile, document: Node, progress: Progress) -> Problems:
    """The loader's objections. The list of zone names is also a zone.yaml, and has none of these rules."""
    if file.is_relevant and "values" not in document.fields:
        yield from _ServerLoader(file, document, progress).check()


class _ServerLoader:
    def __init__(self, file: SpawnFile, document: Node, progress: Progress) -> None:
        self._file = file
        self._document = document
        self._progress = progress
        self._sections = document.fields
        self._templates = self._section("templates").fields
        self._is_whole = not is_in_module(file.path)
        self._seen: set[Node] = set()

    def check(self) -> Problems:
        if keys := _FILES.get(self._file.path.name):
            yield from self._keys("this file", self._document, self._document, keys)
        yield from self._keys("music", self._section("music"), self._section("music"), _MUSIC)
        for key, template in self._entries("templates"):
            yield from self._template(f"template {quoted(key.text)}", key, template)
        yield from self._spawns()
        yield from self._slots()
        for key, npc in self._entries("npcs"):
            yield from self._keys(f"NPC {key.text}", key, npc, _NPC)
        for key, line in self._entries("zonelines"):
            yield from self._keys(who := f"zone line {key.text}", key, line, _ZONE_LINE)
            if len(line.fields.get("from", _ABSENT).items) == 4:
                yield self._error("bad-point", key, f"{who} has four values in from", "Write x, y and z alone")
            if (scale := line.fields.get("scale")) and len(scale.items) != 2:
                yield self._error("bad-value", key, f"{who} has a scale that is not two numbers", "Write [x, z]")
        for key, region in self._entries("regions"):
            yield from self._keys(who := f"region {quoted(key.text)}", key, region, _REGION)
            fields = region.fields
            yield from self._points(who, key, [fields.get("poly", _ABSENT), *fields.get("holes", _ABSENT).items])

    def _section(self, name: str) -> Node:
        return self._sections.get(name, _ABSENT)

    def _entries(self, section: str) -> Iterator[tuple[Node, Node]]:
        """A section's keys and entries. One that is no mapping, and not empty either, is the reader's to report."""
        for key, entry in self._section(section).pairs:
            if (entry.is_mapping or not (entry.items or entry.text)) and self._is_new(entry):
                yield key, entry

    def _is_new(self, node: Node) -> bool:
        """Whether a node is still to be checked. What aliases repeat is checked once."""
        self._file.keep_posted(self._progress, node.offset)
        if not node.repeats:
            return True
        is_new = node not in self._seen
        self._seen.add(node)
        return is_new

    def _keys(self, who: str, at: Node, mapping: Node, keys: _Keys) -> Problems:
        known, written = keys.known, mapping.items[::2] if mapping.is_mapping else []
        for key in [key for key in written if key.text not in known]:
            advice = meant(key.text, known) or f"LandSandBoat 2026 takes {', '.join(known)}"
            name = quoted(key.text)
            yield self._error("unknown-key", key, f"{who} has the unknown key {name}", advice, f"the key {name}")
        for name in keys.required.split() if self._is_whole else ():
            if name not in _READER_NEEDS and all(key.text != name for key in written):
                yield self._error("missing-key", at, f"{who} has no {name}", "Add it", f"no {name}")

    def _spawns(self) -> Problems:
        is_noted = False
        for key, spawn in self._entries("spawns"):
            fields, who = spawn.fields, f"spawn {key.text}"
            yield from self._keys(who, key, spawn, _SPAWN)
            yield from self._points(who, key, [fields[route] for route in ("path", "circuit") if route in fields])
            template = fields.get("template", _ABSENT).text
            if not self._is_whole or template in self._templates:
                continue
            if not template:
                if not fields.get("script", _ABSENT).text:
                    yield self._error("no-template", key, f"{who} has neither a template nor a script", "Give it one")
            elif self._templates or data_root(self._file.path):
                name = quoted(template)
                advice = meant(template, self._templates) or "Declare it under templates"
                text = f"{who} names the template {name}, which is not declared"
                yield self._error("unknown-template", key, text, advice, f"no template {name}")
            elif not is_noted:
                # Outside a checkout, a file without any templates is likely an extract.
                is_noted = True
                message = "this file declares no templates, so the server cannot load it as a zone's whole mobs.yaml."
                yield Problem(Severity.NOTE, "unknown-template", message, self._file.path, self._line(key))

    def _points(self, who: str, at: Node, rings: Iterable[Node]) -> Problems:
        if any(len(point.items) == 4 for ring in rings if self._is_new(ring) for point in ring.items):
            yield self._error("bad-point", at, f"{who} has a point of four values", "Write x, y and z alone")

    def _slots(self) -> Problems:
        slots = self._section("slots").items
        declared = self._section("spawns").fields if slots else {}
        for number, slot in enumerate(slots, 1):
            if not self._is_new(slot):
                continue
            yield from self._keys(who := f"slot {number}", slot, slot, _SLOT)
            members = slot.fields.get("members", _ABSENT).pairs
            for key, member in members:
                yield from self._keys(f"{key.text} in {who}", key, member, _MEMBER)
                if self._is_whole and key.text not in declared:
                    yield self._error("bad-slot", key, f"{who} lists {key.text}, which is no spawn", "Correct the id")
            total = sum(parsed(member.fields["chance"].text) for _, member in members if "chance" in member.fields)
            if total > 100:
                yield self._error("bad-slot", slot, f"{who} has chances that total {exact(total)}", "Keep them to 100")

    def _template(self, who: str, key: Node, template: Node) -> Problems:
        yield from self._keys(who, key, template, _TEMPLATE)
        fields = template.fields
        if parsed(fields.get("id", _ABSENT).text) == 0:
            yield self._error("bad-value", key, f"{who} has the reserved id 0", "Give it its pool's id")
        loot = fields.get("loot", _ABSENT)
        yield from self._keys(f"the loot of {who}", loot, loot, _LOOT)
        drops = loot.fields.get("drops", _ABSENT)
        for roll in drops.items if self._is_new(drops) else ():
            yield from self._keys(f"a drop of {who}", roll, roll, _ROLL)
            if self._is_new(roll) and (fault := _roll_fault(roll.fields)):
                yield self._error("bad-loot", roll, f"a drop of {who} {fault[0]}", fault[1])

    def _error(self, code: str, at: Node, what: str, advice: str, cause: str = "") -> Problem:
        message = f"{what}, so the server refuses the file. {advice}{'' if advice.endswith('?') else '.'}"
        return Problem(Severity.ERROR, code, message, self._file.path, self._line(at), cause=cause)

    def _line(self, node: Node) -> int:
        return int(self._file.content.lines_of(node.offset))


def _roll_fault(roll: dict[str, Node]) -> tuple[str, str] | None:
    """What is wrong with a loot roll, and how to mend it. A chance may also be a rate's name."""
    chance, choice = parsed(roll.get("chance", _ABSENT).text), roll.get("one_of")
    if chance < 0 or chance > 100:
        return f"has a chance of {exact(chance)}", "Write 0 to 100"
    if ("item" in roll) == (choice is not None):
        return f"has {'both item and' if choice else 'neither item nor'} one_of", "Give it one of them"
    if choice is None:
        return None
    if not choice.items:
        return "has an empty one_of", "Name its items"
    shares = [parsed(share.text) for _, share in choice.pairs]
    if not all(0 < share <= 100 for share in shares):
        return "has a share that is no percentage", "Write more than 0, and at most 100"
    # The server rounds each share to two decimals.
    if shares and (total := sum(int(share * 100 + 0.5) for share in shares)) != 100 * 100:
        return f"has shares that total {exact(total / 100)}", "Make them total 100"
    return None


def meant(word: str, known: Iterable[str]) -> str:
    near = get_close_matches(word[:64], list(islice(known, _MOST_TO_COMPARE)), 1)
    return f"Was {quoted(near[0])} meant?" if near else ""

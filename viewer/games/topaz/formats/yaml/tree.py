"""YAML as a tree that remembers where each value stands, and keeps repeated keys.

It is built from the parser's events, without recursion, so that nesting can be limited and aliases are not expanded.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field

import yaml

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NESTING
from viewer.files.progress import Progress
from viewer.games.topaz.formats.spawn_file import SpawnFile

#: A pattern for what may stand between two tokens.
GAP = r"(?:\s++|#[^\r\n]*+)*+"

_REPORT_EVERY = 5000  # events
_MOST_MERGED_KEYS = 64
_LONGEST_SPELLING = 400


@dataclass(eq=False, slots=True)
class Node:
    """One value. A scalar has `text`, and a mapping's `items` are its keys and values in turn.

    An alias is the very node that it names, and `repeats` counts the further places where a node stands.
    """

    offset: int
    text: str = ""
    items: list[Node] = field(default_factory=list)
    is_mapping: bool = False
    merges: bool = False
    anchor: str = ""
    repeats: int = 0

    @property
    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.items[::2], self.items[1::2], strict=True)) if self.is_mapping else []

    @property
    def fields(self) -> dict[str, Node]:
        return {key.text: value for key, value in self.pairs}


class Spelling:
    """Gives values as one line each, however they are laid out. What aliases repeat is spelt once."""

    def __init__(self) -> None:
        self._known: dict[Node, str] = {}

    def of(self, node: Node, depth: int = 0) -> str:
        if not node.items or depth == MAX_NESTING:
            return node.text
        if node not in self._known:
            self._known[node] = ""  # A list may hold an alias of itself.
            if node.is_mapping:
                pairs = sorted(f"{key.text}: {self.of(value, depth + 1)}" for key, value in node.pairs)
                text = f"{{{', '.join(pairs)}}}"
            else:
                text = f"[{', '.join(self.of(item, depth + 1) for item in node.items)}]"
            is_long = len(text) > _LONGEST_SPELLING
            self._known[node] = f"{text[:_LONGEST_SPELLING]}… {zlib.crc32(text.encode()):x}" if is_long else text
        return self._known[node]


def parse(file: SpawnFile, progress: Progress) -> list[Node]:
    """The file's documents."""
    try:
        return _tree(file, progress)
    except yaml.MarkedYAMLError as error:
        line = int(file.content.lines_of(error.problem_mark.index if error.problem_mark else 0))
        # Quoting the line shows up a tab or a no-break space.
        cause = f"this is not valid YAML: {error.problem}, at or before {quoted(file.content.line(line).rstrip())}"
        raise InputError(cause, file.path, line) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"this is not valid YAML: {str(error).splitlines()[0]}", file.path) from error


def _tree(file: SpawnFile, progress: Progress) -> list[Node]:
    open_nodes, anchors = [Node(0)], dict[str, Node]()
    for count, event in enumerate(yaml.parse(file.text, yaml.CSafeLoader)):
        offset = event.start_mark.index if event.start_mark else 0
        if not count % _REPORT_EVERY:
            file.keep_posted(progress, offset)
        if isinstance(event, yaml.CollectionEndEvent):
            if (node := open_nodes.pop()).merges and node.is_mapping:
                _merge(file, node)
        elif isinstance(event, yaml.AliasEvent):
            node = anchors.get(event.anchor or "", Node(offset, f"*{event.anchor}"))
            node.repeats += 1
            open_nodes[-1].items.append(node)
        elif isinstance(event, yaml.NodeEvent):
            open_nodes[-1].items.append(node := Node(offset))
            if event.anchor:
                anchors[event.anchor], node.anchor = node, event.anchor
            if isinstance(event, yaml.ScalarEvent):
                node.text = event.value
                open_nodes[-1].merges |= node.text == "<<"
            elif len(open_nodes) > MAX_NESTING:
                raise _refusal(file, node, f"this nests past the limit of {MAX_NESTING} deep")
            else:
                node.is_mapping = isinstance(event, yaml.MappingStartEvent)
                open_nodes.append(node)
    return open_nodes[0].items


def _merge(file: SpawnFile, mapping: Node) -> None:
    """Replaces a merge key by the pairs that it brings. Only those count as repeated, not all of their mapping."""
    merged = [value for key, value in mapping.pairs if key.text == "<<"]
    sources = [source for value in merged for source in ([value] if value.is_mapping else value.items or [value])]
    # A mapping that merges one around itself finds that one still waiting for a value.
    if not all(source.is_mapping and len(source.items) % 2 == 0 and source is not mapping for source in sources):
        raise _refusal(file, mapping, "a merge key (<<) must name mappings that are written out before it")
    if sum(len(source.items) for source in sources) > 2 * _MOST_MERGED_KEYS:
        raise _refusal(file, mapping, f"this merges keys past the limit of {_MOST_MERGED_KEYS}")
    taken = set(mapping.fields)
    mapping.items = [node for pair in mapping.pairs if pair[0].text != "<<" for node in pair]
    for source in sources:
        is_alias = source.offset < mapping.offset
        source.repeats -= is_alias and source.repeats > 0
        for key, value in source.pairs:
            if key.text not in taken:
                taken.add(key.text)
                mapping.items += [key, value]
                if is_alias or source.anchor:
                    value.anchor, value.repeats = value.anchor or source.anchor or "<<", value.repeats + 1


def _refusal(file: SpawnFile, node: Node, cause: str) -> InputError:
    return InputError(cause, file.path, int(file.content.lines_of(node.offset)))

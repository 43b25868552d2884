"""YAML as a tree that remembers where each value stands, and keeps repeated keys.

It is built from the parser's events, without recursion, so that nesting can be limited and aliases are not expanded.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import yaml

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NESTING
from viewer.games.topaz.sheets import Sheet


@dataclass(eq=False, slots=True)
class Node:
    """A scalar has `text`. A mapping's `items` are its keys and values in turn."""

    offset: int
    text: str = ""
    items: list[Node] = field(default_factory=list)
    is_mapping: bool = False

    @property
    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.items[::2], self.items[1::2], strict=True)) if self.is_mapping else []

    @property
    def fields(self) -> dict[str, Node]:
        return {key.text: value for key, value in self.pairs}


def parse(sheet: Sheet) -> list[Node]:
    """The file's documents."""
    try:
        return _tree(sheet)
    except yaml.MarkedYAMLError as error:
        line = int(sheet.lines_of(error.problem_mark.index if error.problem_mark else 0))
        # Quoting the line shows up a tab or a no-break space.
        cause = f"this is not valid YAML: {error.problem}, at or before {quoted(sheet.file.lines[line - 1].rstrip())}"
        raise InputError(cause, sheet.file.path, line) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"this is not valid YAML: {str(error).splitlines()[0]}", sheet.file.path) from error


def _tree(sheet: Sheet) -> list[Node]:
    open_nodes, anchors = [Node(0)], dict[str, Node]()
    for event in yaml.parse(sheet.text, yaml.CSafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            open_nodes.pop()
        elif isinstance(event, yaml.AliasEvent):
            open_nodes[-1].items.append(anchors.get(event.anchor or "", Node(0, f"*{event.anchor}")))
        elif isinstance(event, yaml.NodeEvent):
            node = Node(event.start_mark.index if event.start_mark else 0)
            open_nodes[-1].items.append(node)
            if event.anchor:
                anchors[event.anchor] = node
            if isinstance(event, yaml.ScalarEvent):
                node.text = event.value
            elif len(open_nodes) > MAX_NESTING:
                line = int(sheet.lines_of(node.offset))
                raise InputError(f"this nests past the limit of {MAX_NESTING} deep", sheet.file.path, line)
            else:
                node.is_mapping = isinstance(event, yaml.MappingStartEvent)
                open_nodes.append(node)
    return open_nodes[0].items

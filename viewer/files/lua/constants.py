"""Names that stand for one number: `local reach = 15`, which nothing else in the file assigns or declares."""

import re
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARATION = re.compile(r"local\s+(\w+)\s*=\s*[-.\d]")
_PLAIN_NUMBER = re.compile(r"-?(?:\d{1,15}(?:\.\d*)?|\.\d+)")
# Lua's own limit for a function. Each name costs a search of the file.
_MOST_NAMES = 200
_BINDERS = frozenset({"variable_list", "parameters", "for_numeric_clause", "function_declaration"})


class Constants:
    """Finds them only when asked, since few names are."""

    def __init__(self, root: "Node", text: str) -> None:
        self._root, self._text = root, text
        self._candidates = {match[1] for match in islice(_DECLARATION.finditer(text), _MOST_NAMES)}
        self._found: dict[str, tuple[float, range] | None] = {}

    def value_of(self, name: str, used_at: int) -> float | None:
        """None unless the name is a constant, and in scope there."""
        if name not in self._candidates:
            return None
        if name not in self._found:
            self._found[name] = self._declared(name)
        found = self._found[name]
        return found[0] if found and used_at in found[1] else None

    def _declared(self, name: str) -> tuple[float, range] | None:
        words = (
            self._root.descendant_for_byte_range(*match.span()) for match in re.finditer(rf"\b{name}\b", self._text)
        )
        binders = (binder for word in words if word and (binder := word.parent) and _binds(binder, word))
        match list(islice(binders, 2)):
            case [names] if names.named_child_count == 1 and (assignment := names.parent):
                declaration = assignment.parent
                if declaration and declaration.type == "variable_declaration" and (block := declaration.parent):
                    values = assignment.named_children[-1]
                    if number := _PLAIN_NUMBER.fullmatch(self._text, values.start_byte, values.end_byte):
                        return float(number[0]), range(declaration.end_byte, block.end_byte)
        return None


def _binds(parent: "Node", word: "Node") -> bool:
    return word.type == "identifier" and parent.type in _BINDERS and word in parent.children_by_field_name("name")

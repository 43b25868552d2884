"""Tree-sitter's parse of a file, and where it first goes wrong."""

from functools import cache
from typing import TYPE_CHECKING

from viewer.files.errors import InputError, quoted
from viewer.files.text import TextFile

if TYPE_CHECKING:
    from tree_sitter import Language, Node

MAX_SCRIPT_CHARACTERS = 8 * 2**20


def parse(file: TextFile) -> "Node":
    """The root of the file's tree, whose byte offsets are offsets in `file.text`."""
    from tree_sitter import Parser

    if len(file.text) > MAX_SCRIPT_CHARACTERS:
        raise InputError(f"this is over the limit of {MAX_SCRIPT_CHARACTERS // 2**20} MB a Lua file", file.path)
    # One byte a character. Only strings and comments hold any others, and those are read from the text.
    return Parser(_language()).parse(file.text.encode("ascii", "replace")).root_node


def syntax_error(file: TextFile, root: "Node") -> InputError:
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    found = file.text[node.start_byte : node.end_byte].partition("\n")[0].strip()
    cause = f"{quoted(node.type)} is missing" if node.is_missing else f"Lua cannot read {quoted(found)}"
    return InputError(cause, file.path, max(int(file.lines_of(node.start_byte)), 1))


@cache
def _language() -> "Language":
    import tree_sitter_lua
    from tree_sitter import Language

    return Language(tree_sitter_lua.language())

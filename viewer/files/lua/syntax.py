"""Tree-sitter's parse of a file, and the place where Lua would refuse it."""

import re
import time
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING

from viewer.files.errors import InputError, quoted
from viewer.files.text import TextFile

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser

MAX_SCRIPT_CHARACTERS = 4 * 2**20

_CHUNK = 4096
_MOST_LOGGED = 2**17
# Twenty times what sound text takes. Repairing text that is not Lua takes time by the square of its length.
_SPARE_SECONDS, _SECONDS_A_BYTE = 0.1, 4e-6
_KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)
# The grammar would take these for part of a name, as in "!done". It refuses a control character, as Lua does them.
_NOT_IN_NAMES = bytes.maketrans(b"!$?@`", b"\1" * 5)
_WORD = re.compile(r"\s*(\S*)")
_ESCAPE = re.compile(r"\\(?:z\s*|\r\n|.)", re.DOTALL)


def parse(file: TextFile) -> "Node":
    """The root of the file's tree, whose byte offsets are offsets in `file.text`. A syntax error is in `has_error`."""
    if len(file.text) > MAX_SCRIPT_CHARACTERS:
        raise InputError(f"this is over the limit of {MAX_SCRIPT_CHARACTERS // 2**20} MB a Lua file", file.path)
    data, started, is_cut = _bytes_of(file), time.thread_time(), False

    def read(at: int, _: object) -> bytes:
        nonlocal is_cut
        is_cut = is_cut or time.thread_time() - started > _SPARE_SECONDS + _SECONDS_A_BYTE * at
        return b"" if is_cut else data[at : at + _CHUNK]

    root = _parser().parse(read).root_node
    return _parse_to_fault(data)[0] if is_cut else root


def syntax_error(file: TextFile, root: "Node") -> InputError:
    """The first place that Lua cannot read, in a file that has one."""
    text = file.text
    at = _first_fault(_bytes_of(file), root) if root.has_error else len(text)
    word = _WORD.match(text, at)
    assert word is not None
    at, cause = word.start(1), f"Lua does not expect {quoted(word[1])} here"
    if not word[1] or text.rfind("--[[", 0, at) > text.rfind("]]"):
        cause = "the file ends before an end, a bracket or a quote has closed what was opened"
    for node in _names_and_strings(root, before=at):
        found = text[node.start_byte : node.end_byte]
        if node.type == "string" and is_open_string(found):
            at, cause = node.start_byte, "this string has no closing quote on its line"
            break
        if _KEYWORD.fullmatch(found):  # Where only a name can follow, the grammar takes a keyword for one.
            at, cause = node.start_byte, f"Lua does not expect {quoted(found)} here"
            break
    return InputError(cause, file.path, max(int(file.lines_of(at)), 1))


def is_open_string(written: str) -> bool:
    """Whether a quoted string runs over a line end, which the grammar allows and Lua does not."""
    return "\n" in written and written[0] != "[" and "\n" in _ESCAPE.sub("", written)


def _bytes_of(file: TextFile) -> bytes:
    """One byte a character. Only strings and comments hold any others, and those are read from the text."""
    return file.text.encode("ascii", "replace").translate(_NOT_IN_NAMES)


def _first_fault(data: bytes, root: "Node") -> int:
    """Where the parser first had no way on. Its tree shows only the cheapest repair, which may be far from there."""
    sound = takewhile(lambda child: not child.has_error, () if root.is_error else root.children)
    start = max((child.start_byte for child in sound if not child.is_extra), default=0)
    repair = root
    while not repair.is_error and (inner := next((child for child in repair.children if child.has_error), None)):
        repair = inner
    if repair.start_byte - start > _MOST_LOGGED:
        return repair.start_byte
    at = _parse_to_fault(data[start:])[1]
    return repair.start_byte if at is None else start + at


def _parse_to_fault(data: bytes) -> tuple["Node", int | None]:
    """A parse that ends soon after its first fault, and where that is, which only the parser's slow log tells."""
    parser, last_step, has_failed = _parser(), "", False

    def note(_: object, message: str) -> None:
        nonlocal last_step, has_failed
        has_failed = has_failed or message.startswith("resume")
        if not has_failed and message.startswith("process"):
            last_step = message

    parser.logger = note
    root = parser.parse(lambda at, _: b"" if has_failed else data[at : at + _CHUNK]).root_node
    if not has_failed:
        return root, None
    row, column = map(int, re.findall(r"\d+", last_step)[-2:])
    return root, sum(len(line) + 1 for line in data.split(b"\n", row)[:row]) + column


def _names_and_strings(root: "Node", *, before: int) -> Iterator["Node"]:
    waiting = [root]
    while waiting and (node := waiting.pop()).start_byte < before:
        if node.type in ("identifier", "string"):
            yield node
        else:
            waiting += reversed(node.children)


def _parser() -> "Parser":
    from tree_sitter import Parser

    return Parser(_language())


@cache
def _language() -> "Language":
    import tree_sitter_lua
    from tree_sitter import Language

    return Language(tree_sitter_lua.language())

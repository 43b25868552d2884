"""As much of MySQL's syntax as it takes to find rows in a dump. Nothing is executed.

Every repeat is possessive and a string's length is bounded, so broken text cannot make a search run away.
`GAP` and `REST` stop after so many pieces, since no other thread runs during a match: call them until
they take no more.
"""

import re
from collections.abc import Sequence
from functools import cache

Pattern = re.Pattern[str]

_PIECES = 20_000
_FLAGS = re.DOTALL | re.IGNORECASE
_LINE_COMMENT = r"--(?![\d.])[^\r\n]*+|#[^\r\n]*+"
_COMMENT = rf"{_LINE_COMMENT}|/\*.*?(?:\*/|\Z)"
_ROW_GAP = rf"\s*+(?:(?:{_LINE_COMMENT}|/\*.{{0,2000}}?\*/)\s*+)*+"
_GAP = rf"\s*+(?:(?:{_COMMENT})\s*+)*+"
_STRING = r"""'(?:[^'\\]{1,256}+|\\.|''){0,64}+'|"(?:[^"\\]{1,256}+|\\.|""){0,64}+\""""
_WORD = r"[-+@.\w]++"
# A word may go on as HeidiSQL's _binary 0x00, mysqldump's _binary '...', UNHEX('00'), or flags such as @A | @B.
_VALUE = rf"{_STRING}|{_WORD}(?: ?(?:{_STRING})|(?<=binary) 0x\w++|\((?:{_STRING})\)|(?: *+\| *+{_WORD})++)?+"
_DATABASE = r"""(?:[`"]?[-\w]++[`"]?\.)?+"""
_TABLE = rf"""{_DATABASE}[`"]?(?P<table>\w++)[`"]?"""
_INSERT = r"(?:INSERT|REPLACE)\s++(?:(?:LOW_PRIORITY|HIGH_PRIORITY|DELAYED|IGNORE|INTO)\b\s*+)*+"
_NEXT_STATEMENT = r"(?=[ \t]*+(?:INSERT|REPLACE|CREATE|UPDATE|DELETE|UNLOCK)\s)"

GAP = re.compile(rf"(?:[\s;\ufeff\x1a]++|{_LINE_COMMENT}|/\*.*?\*/){{0,{_PIECES}}}+", _FLAGS)
INSERT = re.compile(
    rf"{_INSERT}{_TABLE}{_GAP}(?:\((?P<columns>[^();]*+)\){_GAP})?(?P<values>VALUES?{_GAP})?",
    _FLAGS,
)
CREATE = re.compile(rf"CREATE\s++(?:OR\s++REPLACE\s++)?TABLE\s++(?:IF\s++NOT\s++EXISTS\s*+)?{_TABLE}{_GAP}\(", _FLAGS)
# A bare DELETE only empties the table before a dump fills it.
CHANGE = re.compile(rf"(?:UPDATE|DELETE\s++FROM)\s++{_TABLE}(?!`?\s*+;)", _FLAGS)
# A statement also ends where a line starts another, so that a lost semicolon or quote costs no later row.
REST = re.compile(
    rf"""(?:[^;'"#/\r\n-]{{1,1000}}+|'(?:[^'\\\r\n]++|\\.)*+'|"(?:[^"\\\r\n]++|\\.)*+"|{_COMMENT}|['"/-]"""
    rf"|[\r\n](?!{_NEXT_STATEMENT})){{0,{_PIECES}}}+",
    _FLAGS,
)
ANY_ROW = re.compile(rf"\({_ROW_GAP}(?:{_VALUE}){_ROW_GAP}(?:,{_ROW_GAP}(?:{_VALUE}){_ROW_GAP})*+\)", _FLAGS)
# What is left of a row whose INSERT is misspelt or cut off.
STRAY_ROW = re.compile(r"[^;(]*+\(\s*+['\"]?\d{8}", _FLAGS)
# The start of a statement that holds rows or columns, down to its first letter.
BEGUN = re.compile(r"(?:INSERT|REPLACE|CREATE)\s|(?:I|IN|INS|INSE|INSER|INSERT|RE\w{0,5}|CR\w{0,4})\s*+\Z", _FLAGS)
AFTER_ROW = re.compile(rf"{_GAP}(?:(?P<more>,){_GAP}|(?P<end>;|\Z|(?=ON\s|AS\s)))?", _FLAGS)
RESUME = re.compile(rf"(?P<row>\)\s*+,{_GAP}(?=\()|[\r\n][ \t]*+(?=\())|[\r\n]{_NEXT_STATEMENT}|\)\s*+;|\Z", _FLAGS)

_VALUES = re.compile(rf"{_COMMENT}|({_VALUE})", _FLAGS)
_DEFINITION_PARTS = re.compile(rf"{_COMMENT}|(`[^`\r\n]*+`|{_STRING}|\w++|[(),;])", _FLAGS)
_HEX_TEXT = re.compile(r"(?:_binary )?(?:0x|x'|UNHEX\(')((?:[0-9a-f]{2})*)'?\)?", re.IGNORECASE)
_NOT_COLUMNS = {"primary", "key", "unique", "index", "constraint", "foreign", "fulltext", "spatial", "check"}
_ESCAPES = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}


def insert_into(tables: Sequence[str], *, others: bool = False) -> Pattern:
    """The head of an INSERT into one of these tables, or into any other."""
    named = rf"{_DATABASE}[`\"]?(?:{'|'.join(tables)})\b"
    # The whole name must be in sight, or a head that a search's end cuts off would pass for another table's.
    return re.compile(rf"{_INSERT}(?=[^\s(]++[\s(])(?{'!' if others else '='}{named})", _FLAGS)


def short_inserts_past(tables: Sequence[str]) -> Pattern:
    """A run of plain one-line INSERTs into other tables, of which a whole database's dump has millions."""
    values = r"(?:[^;'\"#/\r\n-]{1,200}+|'[^'\\\r\n]*+'|-(?!-)){1,100}+"
    return re.compile(rf"(?:{insert_into(tables, others=True).pattern}{values};\s*+){{1,2000}}+", _FLAGS)


@cache
def row_pattern(count: int) -> Pattern:
    """A row of exactly this many values, each a group."""
    return re.compile(rf"\({','.join([f'{_ROW_GAP}({_VALUE}){_ROW_GAP}'] * count)}\)", re.DOTALL)


def values_of(row: str) -> list[str]:
    return [value for value in _VALUES.findall(row) if value]


def defined_columns(text: str, start: int) -> tuple[str, ...]:
    """The columns of the CREATE TABLE whose bracket opens just before `start`."""
    columns, depth, is_first = [], 1, True
    for match in _DEFINITION_PARTS.finditer(text, start):
        if not (part := match[1]):
            continue
        depth += (part == "(") - (part == ")")
        if depth == 0 or part == ";":
            break
        if is_first and part.lower() not in _NOT_COLUMNS:
            columns.append(part.strip('`"').lower())
        is_first = part == "," and depth == 1
    return tuple(columns)


def text_of(value: str) -> str:
    """What a string, a hex literal or NULL says."""
    if hexadecimal := _HEX_TEXT.fullmatch(value):
        return bytes.fromhex(hexadecimal[1]).rstrip(b"\0").decode(errors="replace")
    if (quote := value[-1]) not in "'\"":
        return "" if value.upper() == "NULL" else value
    inside = value[value.index(quote) + 1 : -1]
    return re.sub(rf"\\(.)|{quote}({quote})", lambda match: match[2] or _ESCAPES.get(match[1], match[1]), inside)


def shown(value: str) -> str:
    """A value as a user would type it: a string without its quotes, and anything else as it is written."""
    if value[0] not in "'\"":
        return value
    return text_of(value) if "\\" in value or value[0] in value[1:-1] else value[1:-1]


def literal(text: str) -> str:
    escapes = {character: f"\\{letter}" for letter, character in _ESCAPES.items()} | {"\\": "\\\\", "'": "\\'"}
    return f"'{text.translate(str.maketrans(escapes))}'"

"""How the game's table compiler reads one value, and what it would misread or refuse."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import NUMBER, read_number

LARGEST_FLOAT32 = 3.4028234e38
LONGEST_CELL_BYTES = 16_383

_FLOAT_PREFIX = re.compile(rf"\s*({NUMBER}|[-+]?(?:nan|inf(?:inity)?))", re.ASCII | re.IGNORECASE)
_INT_PREFIX = re.compile(r"\s*([-+]?)(0[xX][0-9a-fA-F]{1,30}|0[0-7]{0,30}|\d{1,30})", re.ASCII)
# The closing $| may be left off.
_OBJVARS = re.compile(r"(?:[^|]*\|[-0-9]*\|[^|]*\|)*(?:\$\|)?")
_TYPE = re.compile(r"([ifsbhpcevz])[a-z]*(?:\((.*)\))?(?:\[(.*)\])?", re.IGNORECASE)


@dataclass(frozen=True)
class ColumnType:
    """What line 2 of a table says of one column."""

    letter: str
    default: str = ""
    labels: tuple[str, ...] = ()
    required: bool = False
    unique: bool = False

    @classmethod
    @lru_cache(maxsize=256)
    def read(cls, text: str) -> "ColumnType | None":
        if not (match := _TYPE.fullmatch(unquoted(text).strip())):
            return None
        letter, default = match[1].lower(), match[3] or ""
        labels = tuple(pair.split("=")[0].strip() for pair in (match[2] or "").split(",")) if letter in "ev" else ()
        required = default in ("required", "unique")
        return cls(letter, "" if required else default, labels, required, default == "unique")

    @property
    def is_fussy(self) -> bool:
        """Whether the compiler can refuse a cell of ordinary length."""
        return self.required or self.letter in "bpev"


@dataclass(frozen=True)
class Misreading:
    """A value that the game refuses or reads wrongly. `mended` is text for what was meant, where that is plain."""

    code: str
    message: str
    mended: str | None = None


def unquoted(cell: str) -> str:
    if len(cell) < 2 or '"' not in cell:
        return cell
    return re.sub(r'"("?)', r"\1", cell.removeprefix('"').removesuffix('"'))


def read_float(cell: str) -> tuple[float, Misreading | None]:
    """What was meant, if that is plain; otherwise what C's atof makes of it."""
    match = _FLOAT_PREFIX.match(cell)
    value = float(match[1]) if match else 0.0
    if not abs(value) <= LARGEST_FLOAT32:
        message = f"{quoted(cell)} is not a finite number, so the row has no place in the world. Type a number"
        return math.nan, Misreading("not-finite", message)
    if not cell.strip(" ") or (match and not cell[match.end() :].strip(" ")):
        return value, None
    return _as_meant(cell, value, whole=False)


def read_int(cell: str) -> tuple[float, Misreading | None]:
    """Likewise for C's strtol in base 0, cut to 32 bits."""
    match = _INT_PREFIX.match(cell)
    digits = match[2] if match else "0"
    base = 16 if digits[:2].lower() == "0x" else 8 if digits.startswith("0") else 10
    value = int((match[1] if match else "") + digits, base)
    wrapped = (value + 2**31) % 2**32 - 2**31
    if wrapped != value and base != 16:
        message = f"{quoted(cell)} does not fit in 32 bits, so the game reads another number. Use a smaller one"
        return wrapped, Misreading("number-too-large", message)
    if not cell.strip(" ") or (match and not cell[match.end() :].strip(" ") and (base != 8 or abs(value) < 8)):
        return wrapped, None
    return _as_meant(cell, wrapped, whole=True)


def text_fault(kind: ColumnType, cell: str) -> Misreading | None:
    """Why the compiler would refuse a cell of a column that is not a plain number."""
    if kind.required and not cell:
        return Misreading("empty-cell", "is required, so the table does not compile. Fill it in")
    if len(cell.encode()) > LONGEST_CELL_BYTES:
        return Misreading("cell-too-long", f"is over {LONGEST_CELL_BYTES:,} bytes, so the table does not compile")
    if kind.letter == "b" and cell not in ("", "0", "1"):
        return Misreading("bad-flag", f"{quoted(cell)} must be 0 or 1, or the table does not compile")
    if kind.letter == "p" and not _OBJVARS.fullmatch(cell):
        message = f"{quoted(cell)} is not name|type|value| for each objvar, so the table does not compile"
        return Misreading("bad-objvars", message)
    if kind.labels and cell and not set(cell.split(",") if kind.letter == "v" else [cell]) <= {*kind.labels, "NONE"}:
        return Misreading(
            "bad-label", f"{quoted(cell)} is not one of its column's labels, so the table does not compile"
        )
    return None


def read_objvars(packed: str) -> dict[str, str]:
    parts = packed.split("|")
    return {name: value for name, value in zip(parts[::3], parts[2::3], strict=False) if name != "$"}


def objvar_in(packed: str, name: str) -> str:
    """One objvar's value, or nothing. It is several times quicker than reading them all."""
    rest = f"|{packed}".partition(f"|{name}|")[2].split("|", 2)
    return rest[1] if len(rest) > 1 else ""


def _as_meant(cell: str, game_value: float, *, whole: bool) -> tuple[float, Misreading | None]:
    word = cell.strip().lstrip("'")
    # Tables hold no thousands marks, so a lone comma is a decimal one.
    comma = word.count(",") == 1 and "." not in word and not whole
    try:
        meant = read_number(word.replace(",", ".") if comma else word)
    except InputError:
        meant = None
    if meant is None or (whole and (meant % 1 or abs(meant) >= 2**31)):
        message = f"{quoted(cell)} is not a {'whole ' * whole}number, and the game reads it as {game_value:g}"
        return game_value, Misreading("not-a-number", f"{message}. Look for spaces typed in place of tabs")
    if meant == game_value:
        return meant, None
    code, cause = "misread-number", "is not written as the game expects"
    if comma:
        code, cause = "decimal-comma", "has a decimal comma"
    elif whole and re.fullmatch(r"[-+]?0\d+", word):
        code, cause = "octal-number", "starts with 0, which means octal"
    message = f"{quoted(cell)} {cause}, so the game reads {game_value:.10g}. It is shown as {meant:.10g}; write that"
    return meant, Misreading(code, message, f"{meant:.10g}")

"""Hex dumps, whose rows start with an offset: those of xxd, hexdump, od, tcpdump, Wireshark and Format-Hex."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal

from viewer.files.errors import InputError

ByteOrder = Literal["big", "little"]

#: Stands for rows that are the same as the one above.
REPEAT = "*"
_ROW = re.compile(r"\s*(?:0x)?([0-9a-f]{4,16})(:?)(?:\s+(.*))?", re.IGNORECASE)
_FIRST_OFFSET = re.compile(r"(?<!\S)(0x)?(0{4,16})(:?)(?!\S)")
# By the number of digits in a group: its radix, and how many bytes it is. od writes octal unless told otherwise.
_GROUPS = {2: (16, 1), 4: (16, 2), 8: (16, 4), 16: (16, 8), 3: (8, 1), 6: (8, 2)}
# Seven digits are hexdump's, in hex, or od's, in octal or decimal. Every other tool counts in hex.
_RADICES = {7: (16, 8, 10)}
_BYTES_A_ROW = range(8, 33)
_LARGEST_DATAGRAM = 65_535


@dataclass(frozen=True)
class DumpRow:
    """One row of a dump. `words` are the groups of digits, and then any column of text."""

    offset: str
    has_colon: bool
    words: tuple[str, ...]
    repeats: bool = False

    @property
    def is_first(self) -> bool:
        return not self.offset.strip("0")

    def read(self, digits: int, order: ByteOrder) -> tuple[bytes, bool]:
        """Its bytes, and whether its text column spells them. That is how text such as "ab" is told from a group."""
        radix, size = _GROUPS[digits]
        group = re.compile(rf"[0-7]{{{digits}}}" if radix == 8 else rf"(?:[0-9a-fA-F]{{2}}){{1,{size}}}")
        data = b""
        for count, word in enumerate(takewhile(group.fullmatch, self.words[: _BYTES_A_ROW.stop]), 1):
            length = len(word) * size // digits
            if int(word, radix) >> 8 * length:
                break
            data += int(word, radix).to_bytes(length, order)
            spelled = "".join(chr(byte) if 32 < byte < 127 else "." for byte in data if byte != 32)
            if "".join(self.words[count:]) in (spelled, f"|{spelled}|", f">{spelled}<") and self.words[count:]:
                return data, True
        return data, False


def dump_row(line: str) -> DumpRow | None:
    """The line as a row of a dump, or as the bare offset that ends one. Groups alone are neither."""
    if not (found := _ROW.fullmatch(line.rstrip())):
        return None
    row = DumpRow(found[1], bool(found[2]), tuple((found[3] or "").split()))
    return None if row.words and len(row.words[0]) == len(row.offset) and not row.has_colon else row


def read_dump(text: str) -> bytes | None:
    """The bytes of a dump, or None if the text is not one. Captions above and below it are passed over."""
    rows = _rows(text)
    if not rows or (digits := len(rows[0].words[0])) not in _GROUPS:
        return None
    order = _byte_order(rows, digits)
    contents = [row.read(digits, order)[0] for row in rows]
    radices = _RADICES.get(len(rows[0].offset), (16,))
    readings = {data for radix in radices if (data := _assembled(rows, contents, radix)) is not None}
    first = rows[0]
    is_marked = first.has_colon or len(contents[0]) < len(first.words) * _GROUPS[digits][1]
    is_plain = len(rows) == 1 or len(contents[0]) not in _BYTES_A_ROW
    if not contents[0] or (is_plain and not (first.is_first and is_marked)):
        return None
    if len(readings) > 1:
        raise InputError(f"the rows left out at {REPEAT} could be counted in two ways; make the dump with -v")
    if not readings and not (first.is_first or is_marked):
        return None
    if not readings:
        raise InputError("the offsets of this dump do not match its bytes; paste all the rows of one packet")
    return readings.pop()


def _rows(text: str) -> list[DumpRow]:
    rows: list[DumpRow] = []
    for line in _lines(text):
        if line.strip() == REPEAT and rows:
            rows[-1] = replace(rows[-1], repeats=True)
        elif (row := dump_row(line)) and (len(row.offset) == len(rows[0].offset) if rows else row.words):
            rows.append(row)
    return rows


def _lines(text: str) -> list[str]:
    """The dump's rows. Where a shell or a field has joined them, they are parted at what looks like an offset."""
    lines = text.strip().splitlines()
    if len(lines) != 1 or not (first := _FIRST_OFFSET.search(text)):
        return lines
    offset = rf"{first[1] or ''}[0-9a-fA-F]{{{len(first[2])}}}{first[3]}(?!\S)"
    return re.split(rf"\s(?={offset}|\*\s+{offset})", text)


def _byte_order(rows: Sequence[DumpRow], digits: int) -> ByteOrder:
    """The order within a group. hexdump, od and xxd -e print one number, whose last digits are its first byte."""
    little, big = (sum(row.read(digits, order)[1] for row in rows) for order in ("little", "big"))
    return "little" if little > big or (little == big and not rows[0].has_colon) else "big"


def _assembled(rows: Sequence[DumpRow], contents: Sequence[bytes], radix: int) -> bytes | None:
    """All the bytes; None if the offsets, read in this radix, do not count the bytes."""
    try:
        offsets = [int(row.offset, radix) for row in rows]
    except ValueError:
        return None
    data, width = b"", len(contents[0])
    for (start, end), (row, following), content in zip(pairwise(offsets), pairwise(rows), contents, strict=False):
        whole, length = content[:width], end - start
        if not (whole and length > 0 and end - offsets[0] <= _LARGEST_DATAGRAM):
            return None
        if row.repeats and length % len(whole) == 0:
            data += whole * (length // len(whole))
        # The closing offset may fall inside the last group, which is padded with zeros.
        elif length == len(whole) or (not following.words and length < len(whole) and not any(whole[length:])):
            data += whole[:length]
        else:
            return None
    return data + contents[-1][:width]

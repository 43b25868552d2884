"""A packet's bytes from the text that debuggers, dump tools and captures make of them."""

import re
import struct
from collections.abc import Iterable, Iterator
from itertools import chain

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import tidy
from viewer.games.lfs.formats.hex_dump import REPEAT, dump_row, read_dump

_SEPARATORS = re.compile(r"(?:[\s,;:\-\[\]{}()<>\"']|\\x|\b0x)+")
# Long enough that no list of numbers is taken for one.
_LONG_HEX = re.compile(r"(?:(?:0x|\\x)?[0-9a-f]{2}[\s,:\"-]*){32,}", re.IGNORECASE)
_C_ARRAY = re.compile(r"\[\d*\]\s*=\s*\{")
_C_COMMENT = re.compile(r"/\*.*?\*/")
# Format-Hex numbers its columns.
_RULER = re.compile(r"\s+00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F\s*")
# `xxd -p` wraps at 30 bytes, and no packet is that long.
_WRAPPED = re.compile(r"[0-9a-fA-F]{60}")
# What a capture has before the IP header: nothing, loopback, Ethernet, Linux's "any", a VLAN, and "any" version 2.
_LINK_HEADER_SIZES = (0, 4, 14, 16, 18, 20)
_UDP, _UDP_HEADER_SIZE, _IPV6_HEADER_SIZE = 17, 8, 40

NumberedLine = tuple[int, str]


def read_hex(text: str) -> bytes:
    """The bytes of a dump, of a C array, or of bare digits. Of a captured frame, only the UDP payload."""
    return _payload(read_dump(text.lstrip("\ufeff")) or _bare_bytes(text))


def is_packet_text(text: str) -> bool:
    return bool(_LONG_HEX.fullmatch(_digits_in(text).strip(' \t\r\n"')) or read_dump(text))


def packet_texts(lines: Iterable[str]) -> Iterator[NumberedLine]:
    """Each packet's text, with the number of its first line. A packet on one line is given as soon as it is read."""
    held: list[NumberedLine] = []
    caption: NumberedLine | None = None
    has_dumps = False
    filled = (each for each in enumerate(lines, 1) if each[1].strip("\ufeff \t\r\n,;"))
    for number, line in chain(filled, [(0, "")]):
        if held and not (line and _continues(held, line)):
            text = "\n".join(each for _, each in held)
            # Lines that only looked like a dump are a packet each.
            is_dump = _is_dump(text)
            has_dumps |= is_dump
            if has_dumps or not caption:
                yield from [(held[0][0], text)] if is_dump else held
            held = []
        if held or _opens(line):
            held.append((number, line))
        elif line and (not _is_hex(line) or _RULER.fullmatch(line)):
            caption = caption or (number, line)
        elif caption and not has_dumps:
            yield caption  # It introduced no dump, so it was meant as a packet.
            return
        elif line:
            yield number, line


def _opens(line: str) -> bool:
    """Whether a packet starts here that may go on in the next line."""
    row = dump_row(line)
    return bool((row and row.words) or _C_ARRAY.search(line) or _WRAPPED.fullmatch(line.strip()))


def _continues(held: list[NumberedLine], line: str) -> bool:
    first, last = held[0][1], held[-1][1]
    if _C_ARRAY.search(first):
        return "}" not in last
    if _WRAPPED.fullmatch(first.strip()):
        return bool(_WRAPPED.fullmatch(last.strip()))
    row, start = dump_row(line), dump_row(first)
    if row is None or start is None:
        return line.strip() == REPEAT
    return len(row.offset) == len(start.offset) and int(row.offset, 16) > int(start.offset, 16)


def _is_dump(text: str) -> bool:
    try:
        return dump_row(text.partition("\n")[0]) is None or read_dump(text) is not None
    except InputError:
        return True


def _digits_in(text: str) -> str:
    if array := _C_ARRAY.search(text):
        text = _C_COMMENT.sub(" ", text[array.end() :]).partition("}")[0]
    return tidy(text).lower().removeprefix("<buffer")


def _is_hex(line: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]+", _SEPARATORS.sub("", _digits_in(line))))


def _bare_bytes(text: str) -> bytes:
    words = _SEPARATORS.split(_digits_in(text))
    for word in words:
        if not re.fullmatch("[0-9a-f]*", word):
            raise InputError(f"{quoted(word)} is not hexadecimal")
        if len(word) % 2:
            raise InputError(f"{quoted(word)} has an odd number of digits, and a byte takes two")
    return bytes.fromhex("".join(words))


def _payload(data: bytes) -> bytes:
    """The UDP payload of a frame, whose IP and UDP headers must agree on its length. Anything else is left whole."""
    for start in _LINK_HEADER_SIZES:
        ip = data[start:]
        if len(ip) >= 20 and ip[0] >> 4 == 4 and ip[9] == _UDP:
            header_size, size = 4 * (ip[0] & 0xF), int.from_bytes(ip[2:4])
        elif len(ip) >= _IPV6_HEADER_SIZE and ip[0] >> 4 == 6 and ip[6] == _UDP:
            header_size, size = _IPV6_HEADER_SIZE, _IPV6_HEADER_SIZE + int.from_bytes(ip[4:6])
        else:
            continue
        udp = ip[header_size:size]
        if len(udp) >= _UDP_HEADER_SIZE and struct.unpack_from(">H", udp, 4)[0] == size - header_size:
            if len(ip) < size:
                raise InputError(f"this captured frame is cut short: it has {len(ip)} of its {size} bytes")
            return udp[_UDP_HEADER_SIZE:]
    return data

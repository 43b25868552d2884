"""Names for what is mistaken for an OutSim packet: the game's other packets, and a packet with more around it."""

import struct
from collections.abc import Callable

_OUTGAUGE_SIZES = (92, 96)
_LAST_INSIM_TYPE = 69
# InSim's packets by their type byte: those that can travel by UDP, and the commonest others.
_INSIM_NAMES = {
    1: "IS_ISI", 2: "IS_VER", 3: "IS_TINY", 4: "IS_SMALL", 5: "IS_STA", 9: "IS_CPP", 11: "IS_MSO", 13: "IS_MST",
    18: "IS_NCN", 21: "IS_NPL", 24: "IS_LAP", 25: "IS_SPX", 37: "IS_NLP", 38: "IS_MCI", 54: "IS_AXM", 69: "IS_AII",
}  # fmt: skip
# IS_AII holds OutSim's main block. This is its size and its header.
_INSIM_WITH_A_CAR = (96, bytes([96 // 4, 69]))
_CAPTURE_FILE_MARKS = tuple(map(bytes.fromhex, ("d4c3b2a1", "a1b2c3d4", "4d3cb2a1", "a1b23c4d", "0a0d0d0a")))
_UDP_HEADER_SIZE, _MOST_HEADERS_SIZE = 8, 128
_ENDINGS = {b"\n": "a line end", b"\r\n": "a line end", b"\r": "a line end", b"\0": "the zero that ends a C string"}
_WHOLE_PACKETS = {
    280: "an OutSim packet with Opts 1ff",
    68: "a classic OutSim packet with ID",
    64: "a classic OutSim packet",
}


def foreign_name(data: bytes, holds_a_car: Callable[[bytes], bool]) -> str:
    """What a datagram is, if its own bytes show that it is no OutSim packet; otherwise nothing.

    A packet's Time can spell another's header by chance, so whatever could be a car is not foreign.
    """
    if holds_a_car(data) and (len(data), data[:2]) != _INSIM_WITH_A_CAR:
        return ""
    if data.startswith(_CAPTURE_FILE_MARKS):
        return "this is a capture file (pcap). Open it in Wireshark, and copy one packet from there"
    return _captured(data) or _insim(data) or _outgauge(data) or _miscut(data) or _prefixed(data, holds_a_car)


def doubt_of_size(size: int) -> str:
    return ". It may be OutGauge, which needs a port of its own" if size in _OUTGAUGE_SIZES else ""


def _captured(data: bytes) -> str:
    """A UDP header gives its own length and the payload's, four bytes in."""
    for start in range(0, min(len(data) - _UDP_HEADER_SIZE, _MOST_HEADERS_SIZE), 2):
        if int.from_bytes(data[start + 4 : start + 6]) == len(data) - start >= _UDP_HEADER_SIZE + min(_WHOLE_PACKETS):
            return _after_headers(data, start + _UDP_HEADER_SIZE)
    return ""


def _prefixed(data: bytes, holds_a_car: Callable[[bytes], bool]) -> str:
    for size in sorted(_WHOLE_PACKETS):
        if 0 < len(data) - size <= _MOST_HEADERS_SIZE and any(tail := data[-size:]) and holds_a_car(tail):
            return _after_headers(data, len(data) - size)
    return ""


def _after_headers(data: bytes, count: int) -> str:
    return f"this is a packet of {len(data) - count} bytes after a capture's headers. Leave out the first {count}"


def _insim(data: bytes) -> str:
    """Each packet starts with its size and its type, and several may follow one another."""
    for unit in (4, 1):  # Since InSim 9 the size counts fours.
        start = 0
        while start + 4 <= len(data) and (size := unit * data[start]) >= 4 and 0 < data[start + 1] <= _LAST_INSIM_TYPE:
            start += size
        if start == len(data) > 0 and start % 4 == 0:
            name = _INSIM_NAMES.get(data[1], f"type {data[1]}")
            return f"this is an InSim packet ({name}), not OutSim. Give each a port of its own"
    return ""


def _outgauge(data: bytes) -> str:
    if len(data) not in _OUTGAUGE_SIZES:
        return ""
    speed, rpm, fuel, *pedals = struct.unpack_from("<12x2f8xf16x3f", data)
    if abs(speed) < 1000 and -1 <= rpm < 1e5 and all(0 <= share <= 1.01 for share in (fuel, *pedals)):
        return "this is an OutGauge packet, the dashboard's, not OutSim. Give OutGauge Port in cfg.txt another number"
    return ""


def _miscut(data: bytes) -> str:
    """Every OutSim packet is a multiple of four bytes long, so these are near misses under any Opts."""
    for size, name in _WHOLE_PACKETS.items():
        if 0 < (extra := len(data) - size) < 4:
            cause = _ENDINGS.get(data[size:], f"{extra} stray byte{'s' * (extra > 1)}")
            return f"this is {name} ({size} bytes) and {cause}. Leave out the last {'byte' if extra == 1 else extra}"
    for size, name in _WHOLE_PACKETS.items():
        if 0 < size - len(data) < 4:
            return f"no OutSim packet is like that. It may be {name} ({size} bytes) that was cut short"
    return ""

"""Bytes as capture tools print them."""

import struct

ETHERNET, LOOPBACK = bytes(12) + b"\x08\x00", b"\x02\0\0\0"


def rows_of(data):
    for start in range(0, len(data), 16):
        row = data[start : start + 16]
        yield start, row, "".join(chr(byte) if 32 <= byte < 127 else "." for byte in row)


def wireshark(data):
    return "".join(f"{start:04x}   {row.hex(' '):<47}   {text}\n" for start, row, text in rows_of(data))


def format_hex(data):
    rows = "".join(f"{start:08X}   {row.hex(' ').upper():<47}  {text}\r\n" for start, row, text in rows_of(data))
    return f"\r\n           Path: C:\\p.bin\r\n\r\n           {bytes(range(16)).hex(' ').upper()}\r\n\r\n{rows}"


def tcpdump(data):
    rows = "".join(f"\t0x{start:04x}:  {row.hex(' ', -2):<39}  {text}\n" for start, row, text in rows_of(data))
    return f"12:00:00.000100 IP 127.0.0.1.50000 > 127.0.0.1.29997: UDP, length {len(data) - 28}\n{rows}"


def captured(payload, link=b"", version=4):
    udp = struct.pack(">4H", 50000, 29997, 8 + len(payload), 0) + payload
    if version == 6:
        return link + struct.pack(">IHBB32x", 6 << 28, len(udp), 17, 64) + udp
    return link + struct.pack(">BxH4xBB10x", 0x45, 20 + len(udp), 64, 17) + udp

import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.files.errors import InputError
from viewer.games.lfs.formats.packet_text import field_rows, record
from viewer.games.lfs.formats.pasted_packet import read_hex
from viewer.games.lfs.packet import as_tuple, decode, encode, format_of, read_opts

WHEELS = ("rear left", "rear right", "front left", "front right")


def by_field_name(decoded):
    """An independent decoder's nested output, flattened to the names in the game's documents."""
    flat = {**decoded.pop("OSMain", {}), **decoded.pop("OSInputs", {})}
    for place, wheel in zip(WHEELS, decoded.pop("OSWheels", ()), strict=False):
        flat |= {f"{place} {name}": value for name, value in wheel.items()}
    return flat | decoded


def test_every_reference_packet_decodes_exactly(reference):
    lines = (reference / "lfs/vectors/outsim_packets.jsonl").read_text().splitlines()
    assert len(lines) == 100
    for case in map(json.loads, lines):
        packet = decode(bytes.fromhex(case["hex"]), int(case["opts_hex"], 16))
        ours = {field.name: list(as_tuple(packet.values[field.key])) for _, field in packet.format.fields if field.key}
        theirs = by_field_name(case["decoded"])
        if "Header" in theirs:
            theirs["Header"] = theirs["Header"].encode()
        assert ours == {name: v if isinstance(v, list) else [v] for name, v in theirs.items()}, case["n"]


def test_the_511_opts_give_61_sizes_up_to_280():
    sizes = {format_of(opts).size for opts in range(1, 512)}
    assert (len(sizes), max(sizes)) == (61, 280)


def test_encoding_puts_each_field_where_the_game_does():
    values = {"time_ms": 7, "heading": 0.5, "velocity": (1, 2, 3), "position_raw": (-4, 5, 6), "id": -9}
    assert encode(values) == struct.pack("<I12f3ii", 7, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 1, 2, 3, -4, 5, 6, -9)
    assert encode(values, 0xF)[:12] == b"LFST" + struct.pack("<iI", -9, 7)


@pytest.mark.parametrize(
    ("data", "opts", "guessed"),
    [
        (bytes(64), 0, False),
        (bytes(68), 0, False),
        (b"LFST" + bytes(276), 0x1FF, False),
        (b"LFST" + bytes(68), 15, True),
    ],
)
def test_opts_are_worked_out_and_a_guess_is_called_one(data, opts, guessed):
    packet = decode(data)
    assert (packet.format.opts, packet.guessed) == (opts, guessed)


@pytest.mark.parametrize(
    ("data", "opts", "cause"),
    [
        (bytes(63), None, "63 bytes; no OutSim packet"),
        (bytes(96), None, "OutGauge"),
        (b"LFST" + bytes(64), None, "these fit: b, d"),
        (bytes(64), 0x1FF, "Opts 1ff gives 280"),
        (bytes(280), 0x1FF, "no LFST"),
    ],
)
def test_a_packet_that_does_not_fit_says_why(data, opts, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, opts)


@pytest.mark.parametrize(
    "text",
    [
        "0aff10",
        "0A FF\n10",
        "0x0a, 0xFF, 0x10",
        "\\x0a\\xff\\x10",
        "0a:ff:10",
        "0A-FF-10",
        "<Buffer 0a ff 10>",
        "0x0aff10",
    ],
)
def test_hex_is_read_as_tools_print_it(text):
    assert read_hex(text) == b"\x0a\xff\x10"


def test_opts_are_hexadecimal():
    assert [read_opts(text) for text in ("10", "0x1FF", "0", " auto ")] == [16, 511, 0, None]
    with pytest.raises(InputError, match="0 to 1ff"):
        read_opts("511")


@given(
    st.sampled_from([b"", b"LFST"]),
    st.sampled_from([0, 60, 64, 68, 268, 276]).flatmap(lambda n: st.binary(min_size=n, max_size=n)),
)
def test_any_bytes_give_a_message_or_valid_json_and_rows_that_cover_them(head, tail):
    try:
        packet = decode(head + tail)
    except InputError:
        return
    assert json.loads(json.dumps(record(packet), allow_nan=False))["size"] == len(head + tail)
    assert b"".join(row.data for row in field_rows(packet, 9)) == head + tail

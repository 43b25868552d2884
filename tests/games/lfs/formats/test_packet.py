import json
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.lfs.dumps import ETHERNET, captured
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


CAR = struct.pack("<I12f3i", 1500, 0, 0, 0.25, 1.5, 0.125, -0.5, 1, 2, 3, 4, 5, 6, 983040, 1966080, -983040)
OUTGAUGE = struct.pack("<I4sH2B7f2I3f32x", 1500, b"XRT", 0, 3, 1, 21.5, 4800, 0.4, 90, 0.6, 0, 0, 0x7FF, 0, 1, 0, 0)
COMP_CAR = struct.pack("<2H4B3i3Hh", 12, 1, 3, 1, 0, 0, 983040, 1966080, 131072, 7000, 100, 120, -5)


@pytest.mark.parametrize("opts", [None, 0x1FF])
@pytest.mark.parametrize(
    ("data", "name"),
    [
        (CAR + b"\1\0\0\0\n", r"69 bytes; this is a classic OutSim packet with ID \(68 bytes\) and a line end"),
        (CAR + b"\1\0\0\0!", "1 stray byte"),
        (CAR + b"\r\n", "Leave out the last 2"),
        (CAR[:-1], "cut short"),
        (captured(CAR, ETHERNET), "64 bytes after a capture's headers. Leave out the first 42"),
        (captured(CAR + bytes(4))[20:], "68 bytes after a capture's headers. Leave out the first 8"),
        (b"\xff" * 28 + CAR, "Leave out the first 28"),
        (bytes.fromhex("d4c3b2a1") + bytes(36) + captured(CAR), "pcap"),
        (OUTGAUGE, "is an OutGauge packet"),
        (OUTGAUGE + b"\7\0\0\0", "is an OutGauge packet"),
        (bytes([1, 3, 0, 0]), "InSim packet .IS_TINY"),
        (bytes([22, 38, 0, 3]) + 3 * COMP_CAR, "InSim packet .IS_MCI"),
        (bytes([32, 38, 0, 1]) + COMP_CAR + bytes([4, 3, 0, 0]), "InSim packet .IS_MCI"),
        (bytes([17, 13, 0, 0]) + b"/restart".ljust(64, b"\0"), "InSim packet .IS_MST"),
        (bytes([24, 69, 0, 1]) + CAR[4:] + bytes(32), "InSim packet .IS_AII"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_outsim_is_named_without_advice_about_opts(data, name, opts):
    with pytest.raises(InputError, match=name) as caught:
        decode(data, opts)
    assert "Opts" not in str(caught.value)


def test_a_car_whose_time_spells_an_insim_header_is_still_a_car():
    assert decode(bytes([16, 38, 0, 0]) + CAR[4:]).values["heading"] == 1.5
    with pytest.raises(InputError, match=r"these fit: .*1c"):
        decode(bytes([21, 38, 0, 0]) + CAR[4:] + bytes(20))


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

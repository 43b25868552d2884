import random
import shutil
import subprocess

import pytest

from tests.games.lfs.dumps import ETHERNET, LOOPBACK, captured, format_hex, tcpdump, wireshark
from viewer.files.errors import InputError
from viewer.games.lfs.formats.pasted_packet import is_packet_text, packet_texts, read_hex

NOISE = random.Random(1).randbytes(280)
# The last two have rows that repeat, and a text column that looks like more digits.
PACKETS = (NOISE[:64], NOISE[:68], NOISE, b"LFST" + bytes(60) + b"ab c", NOISE[:16] + bytes(48) + b"beef")
COMMANDS = (
    *("xxd", "xxd -u", "xxd -g1", "xxd -g4", "xxd -e", "xxd -a", "xxd -c8", "xxd -c32", "xxd -p", "xxd -o 4096"),
    *("hexdump", "hexdump -C", "hexdump -Cv", "hexdump -x", "hexdump -b"),
    *("od", "od -x", "od -tx1", "od -Ax -tx1z", "od -Ad -tx4"),
)


def assert_read_everywhere(text, data):
    assert read_hex(text) == data
    assert is_packet_text(text)
    assert [read_hex(each) for _, each in packet_texts((text * 2).splitlines())] == [data, data]


@pytest.mark.parametrize("command", COMMANDS)
def test_the_output_of_the_real_tools_is_read(command):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command} is not installed")
    for data in PACKETS:
        text = subprocess.run(command.split(), input=data, capture_output=True, check=True).stdout.decode()
        assert_read_everywhere(text, data)
        if "-o" not in command:
            assert read_hex(" ".join(text.split())) == data


@pytest.mark.parametrize("printed", [wireshark, format_hex, tcpdump])
@pytest.mark.parametrize("link", [None, b"", LOOPBACK, ETHERNET])
@pytest.mark.parametrize("version", [4, 6])
def test_a_capture_gives_its_payload(printed, link, version):
    for data in PACKETS:
        assert_read_everywhere(printed(data if link is None else captured(data, link, version)), data)


def test_wiresharks_c_array_and_hex_stream_are_read():
    frame = captured(PACKETS[0], ETHERNET)
    rows = "".join(f"0x{a:02x}, 0x{b:02x}, /* .. */\n" for a, b in zip(frame[::2], frame[1::2], strict=True))
    assert_read_everywhere(
        f"/* Frame (106 bytes) */\nstatic const unsigned char pkt1[106] = {{\n{rows}}};\n", PACKETS[0]
    )
    assert_read_everywhere(frame.hex() + "\n", PACKETS[0])


@pytest.mark.parametrize(
    "text", ["00000000 00000000 0000803f", "0000 0000 00000000 0000803f", "00000000 0000 0000 0000 803f"]
)
def test_groups_that_start_with_zeros_are_not_taken_for_an_offset(text):
    assert [read_hex(each) for _, each in packet_texts([text, text])] == [bytes(10) + b"\x80\x3f"] * 2


@pytest.mark.parametrize("text", ["1000 20 30", "0000 10 20", "6076 0 5438", "1000: 20 30", "1000 20\n1001 30"])
def test_positions_are_not_taken_for_dumps(text):
    assert not is_packet_text(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (wireshark(PACKETS[0]).replace("0020", "0030"), "offsets of this dump do not match"),
        (wireshark(PACKETS[0]).replace(PACKETS[0][16:18].hex(" "), "zz"), "offsets of this dump do not match"),
        (f"00000000 {'00 ' * 16}\n*\nffffff00", "offsets of this dump do not match"),
        (f"0000000 {'0000 ' * 8}\n*\n0000100", "counted in two ways"),
        (tcpdump(captured(PACKETS[0])[:80]), "cut short: it has 80 of its 92 bytes"),
    ],
)
def test_a_dump_that_is_damaged_or_doubtful_says_so(text, cause):
    with pytest.raises(InputError, match=cause):
        read_hex(text)

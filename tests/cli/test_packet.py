import json
import math
import struct

import pytest

from tests.games.lfs.dumps import captured, tcpdump, wireshark

CLASSIC = struct.pack("<I12f3i", 1500, 0, 0, 0.25, 1.5, 0.125, -0.5, 1, 2, 3, 4, 5, 6, 983040, 1966080, -983040)


def test_json_gives_metres_and_null_for_what_is_absent(cli):
    status, out, _ = cli("packet", CLASSIC.hex(), "--json")
    expected = {"time_ms": 1500, "id": None, "position": [15, 30, -15], "velocity": [4, 5, 6], "wheels": None}
    expected |= {
        "acceleration": [1, 2, 3],
        "angular_velocity": [0, 0, 0.25],
        "heading": 1.5,
        "pitch": 0.125,
        "roll": -0.5,
    }
    assert status == 0
    assert expected.items() <= json.loads(out).items()


def test_the_table_marks_each_field_and_what_is_assumed(cli):
    lines = cli("packet", *CLASSIC.hex(" ").split())[1].splitlines()
    assert lines[0] == "64 bytes, classic."
    assert lines[1].split()[:4] == ["0", "dc050000", "Time", "1500"]
    assert "assumed" in lines[2]
    assert "15, 30, -15 m" in lines[-1]


def test_standard_input_is_a_packet_a_line_under_the_given_opts(cli):
    lines = [struct.pack("<I5f", time_ms, 1, 0, 0, 0, 0).hex() for time_ms in (10, 20)]
    records = map(json.loads, cli("packet", "--opts", "14", "--json", stdin="\n".join(lines))[1].splitlines())
    assert [(r["time_ms"], r["position"], r["inputs"]["throttle"]) for r in records] == [(10, None, 1), (20, None, 1)]


def test_standard_input_may_be_one_dump_after_another(cli):
    packets = [struct.pack("<I", time_ms) + CLASSIC[4:] for time_ms in range(6)]
    array = "unsigned char p[] = {\n" + "".join(f"  0x{byte:02x},\n" for byte in packets[5]) + "};\nint p_len = 64;"
    wrapped = "\n".join(packets[4][start : start + 30].hex() for start in (0, 30, 60))
    texts = [tcpdump(captured(packets[0])), tcpdump(captured(packets[1])), wireshark(packets[2]), packets[3].hex()]
    status, out, _ = cli("packet", "--json", stdin="\n".join([*texts, wrapped, array, "6 packets captured"]))
    assert (status, [json.loads(line)["time_ms"] for line in out.splitlines()]) == (0, [0, 1, 2, 3, 4, 5])


def test_a_dump_as_arguments_is_the_packet(cli):
    assert cli("packet", *wireshark(CLASSIC).split()) == cli("packet", CLASSIC.hex())


@pytest.mark.parametrize("after", ["", CLASSIC.hex()])
def test_a_line_that_is_no_packet_stops_the_run_and_is_named(cli, after):
    status, out, err = cli("packet", "--json", stdin=f"{CLASSIC.hex()}\n\noops\n{after}")
    assert (status, out.count("\n")) == (2, 1)
    assert "line 3 of standard input: 'oops' is not hexadecimal" in err


def test_nan_is_null_with_a_warning(cli):
    record = json.loads(cli("packet", (CLASSIC[:16] + struct.pack("<f", math.nan) + CLASSIC[20:]).hex(), "--json")[1])
    assert (record["heading"], record["warnings"]) == (None, ["NaN or infinity in Heading."])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["xyz"], "not hexadecimal"),
        (["abc"], "odd number"),
        (["00" * 63], "63 bytes"),
        (["00", "--opts", "200"], "1ff"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, cause):
    status, out, err = cli("packet", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_list_gives_a_laps_samples_and_a_paths_nodes(cli, reference):
    samples, nodes = (
        json.loads(cli("list", reference / "lfs/data" / name, "--json")[1]) for name in ("test1.raf", "BL1.pth")
    )
    assert (len(samples), len(nodes)) == (9586, 323)
    assert samples[0]["position"] == pytest.approx([-58.4938, 120.6319, 6.6132], abs=1e-4)
    assert math.degrees(nodes[0]["heading"]) == pytest.approx(-5.0643, abs=1e-4)

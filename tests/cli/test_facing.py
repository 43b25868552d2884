import json

import pytest

NORTH_OF_A = ("0", "0", "0", "0", "0", "-3", "4", "192")


def test_the_page_is_the_default_and_the_arcs_are_bs(cli):
    status, out, _ = cli("facing", *NORTH_OF_A, "--json")
    assert status == 0
    assert json.loads(out) == {
        "world_angle": 192, "facing_angle": -64, "distance": 5,
        "facing": False, "infront": False, "behind": True, "beside": False,
    }  # fmt: skip


@pytest.mark.parametrize(("rules", "angle"), [("wiki", -64), ("topaz", 64), ("lsb2022", 64), ("lsb2026", -64)])
def test_the_older_servers_lose_the_sign(cli, rules, angle):
    assert f" facing_angle={angle} distance=5 facing=false " in cli("facing", *NORTH_OF_A, "--rules", rules)[1]


def test_cases_come_from_standard_input(cli):
    _, out, _ = cli("facing", "--cone", "128", "--json", stdin="0 0 0 0 0 0 4 0\n\n0,0,0,0,-1,0,0,0\n")
    assert [(r["facing_angle"], r["facing"]) for r in map(json.loads, out.splitlines())] == [(-64, True), (128, False)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (NORTH_OF_A[:7], "8 numbers"),
        ((*NORTH_OF_A[:7], "360"), "0 to 255"),
        ((*NORTH_OF_A[:7], "1.5"), "whole"),
        (("nan", *NORTH_OF_A[1:]), "not a number"),
        ((*NORTH_OF_A, "--cone", "256"), "--cone"),
        ((*NORTH_OF_A, "--rules", "retail"), "retail"),
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, cause):
    status, out, err = cli("facing", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err

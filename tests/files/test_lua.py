import math
import random
from pathlib import Path

import pytest

from viewer.files.errors import InputError
from viewer.files.lua.reader import read_script
from viewer.files.lua.values import Number, is_computed
from viewer.files.lua.writer import rewritten
from viewer.files.text import TextFile


def read(text):
    return read_script(TextFile(Path("a.lua"), "utf-8", text, text), ["draw"])


def argument(expression):
    script = read(f"f({expression})")
    return script, script.calls[0].arguments[0]


@pytest.mark.parametrize(
    ("expression", "value", "spread"),
    [
        (".5", 0.5, 0), ("1e-3", 0.001, 0), ("0x10", 16, 0), ("0x.8p1", 1, 0), ("- 5", -5, 0), ("-(-(5))", 5, 0),
        ("1 + 2 * 3 - 4 / 8", 6.5, 0), ("2 - --[[two]] 3", -1, 0), ("math.rad(-90)", -math.pi / 2, 0),
        ("draw(10)", 5.5, 4.5), ("draw(-2, 4) + -3286", -3285, 3), ("100 - draw(3)", 98, 1),
        (" + ".join("1" * 5000), 5000, 0),
    ],
    ids=lambda case: str(case)[:20],
)  # fmt: skip
def test_constants_are_worked_out(expression, value, spread):
    number = argument(expression)[1]
    assert (number.value, number.spread) == pytest.approx((value, spread))


@pytest.mark.parametrize(
    "expression", ["x", "x + 1", "-2^2", "1 / 0", "1e999", "1e308 * 10", "1LL", "draw(x)", "draw(5) * 2", "o.draw(5)"]
)
def test_the_rest_is_computed(expression):
    assert is_computed(argument(expression)[1])


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("-5.50", 3, "3"), ("-5.50", -5.5, "-5.50"), ("0x10", -1.25, "-1.25"), ("( 5 )", -2, "( -2 )"),
        ("draw(10) + -3286", 15.5, "draw(10) + 10"), ("draw(10) - 20", -24.5, "draw(10) - 30"),
        ("draw(10) - 20", 8.5, "draw(10) + 3"), ("draw(10)-20", 8.5, "draw(10)+3"), ("7 + draw(3)", 0, "-2 + draw(3)"),
        ("1-2*3", 7, "1-(-2)*3"), ("-(5)", 4, "-(-4)"), ("math.rad(90)", -math.pi, "math.rad(-180)"),
    ],
)  # fmt: skip
def test_only_the_number_is_rewritten_and_never_into_a_comment(before, value, after):
    script, number = argument(before)
    assert script.file.spliced(rewritten(script, number, value))[0].text == f"f({after})"
    assert argument(after)[1].value == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("local r = -1.5 -- r = 2\nf(r - 1)", -2.5), ("local r = 4 function g(t) t.r = 1 f(r) end", 4),
        ("local r = 4 for i = 1, r do f(r) end", 4), ("local r = 4 f(r) function g() a, r = 1, 2 end", None),
        ("local r = 4 function g(r) f(r) end", None), ("local r = 4 for r = 1, 2 do f(r) end", None),
        ("local r = 4 for _, r in t do f(r) end", None), ("do local r = 4 end f(r)", None), ("f(r) local r = 4", None),
        ("local r = 4 * n f(r)", None), ("-- local r = 4\nr = 5 f(r)", None),
    ],
)  # fmt: skip
def test_a_name_is_its_number_only_if_nothing_else_can_give_it_one(text, value):
    (found,) = read(text).calls[0].arguments
    assert getattr(found, "value", None) == value


def test_a_range_with_no_constant_is_refused():
    with pytest.raises(InputError, match=r"a\.lua:1: 'draw\(10\)' has no number of its own"):
        rewritten(*argument("draw(10)"), 50)


def test_tables_calls_and_classes_are_found_with_their_names_and_places():
    script = read(
        "-- café 😀\r\n"
        "function Town:start() if x then put(self.planet, [==[é]==], self.other) end end\r\n"
        'Town = City:new { planet = "naboo", routes = { ["north"] = { {1, -- one\r\n 2}, [3] = {4} } } }\r\n'
        "local a, b = 1, zone:get().path.walk({5}, function() inner() end)"
    )
    assert [(call.receiver, call.name) for call in script.calls] == [
        ("", "put"), ("City", "new"), ("zone:get().path", "walk"), ("zone", "get"), ("", "inner"),
    ]  # fmt: skip
    planet, accent, other = script.calls[0].arguments
    assert (planet.value, script.source(planet), accent.value) == ("naboo", "self.planet", "é")
    assert is_computed(other)
    north, node, keyed, handed = script.tables[2:]
    assert (north.names, north.items, north.values) == (("Town", "routes", "north"), [node], [node, keyed])
    assert [(script.source(number), script.line_of(number)) for number in node.items] == [("1", 3), ("2", 4)]
    assert (script.classes["Town"].base, handed.argument_of, script.assigned("a").value) == ("City", "walk", 1)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("t = {\n {1, 2},\n {3, 4}\n {5, 6},\n}\n", 4),
        ("function f()\n if x then\n  g(1, 2,, 3)\n end\nend\n", 3),
        ("function f()\n a = 1\n b = = 2\n c = 3\nend\n", 3),
        ("function f()\n if x then\n  g()\nend\n\nh()\n", 6),
        ("a = 1\nend\nb = 2\n", 2),
        ('a = 1\nb = "open\nc = "shut"\n', 2),
        ("a = 'why?!' -- @é\nif !done then end\n", 2),
        ("a = 1\nb = {1,\N{NO-BREAK SPACE}2}\n", 2),
        ("a = 1\rb = 2\rc = )\r", 3),
    ],
)
def test_a_syntax_error_is_on_the_line_that_lua_names(text, line):
    script = read(text)
    assert (script.error.line, script.calls, script.tables) == (line, [], [])


@pytest.mark.parametrize(
    ("opening", "middle", "closing"),
    [("{", "", "}"), ("(", "1", ")"), ("- ", "1", ""), ("f(", "", ")"), ("function() return ", "1", " end")],
)
def test_deep_nesting_is_refused(opening, middle, closing):
    with pytest.raises(InputError, match="deeper than the limit of 64"):
        read(f"x = {opening * 3000}{middle}{closing * 3000}")


def test_long_prose_is_refused_at_its_first_line():
    assert "'world,'" in read("hello world, again.\n" * 50_000).error.cause


def test_cut_and_altered_scripts_give_a_script_or_a_message():
    text = 'T = B:new { r = { {"a", -1.5, 0x2}, k = [[s]] } }\nfunction T:f(p) for i = 1, 2 do g(self.r-2) end end\n'
    chance, errors = random.Random(1), 0
    for _ in range(400):
        at = chance.randrange(len(text))
        script = read(text[:at] + chance.choice(["", *"{}()[]-=,.\"'\0é"]) + text[at + chance.choice([0, 1, 999]) :])
        errors += script.error is not None
        assert all(script.source(table)[0] == "{" for table in script.tables)
    assert errors > 200


def test_every_number_of_real_scripts_is_at_its_span(reference):
    paths = sorted(reference.rglob("*.lua"))[::6]
    assert len(paths) > 50
    for path in paths:
        script = read_script(TextFile.decode(data := path.read_bytes(), path))
        assert (script.error, script.file.encoded()) == (None, data)
        numbers = [value for table in script.tables for value in table.values if type(value) is Number]
        words = map(script.source, numbers)
        assert [int(word, 16) if "x" in word else float(word) for word in words] == [n.value for n in numbers]

"""A pair of entities in words: the verdict, the Lua calls, and why each server differs from the wiki."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from viewer.games.topaz import angles
from viewer.games.topaz.angles import HALF_TURN, SERVERS, TURN, Entity, Rules, judge
from viewer.games.topaz.dial.page import arcs, degrees_text, side_of
from viewer.geometry.numbers import fixed

_SERVER_NAMES = {Rules.TOPAZ: "Topaz", Rules.LSB2022: "LandSandBoat 2022", Rules.LSB2026: "LandSandBoat 2026"}
_METHODS = {
    "getWorldAngle": "world_angle",
    "getFacingAngle": "facing_angle",
    "isFacing": "facing",
    "isInfront": "infront",
    "isBeside": "beside",
    "isBehind": "behind",
}


@dataclass(frozen=True)
class LuaCall:
    """A line of Lua, and what it returns under each of the `Rules` in order."""

    text: str
    results: tuple[str, ...]

    @property
    def is_disputed(self) -> bool:
        return len(set(self.results)) > 1


def lua_calls(caller: Entity, target: Entity, cone: int, names: str) -> list[LuaCall]:
    """Each method, called by one entity on the other. `names` is "ab" or "ba"."""
    verdicts = [judge(rules, caller, target, cone) for rules in Rules]
    width = "" if cone == angles.DEFAULT_CONE else f", {cone}"
    return [
        LuaCall(
            f"{names[0]}:{method}({names[1]}{width if method.startswith('is') else ''})",
            tuple(str(getattr(verdict, field)).lower() for verdict in verdicts),
        )
        for method, field in _METHODS.items()
    ]


def whereabouts(observer: Entity, other: Entity, cone: int, names: str) -> str:
    """Where the second stands by the wiki's arcs around the first, such as "B is beside A, to its left"."""
    first, second = names[0], names[1]
    if (observer.x, observer.z) == (other.x, other.z):
        return f"{second} is on the same spot as {first}"
    angle = angles.facing_angle(Rules.WIKI, observer, other)
    found = [arc for arc in arcs(cone) if arc.holds(angle)]
    side = f", to its {side_of(angle)}" if angle % HALF_TURN else ""
    if not found:
        return f"{second} is in none of {first}'s arcs{side}"
    if len(found) == 2 and found[0].highest == found[1].lowest:
        return f"{second} is on {first}'s {found[0].name.removeprefix('in ')}/{found[1].name} boundary{side}"
    return f"{second} is {' and '.join(arc.name for arc in found).replace('front', 'front of')} {first}{side}"


def verdict_sentence(a: Entity, b: Entity, cone: int) -> str:
    return f"{whereabouts(a, b, cone, 'AB')}. {whereabouts(b, a, cone, 'BA')}."


def turn_text(facing_angle: int) -> str:
    if facing_angle % HALF_TURN:
        return f"{facing_angle:+} {side_of(facing_angle)}"
    return "128, a half turn" if facing_angle else "0, dead ahead"


def other_units(steps: int) -> str:
    """Clockwise degrees, and the anticlockwise radians of trigonometry."""
    return f"{degrees_text(steps)} clockwise · {fixed(-steps % TURN * math.tau / TURN, 3)} rad anticlockwise"


def differences(a: Entity, b: Entity, cone: int) -> list[tuple[str, str]]:
    """A (cause, line) for each cause of a difference between a server and the wiki."""
    lines: dict[str, list[str]] = {}
    for observer, other, names in ((a, b, "A→B"), (b, a, "B→A")):
        servers: dict[tuple[str, str], list[str]] = {}
        for rules in SERVERS:
            for found in _causes(rules, observer, other, cone):
                servers.setdefault(found, []).append(_SERVER_NAMES[rules])
        for (cause, text), named in servers.items():
            who = "all three servers" if len(named) == len(SERVERS) else " and ".join(named)
            lines.setdefault(cause, []).append(f"{names} {text} in {who}")
    return [(cause, f"{_REASONS[cause]}: {'; '.join(parts)}.") for cause, parts in lines.items()]


_REASONS = {
    "Coincident": "Too close to measure",
    "Truncation": "Servers cut towards east (the older two: east or west)",
    "Lost sign": "A left turn across east comes out positive",
    "Half turn": "Its sign only says which byte is larger",
    "No arc": "Servers leave out an arc's bounds",
}


def _causes(rules: Rules, observer: Entity, other: Entity, cone: int) -> Iterator[tuple[str, str]]:
    world, turn = angles.world_angle(rules, observer, other), angles.facing_angle(rules, observer, other)
    if rules is not Rules.TOPAZ and angles.are_touching(observer, other):
        yield "Coincident", f"is the caller's own rotation, {world},"
    elif angles.server_distance(observer, other, flat=True) == 0:
        yield "Coincident", "is 0"
    elif world != angles.world_angle(Rules.WIKI, observer, other):
        yield "Truncation", f"{fixed(angles.exact_world_angle(observer, other), 2)} is {world}"
    if turn == -HALF_TURN:
        yield "Half turn", "is -128"
    elif turn != angles.angle_difference(Rules.WIKI, world, observer.rotation):
        yield "Lost sign", f"{-turn} is {turn:+}"
    if any(abs(abs(turn) - arc.middle) == cone // 2 for arc in arcs(cone)):
        yield "No arc", f"is exactly {abs(turn)}"

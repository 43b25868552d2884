"""Lessons, read from resources/lessons. docs/learning.md describes their format."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from viewer.files.bundled import resource
from viewer.games.inspector import Quantity
from viewer.games.marks import Mark
from viewer.games.registry import GAME_KEYS
from viewer.games.snapshot import AnySnapshot
from viewer.learn.quantities import place, quantity

SHARED = "shared"

# Something that a user could do, such as ["click", "swg.world 10 20"]: a verb and its arguments.
Gesture = Sequence[Any]


@dataclass(frozen=True)
class LessonStep:
    """A text and a task. `right` meets the goal and is what "Show me" does; `wrong` is a slip that must not."""

    tab: str
    title: str
    text: str
    task: str
    goal: Mapping[str, Quantity | list[float]]
    done: str
    right: Sequence[Gesture]
    wrong: Sequence[Gesture]
    setup: Sequence[Gesture] = ()
    #: The folded sections of the inspector that it speaks of.
    unfold: Sequence[str] = ()
    highlight: Sequence[str] = ()
    marks: Mapping[str, str] = field(default_factory=dict)

    def is_met(self, snapshot: AnySnapshot) -> bool:
        return all(_holds(quantity(snapshot, name), wanted) for name, wanted in self.goal.items())

    def marks_in(self, snapshot: AnySnapshot) -> list[Mark]:
        return [Mark(place(snapshot, where), text) for text, where in self.marks.items()]


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: Sequence[LessonStep]


def lesson_keys(games: Iterable[str] = GAME_KEYS) -> list[str]:
    """The keys of the games that have a lesson, and then the lesson on what all share."""
    return [key for key in (*games, SHARED) if resource("lessons", f"{key}.toml").is_file()]


@cache
def lesson(key: str) -> Lesson:
    data = tomllib.loads(resource("lessons", f"{key}.toml").read_text(encoding="utf-8"))
    return Lesson(data["title"], [LessonStep(**{"tab": key} | step) for step in data["step"]])


def _holds(value: Quantity | None, wanted: Quantity | list[float]) -> bool:
    if isinstance(wanted, list):
        return isinstance(value, int | float) and wanted[0] <= value <= wanted[1]
    return value == wanted

"""Lessons: the built-in ones and anyone's own. docs/learning.md describes their format."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from viewer.files.bundled import resource
from viewer.files.errors import quoted
from viewer.files.records import Key, RecordError, field_types, key_text, restored
from viewer.files.toml_file import TomlFile
from viewer.games.inspector import Quantity
from viewer.games.marks import Mark
from viewer.games.registry import GAME_KEYS
from viewer.games.snapshot import AnySnapshot
from viewer.geometry.working import ground_text
from viewer.learn.quantities import filled, flattened, measure_if_any, place

SHARED = "shared"
LESSON_SUFFIX = ".toml"
LESSON_VERSION = 1

# Something that a user could do, such as ["click", "swg.world 10 20"]: a verb and its arguments.
Gesture = tuple[Any, ...]


@dataclass(frozen=True)
class LessonStep:
    """A text, and perhaps a task with the goal that tells when it is done. Each field is a public key, for good."""

    title: str
    text: str
    task: str = ""
    goal: Mapping[str, Any] = field(default_factory=dict)
    hint: str = ""
    done: str = ""
    tab: str = ""
    scene: str = ""

    def unmet(self, snapshot: AnySnapshot) -> list[str]:
        """The names in its goal that do not have what it wants."""
        return [name for name, want in flattened(self.goal) if not _holds(measure_if_any(snapshot, name).value, want)]

    def miss(self, snapshot: AnySnapshot, start: AnySnapshot) -> str:
        """What was clicked or changed since the start, where that does not meet the goal."""
        names = [name for name in self.unmet(snapshot) if name != "selected"]
        found, chosen = [measure_if_any(snapshot, name) for name in names], measure_if_any(snapshot, "selected").value
        parts = []
        if not snapshot.probe.coincides(start.probe) or snapshot.selection != start.selection:
            where = ground_text(snapshot.tree, snapshot.inspection.frames[0], snapshot.probe.position)
            if chosen:
                parts.append(f"That is {chosen}.")
            elif found == [measure_if_any(start, name) for name in names]:
                # The goal's own numbers would not show that the click was noticed.
                parts.append(f"That is only the place {where}.")
        if self.hint:
            parts.append(filled(self.hint, snapshot))
        elif found:
            parts.append(f"Now {' and '.join(f'{each.caption} is {each.text()}' for each in found)}.")
        return " ".join(parts)


@dataclass(frozen=True)
class BuiltInStep(LessonStep):
    """A step that also works the controls. That ties it to one release, and would let a stranger's file press buttons.

    `right` meets the goal and is what "Show me" does; `wrong` is a slip that must not.
    """

    setup: tuple[Gesture, ...] = ()
    right: tuple[Gesture, ...] = ()
    wrong: tuple[Gesture, ...] = ()
    #: The folded sections of the inspector that it speaks of.
    unfold: tuple[str, ...] = ()
    #: Controls to frame, by their accessible names.
    highlight: tuple[str, ...] = ()
    marks: Mapping[str, str] = field(default_factory=dict)

    def marks_in(self, snapshot: AnySnapshot) -> list[Mark]:
        return [Mark(place(snapshot, where), text) for text, where in self.marks.items()]


@dataclass(frozen=True)
class _Head:
    title: str
    step: tuple[Any, ...]
    tab: str = ""


@dataclass(frozen=True)
class Lesson:
    """Each step has either a `tab` or a `scene`, which is a path from the folder of `file`."""

    title: str
    steps: tuple[BuiltInStep, ...]
    file: TomlFile

    def scene_of(self, step: LessonStep) -> Path:
        return self.file.path.parent / step.scene


def lesson_keys(games: Iterable[str] = GAME_KEYS) -> list[str]:
    """The keys of the games that have a lesson, and then the lesson on what all share."""
    return [key for key in (*games, SHARED) if resource("lessons", f"{key}.toml").is_file()]


@cache
def lesson(key: str) -> Lesson:
    return read_lesson(resource("lessons", f"{key}.toml"))


def read_lesson(path: Path) -> Lesson:
    """It raises `InputError` for the first fault of form. What the steps speak of is checked in `checking`."""
    file = TomlFile(path, "lesson", LESSON_VERSION)
    kind = BuiltInStep if path.resolve().parent == resource("lessons") else LessonStep
    try:
        head: _Head = _strictly(file.table, _Head, ())
        if not head.step:
            raise RecordError(("step",), "is missing: begin each with the line [[step]]")
        _check_tab(head.tab, ("tab",))
        steps = [_step(_strictly(table, kind, ("step", at)), head, ("step", at)) for at, table in enumerate(head.step)]
    except RecordError as error:
        raise file.refusal(error.key, str(error)) from error
    return Lesson(head.title, tuple(steps), file)


def _strictly(table: object, kind: type, key: Key) -> Any:
    """A misspelt key is refused, since a step whose goal went unread would look right to its writer."""
    unknown: list[Key] = []
    record = restored(table, kind, key, unknown)
    if unknown:
        raise RecordError(unknown[0], f"is no key of {key_text(key) or 'a lesson'}: {', '.join(field_types(kind))}")
    return record


def _step(step: LessonStep, head: _Head, key: Key) -> BuiltInStep:
    _check_tab(step.tab, (*key, "tab"))
    if step.tab and step.scene:
        raise RecordError((*key, "tab"), "must be left out, since the scene has its own")
    if not (step.tab or step.scene or head.tab):
        raise RecordError(key, "needs a scene, or a tab whose example it starts on")
    if step.goal and not step.task:
        raise RecordError((*key, "goal"), "needs a task that tells the learner what to do")
    return replace(BuiltInStep(**vars(step)), tab="" if step.scene else step.tab or head.tab)


def _check_tab(tab: str, key: Key) -> None:
    if tab and tab not in GAME_KEYS:
        raise RecordError(key, f"is one of {', '.join(GAME_KEYS)}, not {quoted(tab)}")


def _holds(value: Quantity | None, wanted: Any) -> bool:
    if isinstance(value, bool | str) or value is None:
        return bool(value == wanted)
    return bool(
        wanted[0] <= value <= wanted[1] if isinstance(wanted, list) else math.isclose(value, wanted, abs_tol=1e-6)
    )

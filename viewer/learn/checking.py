"""What is wrong with a lesson or a saved scene, found by setting up each step as the window would."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from viewer.files.errors import InputError, quoted
from viewer.files.progress import Progress
from viewer.files.records import Key
from viewer.files.source import Source
from viewer.games.registry import frame_tree, game_named, games
from viewer.games.snapshot import AnySnapshot
from viewer.learn.lessons import LESSON_SUFFIX, BuiltInStep, Lesson, read_lesson
from viewer.learn.quantities import flattened, measure, names_in
from viewer.rows.problems import Problem, Severity
from viewer.rows.selection import Selection
from viewer.scenes.reopening import reopened
from viewer.scenes.saved_scene import SCENE_SUFFIX

# Finding a fault's line reads the file several times.
_MOST_FAULTS = 20


def is_scene_or_lesson(path: Path) -> bool:
    return path.suffix.lower() in (SCENE_SUFFIX, LESSON_SUFFIX) and not os.path.isdir(path)


def problems_of(path: Path) -> Sequence[Problem]:
    """Those of a scene or a lesson. One that does not open has that as its one error."""
    is_scene = path.suffix.lower() == SCENE_SUFFIX
    try:
        return reopened(path, games()).faults if is_scene else lesson_problems(read_lesson(path), Progress())
    except InputError as error:
        if not os.path.exists(path):
            raise
        return [Problem(Severity.ERROR, "bad-scene" if is_scene else "bad-lesson", error.cause, path, error.line)]


def lesson_problems(lesson: Lesson, progress: Progress) -> list[Problem]:
    """Those in its own file, and then those in the files of its scenes."""
    own: list[Problem] = []
    in_scenes: list[Problem] = []

    @cache
    def start(tab: str, scene: Path) -> AnySnapshot:
        if tab:
            return game_named(tab).first_snapshot(game_named(tab).load((), Source(progress)), frame_tree())
        opened = reopened(scene, games(), progress)
        in_scenes.extend(opened.faults)
        return opened.sight.snapshot

    for index, step in enumerate(lesson.steps):
        try:
            if PureWindowsPath(step.scene).anchor:
                raise InputError("its path must be relative to the lesson")
            faults = list(_faults(step, start(step.tab, lesson.scene_of(step))))
        except InputError as error:
            faults = [(Severity.ERROR, "bad-scene", ("scene",), f"this scene does not open: {error}")]
        for severity, code, key, message in faults[: _MOST_FAULTS - len(own)]:
            own.append(Problem(severity, code, message, lesson.file.path, lesson.file.line_of(("step", index, *key))))
    return own + in_scenes


def _faults(step: BuiltInStep, start: AnySnapshot) -> Iterator[tuple[Severity, str, Key, str]]:
    for part in ("text", "task", "hint", "done"):
        for name in names_in(getattr(step, part)):
            try:
                measure(start, name)
            except InputError as error:
                yield Severity.ERROR, "unknown-quantity", (part,), f"{error}."
    causes = {name: cause for name, wanted in flattened(step.goal) if (cause := _why_unreachable(name, wanted, start))}
    for name, cause in causes.items():
        yield Severity.ERROR, "bad-goal", ("goal", *([name] if name in step.goal else name.split("."))), f"{cause}."
    if step.goal and not (causes or step.setup or step.unmet(start)):
        yield Severity.WARNING, "goal-already-met", ("goal",), "the step starts with its goal met."


def _why_unreachable(name: str, wanted: Any, start: AnySnapshot) -> str:
    try:
        value = measure(start, name).value
    except InputError as error:
        return str(error)
    if isinstance(value, bool | str):
        labels = start.document.rows.label.values
        if type(wanted) is not type(value):
            return f"{name} must be {'true or false' if isinstance(value, bool) else 'text in quotes'}"
        is_stranger = name == "selected" and wanted and wanted not in labels
        return (
            f"no row is listed as {quoted(str(wanted))}" if is_stranger and type(start.selection) is Selection else ""
        )
    ends = wanted if isinstance(wanted, list) else [wanted, wanted]
    if len(ends) == 2 and all(type(end) in (int, float) for end in ends) and -1e300 < ends[0] <= ends[1] < 1e300:
        return ""
    return f"{name} must be a number, or [lowest, highest]"

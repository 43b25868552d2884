"""Turns whatever was pasted into Go to into a place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Generic

import numpy as np

from viewer.files.errors import InputError, quoted
from viewer.files.pasted import labelled_words, read_number, read_numbers, tidy
from viewer.games.locating import World
from viewer.games.snapshot import AnySnapshot, D, S, Snapshot
from viewer.geometry.arrays import Floats, Ints
from viewer.geometry.frames import ground_axes
from viewer.geometry.numbers import exact
from viewer.geometry.pose import Pose
from viewer.geometry.working import ground_text, point_text
from viewer.rows.selection import Selectable, selection_of
from viewer.rows.table import RowTable

_LONGEST_TEXT = 20_000
# Room for a packet in hex that happens to have no letter.
_MOST_DIGITS = 1000
_MOST_ROWS = 50
_FILE_LINE = re.compile(r"(.+):(\d{1,9})")


@dataclass(frozen=True)
class Reading:
    """One way to understand text given to Go to. `explanation` completes "Read as ..."."""

    explanation: str
    pose: Pose
    selection: Selectable = None
    #: The tab's settings to go on with, where the text also says which map it means.
    settings: Any = None
    #: What to bring into view, in `compass`, if more than the probe.
    points: Floats | None = None


class GoTo(Generic[D, S]):
    """The forms in which a game's positions are written. As it stands it reads plain numbers. It holds no state."""

    hint = "100 20 -300"

    def read_text(self, snapshot: Snapshot[D, S], text: str) -> Sequence[Reading]:
        """Readings of text in one of the game's own forms; none for any other text, bare numbers included.

        Raises `InputError` for text that is plainly in such a form, but wrong.
        """
        return ()

    def world_named(self, text: str, worlds: Sequence[World]) -> World | None:
        """The world that text in one of the game's own forms belongs in. The text is read once that is open."""
        return None

    def read_numbers(self, snapshot: Snapshot[D, S], numbers: Sequence[float]) -> Sequence[Reading]:
        """Readings of bare numbers. Given several, the window asks which was meant."""
        return (reading_in(snapshot, snapshot.coordinates.world, numbers),)


#: A tab, as Go to sees it.
Destination = tuple[GoTo[Any, Any], AnySnapshot]


def reading_in(snapshot: AnySnapshot, frame: str, numbers: Sequence[float]) -> Reading:
    """Two or three numbers as a position in a frame. Two land on any ground."""
    if len(numbers) not in (2, 3):
        raise InputError(f"a position is 2 or 3 numbers, and this is {len(numbers)}")
    pose = snapshot.probe_at(frame, numbers)
    if len(numbers) == 2:
        pose = pose.at(snapshot.ground.landed(pose.position, None)) if snapshot.ground else pose
        return Reading(ground_text(snapshot.tree, frame, pose.position), pose)
    found = snapshot.tree[frame]
    return Reading(f"{found.label} {', '.join(found.axes)} = {point_text(found, np.array(numbers))}", pose)


def tidied(text: str) -> str:
    """Pasted text, made fit for patterns: those that backtrack would take seconds over many blanks or digits."""
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"that is over {_LONGEST_TEXT:,} characters; paste one position")
    text = re.sub(r"(\s{20})\s+", r"\1", tidy(text))
    if any(len(digits) > _MOST_DIGITS for digits in re.findall(r"\d+", text)):
        raise InputError(f"that has over {_MOST_DIGITS:,} digits in a row; paste one position")
    return text


def understand(text: str, tabs: Iterator[Destination]) -> tuple[AnySnapshot, Sequence[Reading]]:
    """The tab that the text belongs to, and its readings there. The current tab comes first.

    Plain numbers belong to the current tab; a game's own form belongs to that game wherever it is pasted.
    """
    text = tidied(text)
    forms, current = next(tabs)
    if not text.strip():
        raise InputError(f"type or paste a position, such as {forms.hint}")
    if readings := forms.read_text(current, text):
        return current, readings
    try:
        readings = _read_plain(forms, current, text)
    except InputError as error:
        if found := _in_another_game(text, tabs):
            return found
        raise InputError(f"{error}. Go to takes, for example, {forms.hint}") from None
    # Further keys beside x, y and z may make it another game's own form.
    words = labelled_words(text).keys()
    return ("x" in words and words - set("xyz") and _in_another_game(text, tabs)) or (current, readings)


def _in_another_game(text: str, tabs: Iterator[Destination]) -> tuple[AnySnapshot, Sequence[Reading]] | None:
    return next(((other, found) for forms, other in tabs if (found := forms.read_text(other, text))), None)


def _read_plain(forms: GoTo[Any, Any], snapshot: AnySnapshot, text: str) -> Sequence[Reading]:
    first, *rest = re.split(r"[\s:]+", text.strip(), maxsplit=1)
    if rest and first.lower() in snapshot.tree:
        return (reading_in(snapshot, first.lower(), read_numbers(rest[0], snapshot.tree[first.lower()].unit)),)
    if (words := labelled_words(text)).keys() & set("xyz"):
        if len(re.findall(r"\bx\b", text, re.IGNORECASE)) > 1:
            raise InputError("that gives x more than once; paste one position")
        return (_read_labelled(snapshot, words),)
    try:
        return forms.read_numbers(snapshot, read_numbers(text))
    except InputError:
        if readings := _read_row(snapshot, text.strip()):
            return readings
        if not re.search(r"\d", text):
            raise InputError(f"{quoted(text.strip())} is not a number, nor a name that the open files have") from None
        raise


def rows_named(table: RowTable, text: str) -> Ints:
    """The rows that text names: by file and line, as problems do, by id, or by their full or listed name."""
    placements = table.placements
    if place := _FILE_LINE.fullmatch(text):
        named = _parts(place[1])
        files = [file for file in placements.files if file.parts[-len(named) :] == named]
        return np.flatnonzero(placements.in_files(files) & (placements.line == int(place[2])))
    if re.fullmatch(r"-?\d{1,18}", text, re.ASCII):
        return np.flatnonzero(table.id == int(text))
    full, listed = (
        each.where(lambda name: name.casefold() == text.casefold()) for each in (placements.name, table.label)
    )
    return np.flatnonzero(full if full.any() else listed)


def may_name_row(text: str) -> bool:
    return len(text.split()) == 1 or bool(_FILE_LINE.fullmatch(text))


def world_called(text: str, worlds: Sequence[World]) -> World | None:
    """The world of this name, whatever its case, with blanks for underscores if wished."""
    wanted = _plain(text)
    return next((world for world in worlds if wanted in map(_plain, (world.name, *world.aliases))), None)


def world_of_place(text: str, worlds: Sequence[World]) -> World | None:
    """The world whose folder a `file:line` names."""
    folder = _parts(place[1])[-2:-1] if (place := _FILE_LINE.fullmatch(text)) else ()
    return next((world for world in worlds if (world.paths[0].name,) == folder), None)


def _plain(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold().replace("'", ""))


def _parts(path: str) -> tuple[str, ...]:
    return PurePath(path.replace("\\", "/")).parts


def _read_row(snapshot: AnySnapshot, text: str) -> list[Reading]:
    return [
        Reading(snapshot.document.described(row), snapshot.pose_of(selection_of(row)) or snapshot.probe, row)
        for row in rows_named(snapshot.document.rows, text)[:_MOST_ROWS].tolist()
    ]


def _read_labelled(snapshot: AnySnapshot, words: dict[str, str]) -> Reading:
    """Of further keys, the game's own heading is taken, and the rest are named as unused."""
    world, heading = snapshot.tree[snapshot.coordinates.world], snapshot.coordinates.heading
    ground = [world.axes[index] for index in ground_axes(snapshot.tree, world.name)]
    given = words.keys() & set("xyz")
    if not (axes := next((axes for axes in (list(world.axes), ground) if given == set(axes)), None)):
        wanted = f"{' and '.join(ground)}, or {', '.join(world.axes)}"
        raise InputError(f"a position here is {wanted}, and the text gives {', '.join(words)}")
    reading = reading_in(snapshot, world.name, [read_number(words[axis]) for axis in axes])
    pose, explanation, unused = reading.pose, reading.explanation, [key for key in words if key not in given]
    if key := next((key for key in unused if key in (heading.label, heading.label[:3])), None):
        unused.remove(key)
        pose = pose.facing(float(heading.to_bearing(value := read_number(words[key]))))
        explanation += f", {heading.label} {exact(value)} ({heading.description})"
    return replace(reading, pose=pose, explanation=explanation + f"; not used: {', '.join(unused)}" * bool(unused))

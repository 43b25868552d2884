"""Turns whatever was pasted into Go to into a place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from viewer.files.errors import InputError
from viewer.files.pasted import labelled_words, read_number, read_numbers, tidy
from viewer.games.base import AnySnapshot, Reading, ground_axes, reading_in
from viewer.geometry.numbers import exact

_LONGEST_TEXT = 20_000
# Room for a packet in hex that happens to have no letter.
_MOST_DIGITS = 1000


def understand(text: str, snapshots: Iterator[AnySnapshot]) -> tuple[AnySnapshot, Sequence[Reading]]:
    """The tab that the text belongs to, and its readings there. The current tab's snapshot comes first.

    Plain numbers belong to the current tab; a game's own form belongs to that game wherever it is pasted.
    """
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"that is over {_LONGEST_TEXT:,} characters; paste one position")
    # Patterns that backtrack would take seconds over a long run of blanks or digits.
    text = re.sub(r"(\s{20})\s+", r"\1", tidy(text))
    if any(len(digits) > _MOST_DIGITS for digits in re.findall(r"\d+", text)):
        raise InputError(f"that has over {_MOST_DIGITS:,} digits in a row; paste one position")
    current = next(snapshots)
    if not text.strip():
        raise InputError(f"type or paste a position, such as {current.game.go_to_hint}")
    if readings := current.game.read_text(current, text):
        return current, readings
    try:
        readings = _read_plain(current, text)
    except InputError as error:
        if found := _in_another_game(text, snapshots):
            return found
        raise InputError(f"{error}. Go to takes, for example, {current.game.go_to_hint}") from None
    # Further keys beside x, y and z may make it another game's own form.
    words = labelled_words(text).keys()
    return ("x" in words and words - set("xyz") and _in_another_game(text, snapshots)) or (current, readings)


def _in_another_game(text: str, snapshots: Iterator[AnySnapshot]) -> tuple[AnySnapshot, Sequence[Reading]] | None:
    return next(((other, found) for other in snapshots if (found := other.game.read_text(other, text))), None)


def _read_plain(snapshot: AnySnapshot, text: str) -> Sequence[Reading]:
    first, *rest = re.split(r"[\s:]+", text.strip(), maxsplit=1)
    if rest and first.lower() in snapshot.tree:
        return (reading_in(snapshot, first.lower(), read_numbers(rest[0], snapshot.tree[first.lower()].unit)),)
    if (words := labelled_words(text)).keys() & set("xyz"):
        if len(re.findall(r"\bx\b", text, re.IGNORECASE)) > 1:
            raise InputError("that gives x more than once; paste one position")
        return (_read_labelled(snapshot, words),)
    return snapshot.game.read_numbers(snapshot, read_numbers(text))


def _read_labelled(snapshot: AnySnapshot, words: dict[str, str]) -> Reading:
    """Of further keys, the game's own heading is taken, and the rest are named as unused."""
    world, heading = snapshot.tree[snapshot.game.world], snapshot.game.heading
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

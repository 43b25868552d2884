"""Turns whatever was pasted into Go to into a place."""

import re
from collections.abc import Iterator, Sequence

from viewer.files.errors import InputError
from viewer.files.pasted import read_labelled, read_numbers, tidy
from viewer.games.base import AnySnapshot, Reading, ground_axes, reading_in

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
        return current, _read_plain(current, text)
    except InputError as error:
        for other in snapshots:
            if readings := other.game.read_text(other, text):
                return other, readings
        raise InputError(f"{error}. Go to takes, for example, {current.game.go_to_hint}") from None


def _read_plain(snapshot: AnySnapshot, text: str) -> Sequence[Reading]:
    first, *rest = re.split(r"[\s:]+", text.strip(), maxsplit=1)
    if rest and first.lower() in snapshot.tree:
        return (reading_in(snapshot, first.lower(), read_numbers(rest[0], snapshot.tree[first.lower()].unit)),)
    if labelled := read_labelled(text):
        if len(re.findall(r"\bx\b", text, re.IGNORECASE)) > 1:
            raise InputError("that gives x more than once; paste one position")
        world = snapshot.tree[snapshot.game.world]
        ground = [world.axes[index] for index in ground_axes(snapshot.tree, world.name)]
        for axes in (list(world.axes), ground):
            if labelled.keys() == set(axes):
                return (reading_in(snapshot, world.name, [labelled[axis] for axis in axes]),)
        if labelled.keys() & set("xyz"):
            wanted = f"{' and '.join(ground)}, or {', '.join(world.axes)}"
            raise InputError(f"a position here is {wanted}, and the text gives {', '.join(labelled)}")
    return snapshot.game.read_numbers(snapshot, read_numbers(text))

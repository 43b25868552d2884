"""Questions, generated from a seed and the patterns in resources/drills.toml and marked by the model."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from random import Random

import numpy as np

from viewer.files.bundled import resource
from viewer.games.registry import coordinates, frame_tree, heading_scales
from viewer.geometry.arrays import ORIGIN, Floats
from viewer.geometry.frames import COMPASS, Frame, FrameTree, Route, ground_axes
from viewer.geometry.headings import BEARING, bearing_of
from viewer.geometry.numbers import joined, trimmed
from viewer.geometry.pose import Pose
from viewer.learn.cases import Case, examine
from viewer.learn.diagnosis import Diagnosis

QUESTIONS_A_DRILL = 10

_THING = "drill.thing"
_CLICKED_HEADING_DEG = 8


@dataclass(frozen=True)
class Pattern:
    """What questions of one kind are made from. The top of resources/drills.toml explains each field."""

    ask: str
    source: str
    target: str
    low: Sequence[float]
    high: Sequence[float]
    step: float = 1
    click: bool = False
    view: Sequence[Sequence[float]] = ()
    thing: str = ""


@dataclass(frozen=True)
class Question:
    """One question. `view` holds points in `compass` that the map should show; with none it shows everything."""

    text: str
    tree: FrameTree
    source: str
    target: str
    given: Sequence[float]
    by_click: bool
    view: Floats

    @property
    def route(self) -> Route | None:
        """The way between its two frames; None for a question about a heading."""
        return None if len(self.given) == 1 else self.tree.route(self.source, self.target)

    @property
    def heading_working(self) -> str:
        source, target = heading_scales()[self.source], heading_scales()[self.target]
        bearing = float(source.to_bearing(self.given[0]))
        text = f"{trimmed(self.given[0], 4)} {source.description} is bearing {trimmed(bearing, 2)}°"
        return text + ("." if target is BEARING else f", which is {target.text(bearing)} {target.description}.")

    def typed(self, text: str, around: Pose) -> Case:
        return examine(self.tree, self.source, self.target, self._given_text, text, around)

    def clicked(self, point: Floats, reach: float, around: Pose) -> Case:
        """Marks an answer by click, which may be off by `reach` units of `compass`."""
        if (route := self.route) is None:
            got = trimmed(float(np.nan_to_num(bearing_of(point - around.position))))
            return examine(self.tree, self.source, BEARING.name, self._given_text, got, around, _CLICKED_HEADING_DEG)
        # A click has no height, so it is given the right one.
        target_from_compass, numbers = self.tree.transform(self.target), route.trace(self.given)[-1]
        ground = ground_axes(self.tree, self.target)
        numbers[ground] = target_from_compass.points(point)[ground]
        got = joined(numbers[: len(route.target.axes)], separator=" ")
        tolerance = reach * target_from_compass.scale
        return examine(self.tree, self.source, self.target, self._given_text, got, around, tolerance)

    @property
    def _given_text(self) -> str:
        return joined(self.given, 6, " ")


@cache
def patterns(key: str) -> list[Pattern]:
    tables = tomllib.loads(resource("drills.toml").read_text(encoding="utf-8"))
    return [Pattern(**table) for table in tables.get(key, ())]


def new_seed() -> str:
    return str(Random().randrange(1000, 10_000))


def questions(key: str, seed: str) -> list[Question]:
    """Each of a game's patterns in turn. A seed gives the same on any computer, whatever its spaces and capitals."""
    random = Random("".join(seed.lower().split()))
    return [_question(key, pattern, random) for pattern in islice(cycle(patterns(key)), QUESTIONS_A_DRILL)]


def summary(marked: Mapping[int, Diagnosis]) -> list[str]:
    """A line for each kind of mistake in the answers, which are given by their questions' numbers: commonest first."""
    numbers: dict[tuple[str, str], list[int]] = defaultdict(list)
    cures: dict[str, str] = {}
    for number, diagnosis in marked.items():
        if not diagnosis.is_correct:
            likeliest = {mistake.code: mistake.cure for mistake in (diagnosis.explanations or [()])[0]}
            for code, cure in (likeliest or {"no known mistake": "Go through the working again"}).items():
                numbers[code, cures.setdefault(code, cure)].append(number)
    return [
        f"{code.replace('-', ' ').capitalize()}, in {'question' + 's' * (len(made) > 1)} {joined(made)}. {cure}."
        for (code, cure), made in sorted(numbers.items(), key=lambda item: -len(item[1]))
    ]


def _between(random: Random, low: int, high: int) -> int:
    """From low to high. Only `random()` is promised to give the same in every Python, and nothing is in numpy."""
    return low + int(random.random() * (high - low + 1))


def _question(key: str, pattern: Pattern, random: Random) -> Question:
    tile = f"{_between(random, 1, 8)}_{_between(random, 1, 8)}"
    source, target = (name.format(tile=tile, thing=_THING) for name in (pattern.source, pattern.target))
    low, high = (np.round(np.divide(end, pattern.step)).astype(int) for end in (pattern.low, pattern.high))
    given = [round(_between(random, *ends) * pattern.step, 6) for ends in zip(low.tolist(), high.tolist(), strict=True)]
    words, tree = {"tile": tile, "given": joined(given, 4)}, frame_tree()
    if pattern.thing:
        thing, about = _thing(key, pattern.thing, random)
        words, tree = words | about, tree.extended([thing])
    view = tree.transform(COMPASS, coordinates(key).world).points(pattern.view or np.empty((0, 3)))
    return Question(pattern.ask.format(**words), tree, source, target, given, pattern.click, view)


def _thing(key: str, label: str, random: Random) -> tuple[Frame, dict[str, str]]:
    """A building or a car at round numbers, turned by a right angle so that the sum can be done in the head."""
    game, tree = coordinates(key), frame_tree()
    position = ORIGIN.copy()
    position[ground_axes(tree, game.world)] = 10 * _between(random, 2, 11), 10 * _between(random, 2, 11)
    bearing = 90.0 * _between(random, 1, 3)
    turn = tree.rotation_in(game.world, Pose().facing(bearing))
    assert turn is not None
    about = {"at": joined(position), "heading": trimmed(float(game.heading.from_bearing(bearing)), 4)}
    return tree[game.world].child(_THING, label, position, turn.round(12)), about

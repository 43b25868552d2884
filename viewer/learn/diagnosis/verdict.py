"""A mistake, and the verdict that names those which explain a result."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from viewer.games.routes import pipelines_between
from viewer.geometry.arrays import IDENTITY, Floats
from viewer.geometry.conventions import formula
from viewer.geometry.frames import Frame, FrameTree, Route
from viewer.geometry.pipelines import Pipeline
from viewer.geometry.rotation import turn_about

NOTHING_EXPLAINS = "No known mistake, alone or in a pair, gives that result."
PIPELINE = "pipeline"
#: These are named only where no other single mistake fits, since each is often another in disguise.
LAST_RESORTS = ("half-turn", "quarter-turn", "shuffled-fields")
# Where several explain a result equally, the earlier is the likelier.
CODES = (
    *(PIPELINE, "wrong-scroll", "wrong-zoom", "direction-as-point", "copied-unchanged", "angles-as-point"),
    *("wrong-tile-size", "off-by-one", "missing-offset", "doubled-offset", "swapped-axes", "mirrored-axis"),
    *("wrong-unit", "wrong-sense", "wrong-zero", "missing-rotation", "reversed-rotation", "wrong-direction"),
    *("wrong-scale", "quaternion-order", "field-order", "euler-order", "one-sided", *LAST_RESORTS),
)

_MOST_EXPLANATIONS = 5
_MOST_TOOLS_NAMED = 3


@dataclass(frozen=True)
class Mistake:
    """A known slip: `what` happened, and the `cure`, each a sentence without its full stop."""

    code: str
    what: str
    cure: str


# One mistake, or two that were made together.
Explanation = tuple[Mistake, ...]


@dataclass(frozen=True)
class Diagnosis:
    """A verdict on a result. `right` is the true one as text; `explanations`, if any, come simplest first."""

    right: str
    is_correct: bool
    explanations: Sequence[Explanation] = ()
    caution: str = ""

    def findings(self) -> list[tuple[str, str]]:
        """(code, message) for each mistake named; nothing when nothing explains the result."""
        if self.is_correct:
            return [("correct", f"That is right: the result is {self.right}.")]
        found = []
        for explanation in self.explanations:
            for mistake in sorted(explanation, key=lambda each: each.code != PIPELINE):
                partner = "".join(
                    f" It takes a second mistake too: {other.code}." for other in explanation if other is not mistake
                )
                found.append((mistake.code, f"{mistake.what}. {mistake.cure}.{partner}"))
        return found

    def summary(self, frame_label: str) -> str:
        """The likeliest explanation alone."""
        right = f"{frame_label} {self.right}".strip()
        if self.is_correct:
            return f"Right: {right}."
        likeliest = (f"{mistake.what}. {mistake.cure}." for mistake in (self.explanations or [()])[0])
        return " ".join((f"Not right: it is {right}.", *likeliest))

    @property
    def conclusion(self) -> str:
        if self.is_correct:
            return ""
        is_a_tool = [mistake.code for explanation in self.explanations[:1] for mistake in explanation] == [PIPELINE]
        right = (
            f"{'So it may be no mistake. Without that tool the' if is_a_tool else 'The right'} result is {self.right}."
        )
        parts = ("" if self.explanations else NOTHING_EXPLAINS, right, self.caution)
        return " ".join(filter(None, parts))


def simplest(explanations: Iterable[Explanation]) -> list[Explanation]:
    """One explanation for each code or pair of codes, likeliest first, of the simplest kind that there is."""
    by_codes: dict[tuple[int, ...], Explanation] = {}
    for explanation in explanations:
        by_codes.setdefault(tuple(sorted(CODES.index(mistake.code) for mistake in explanation)), explanation)
    ranked = [by_codes[ranks] for ranks in sorted(by_codes, key=sum)]
    least = min(map(_complexity, ranked), default=None)
    return [explanation for explanation in ranked if _complexity(explanation) == least][:_MOST_EXPLANATIONS]


def _complexity(explanation: Explanation) -> tuple[int, int]:
    return len(explanation), sum(mistake.code in LAST_RESORTS for mistake in explanation)


def backwards(source: Frame, target: Frame) -> Mistake:
    what = f"The conversion from {target.label} to {source.label} was applied"
    return Mistake("wrong-direction", what, f"Use its inverse, from {source.label} to {target.label}")


def real_pipelines(route: Route) -> Iterator[tuple[Mistake, Floats]]:
    """Each other matrix that real importers apply between a route's ends."""
    by_formula: dict[str, list[Pipeline]] = {}
    for pipeline in pipelines_between(route.source.name, route.target.name):
        if not np.allclose(pipeline.linear, route.transform.linear):
            by_formula.setdefault(formula(pipeline.linear), []).append(pipeline)
    for words, alike in by_formula.items():
        tools = "; ".join(pipeline.label for pipeline in alike[:_MOST_TOOLS_NAMED])
        what = f"A real importer does this ({tools}): (x, y, z) becomes {words}"
        yield Mistake(PIPELINE, what, f"If that is your tool, convert with --via {alike[0].name}"), alike[0].linear


def plain_turns(frame: Frame, tree: FrameTree) -> Iterator[tuple[Mistake, Floats]]:
    """The half and quarter turns about a frame's axes, the vertical first. A flat frame has only that one."""
    vertical = int(np.abs(tree.transform(frame.name).linear[:, 2]).argmax())
    for axis in (vertical, *(other for other in range(3) if other != vertical and len(frame.axes) == 3)):
        about = "the vertical" if axis == vertical else frame.axes[axis]
        usual = ", as when two tools differ on which way is forward" * (axis == vertical)
        for angle_deg, code in ((180, "half-turn"), (90, "quarter-turn"), (-90, "quarter-turn")):
            turn = np.round(turn_about(IDENTITY[axis], angle_deg))
            what = f"It is a {code.replace('-', ' ')} out about {about} in {frame.label}{usual}"
            yield Mistake(code, what, f"Turn it back, so that (x, y, z) becomes {formula(turn.T)}"), turn

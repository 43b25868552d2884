"""What the tab's controls say."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from viewer.files.records import Named, Within
from viewer.games.fuel.conversion import Conversion, Misstep, axes_between
from viewer.games.fuel.document import FuelModel
from viewer.games.fuel.frames import CONVENTIONS, CUSTOM, PIPELINES
from viewer.games.snapshot import Snapshot
from viewer.geometry.conventions import Convention
from viewer.geometry.frames import Frame
from viewer.geometry.pipelines import Pipeline

_Convention = Annotated[Convention, Named(CONVENTIONS, or_table=True)]
_Fraction = Annotated[float, Within(0, 1)]


@dataclass(frozen=True)
class FuelSettings:
    """The conversion to show: from `source`, the file's convention, as far as `played`, from 0 to 1.

    `via` is the real importer to follow, for as long as it joins the two. `turned` is how far the probe's turns
    have been played.
    """

    source: _Convention = CONVENTIONS["blender"]
    target: _Convention = CONVENTIONS["fuel"]
    custom: Convention = CUSTOM
    wants_front: bool = False
    via: Annotated[Pipeline | None, Named(PIPELINES)] = None
    mistakes: frozenset[Misstep] = frozenset()
    played: _Fraction = 1.0
    shows_d3d9: bool = False
    shows_normals: bool = False
    shows_turns: bool = False
    turned: _Fraction = 1.0

    @cached_property
    def pipeline(self) -> Pipeline | None:
        """`via`, run from the source to the target."""
        return self.via and self.via.between(self.source.name, self.target.name)

    @property
    def pipelines(self) -> list[Pipeline]:
        """Those that can take the file, each run that way. One runs backwards only where none was made to go."""
        source, every = self.source.name, PIPELINES.values()
        made = [each for each in every if each.source.name == source]
        ends = {each.target.name for each in made}
        backwards = (each.between(source, each.source.name) for each in every if each.source.name not in ends)
        return [*made, *filter(None, backwards)]

    @property
    def can_keep_front(self) -> bool:
        return None not in (self.source.front, self.target.front)

    @property
    def keeps_front(self) -> bool:
        return self.pipeline is not None or (self.wants_front and self.can_keep_front)

    @property
    def uses_custom(self) -> bool:
        return self.custom in (self.source, self.target)

    @cached_property
    def right(self) -> Conversion:
        return self.conversion(self.source, self.target)

    @cached_property
    def chosen(self) -> Conversion:
        """The conversion with the mistakes that are switched on."""
        ends = self.pipeline or self
        return Conversion.between(ends.source, ends.target, keep_front=self.keeps_front, mistakes=self.mistakes)

    @cached_property
    def pipeline_frames(self) -> dict[str, Frame]:
        """The frames that the pipeline gives its two conventions, by their names."""
        frames = zip((self.source, self.target), self.pipeline.frames if self.pipeline else (), strict=False)
        return {convention.name: frame.renamed(f"{convention.name}.via") for convention, frame in frames}

    def frame_of(self, convention: Convention) -> Frame:
        if frame := self.pipeline_frames.get(convention.name):
            return frame
        return convention.frame(keep_front=self.keeps_front and convention.front is not None)

    def conversion(self, source: Convention, target: Convention) -> Conversion:
        """The right conversion between any two, keeping the front where that is asked for and defined."""
        return Conversion.by_axes(source, target, axes_between(self.frame_of(source), self.frame_of(target)))

    def needed_steps(self, model: FuelModel) -> dict[Misstep, bool]:
        """For each step that can be left out, whether leaving it out would change anything."""
        needed, has_nodes = Conversion.by_axes(self.source, self.target, self.chosen.axes), model.has_node_transforms
        return {
            Misstep.ORDER_KEPT: needed.reverses,
            Misstep.V_KEPT: needed.flips_v,
            Misstep.NODES_IGNORED: has_nodes,
            Misstep.NORMALS_AS_POINTS: has_nodes and Misstep.NODES_IGNORED not in self.mistakes,
        }

    def with_source(self, source: Convention) -> "FuelSettings":
        """The settings for a file in this convention. One in the target's is most likely on its way back."""
        target = self.source if source == self.target else self.target
        return replace(self, source=source, target=target, mistakes=frozenset())

    def with_target(self, target: Convention) -> "FuelSettings":
        return replace(self, target=target, mistakes=frozenset())

    def with_pipeline(self, pipeline: Pipeline | None) -> "FuelSettings":
        if pipeline is None:
            return replace(self, via=None)
        return replace(self.with_target(CONVENTIONS[pipeline.target.name]), via=PIPELINES[pipeline.name])

    def with_custom(self, custom: Convention) -> "FuelSettings":
        source, target = (custom if used == self.custom else used for used in (self.source, self.target))
        return replace(self, source=source, target=target, custom=custom)


FuelSnapshot = Snapshot[FuelModel, FuelSettings]

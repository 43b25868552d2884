"""What real importers and exporters do between two conventions."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from viewer.geometry.arrays import Floats
from viewer.geometry.conventions import Convention
from viewer.geometry.frames import Frame


@dataclass(frozen=True)
class Pipeline:
    """One tool's way from `source` to `target`; see resources/pipelines.toml. It keeps the front that each is given."""

    name: str
    label: str
    source: Convention
    target: Convention
    unverified: str = ""

    @property
    def frames(self) -> tuple[Frame, Frame]:
        """The frames of its source and its target, in which a model stays where it is."""
        return self.source.frame(keep_front=True), self.target.frame(keep_front=True)

    @cached_property
    def linear(self) -> Floats:
        """The matrix that it applies to a point."""
        source, target = self.frames
        return (target.link @ source.link.inverse()).linear

    @property
    def caveat(self) -> str:
        return f"Unverified: {self.unverified}." if self.unverified else ""

    def between(self, source: str, target: str) -> Self | None:
        """The pipeline run from one named convention to another, backwards if need be; None if it joins others."""
        if (source, target) == (self.target.name, self.source.name):
            return replace(self, label=f"{self.label}, backwards", source=self.target, target=self.source)
        return self if (source, target) == (self.source.name, self.target.name) else None


def pipelines_in(toml: str, conventions: Mapping[str, Convention]) -> dict[str, Pipeline]:
    pipelines = {}
    for name, table in tomllib.loads(toml).items():
        source, target = (replace(conventions[end], front=front) for end, front in (table["from"], table["to"]))
        pipelines[name] = Pipeline(name, table["label"], source, target, table.get("unverified", ""))
    return pipelines

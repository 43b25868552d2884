"""The frames that join two names, as Coordscope's own rule has them or as a real importer does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from viewer.files.errors import InputError, quoted
from viewer.games.registry import GAME_KEYS, coordinates, frame_tree_with
from viewer.geometry.frames import FrameTree
from viewer.geometry.pipelines import Pipeline
from viewer.geometry.transform import Transform


@cache
def pipelines() -> Mapping[str, Pipeline]:
    return {pipeline.name: pipeline for key in GAME_KEYS for pipeline in coordinates(key).pipelines}


def pipelines_between(source: str, target: str) -> list[Pipeline]:
    """Those that join two frames, each run that way. The ones that were made for that way come first."""
    ends = [name.removesuffix(".front").removesuffix(".via") for name in (source, target)]
    made_for_it_first = sorted(pipelines().values(), key=lambda pipeline: pipeline.source.name != ends[0])
    return [found for pipeline in made_for_it_first if (found := pipeline.between(*ends))]


def pipeline_named(name: str, source: str | None = None, target: str | None = None) -> Pipeline:
    """A pipeline, run from `source` to `target`. One that is not given is the pipeline's other end."""
    if (pipeline := pipelines().get(name.lower())) is None:
        raise InputError(f"there is no pipeline {quoted(name)}; the pipelines are {', '.join(pipelines())}")
    ends = pipeline.source.name, pipeline.target.name
    for first, second in (ends, ends[::-1]):
        if source in (None, first) and target in (None, second) and (found := pipeline.between(first, second)):
            return found
    others = ", ".join(other.name for other in pipelines_between(source or "", target or "") if other.name != name)
    raise InputError(f"{name} goes from {ends[0]} to {ends[1]}, or back" + f"; for these, try {others}" * bool(others))


def tree_between(source: str, target: str, via: str | None = None) -> FrameTree:
    """A tree that has both frames. By way of a pipeline, the second hangs from the first as that tool has it."""
    if via is None:
        return frame_tree_with(source, target)
    pipeline = pipeline_named(via, source, target)
    first, second = pipeline.frames
    return FrameTree(
        [
            first.renamed(source),
            replace(second, name=target, link=Transform(target, source, pipeline.linear)),
        ]
    )

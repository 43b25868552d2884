"""`mesh`."""

from pathlib import Path
from typing import Annotated

import typer

from viewer.cli.convert import Via
from viewer.cli.streams import tell
from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.document import V_FROM_THE_TOP, FuelModel
from viewer.games.fuel.formats.gltf_file import GltfFile
from viewer.games.fuel.formats.model_file import export, loader_warning, read_model, recorded_convention
from viewer.games.fuel.frames import CONVENTIONS, convention_named
from viewer.games.routes import pipeline_named
from viewer.rows.problems import Severity

_NAMES = f"{', '.join(CONVENTIONS)}; or your own, as custom:right=+x,up=+y,forward=+z,unit=0.01,winding=cw,uv=top-left"
_UNSAID = "Unless you say, a converted file is in the one that it records, and any other glTF in gltf."


def mesh(
    path: Annotated[Path, typer.Argument(metavar="IN", help="An OBJ, glTF or GLB.")],
    output: Annotated[Path | None, typer.Argument(metavar="[OUT]", help="Without it, IN is only checked.")] = None,
    source: Annotated[str | None, typer.Option("--from", metavar="NAME", help=f"{_NAMES}. {_UNSAID}")] = None,
    target: Annotated[str | None, typer.Option("--to", metavar="NAME", help="Another. The default is fuel.")] = None,
    keep_front: Annotated[bool, typer.Option("--keep-front", help="Keep the model's front, not the view.")] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Bake a glTF's node transforms into its vertices.")] = False,
    via: Via = None,
) -> None:
    """Convert a model between two conventions, or check it against one."""
    if output is None and (target or keep_front or apply or via):
        raise InputError("name the file to write: coordscope mesh IN OUT --from NAME --to NAME")
    given, wanted = (None if name is None else convention_named(name) for name in (source, target))
    file = read_model(path, Source())
    given = given or recorded_convention(file)
    pipeline = pipeline_named(via, *(end.name if end else None for end in (given, wanted))) if via else None
    if pipeline:
        given, wanted, keep_front = pipeline.source, pipeline.target, True
    if given is None and not isinstance(file, GltfFile):
        raise InputError(
            "this OBJ does not record its convention; give --from (Blender's default export is opengl)", path
        )
    given, wanted = given or CONVENTIONS[file.usual_convention], wanted or CONVENTIONS["fuel"]
    if output is None:
        problems = FuelModel.of(file, Progress()).problems_in(given)
        for problem in problems:
            print(problem)
        raise typer.Exit(any(problem.severity is Severity.ERROR for problem in problems))
    conversion = Conversion.between(given, wanted, keep_front=keep_front)
    copied = export(file, output, conversion, wanted, apply_nodes=apply)
    print(f"{output}: {conversion.summary}")
    for companion in copied:
        print(f"{companion}: copied")
    if isinstance(file, GltfFile) and given == CONVENTIONS["blender"] and not file.recorded:
        tell(f"{V_FROM_THE_TOP} For such a file, give --from blender:uv=top-left")
    for remark in filter(None, (loader_warning(wanted), pipeline and pipeline.caveat, *file.companions.problems)):
        tell(str(remark))

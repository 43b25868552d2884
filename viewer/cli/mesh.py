"""`mesh`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from viewer.files.errors import InputError
from viewer.files.progress import Progress
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.document import V_FROM_THE_TOP, FuelModel
from viewer.games.fuel.formats.gltf_file import GltfFile
from viewer.games.fuel.formats.model_file import export, read_model
from viewer.games.fuel.frames import CONVENTIONS, convention_named
from viewer.rows.problems import Severity

_NAMES = f"{', '.join(CONVENTIONS)}; or your own, as custom:right=+x,up=+y,forward=+z,unit=0.01,winding=cw,uv=top-left"


def mesh(
    path: Annotated[Path, typer.Argument(metavar="IN", help="An OBJ, glTF or GLB.")],
    output: Annotated[Path | None, typer.Argument(metavar="[OUT]", help="Without it, IN is only checked.")] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help=f"{_NAMES}. A glTF is gltf unless you say.")
    ] = None,
    target: Annotated[str | None, typer.Option("--to", metavar="NAME", help="Another. The default is fuel.")] = None,
    keep_front: Annotated[bool, typer.Option("--keep-front", help="Keep the model's front, not the view.")] = False,
    apply: Annotated[bool, typer.Option("--apply", help="Bake a glTF's node transforms into its vertices.")] = False,
) -> None:
    """Convert a model between two conventions, or check it against one."""
    if output is None and (target or keep_front or apply):
        raise InputError("name the file to write: coordscope mesh IN OUT --from NAME --to NAME")
    given, wanted = None if source is None else convention_named(source), convention_named(target or "fuel")
    file = read_model(path, Source())
    if given is None and not isinstance(file, GltfFile):
        raise InputError(
            "an OBJ does not record its convention; give --from (Blender's default export is opengl)", path
        )
    given = given or CONVENTIONS[file.usual_convention]
    if output is None:
        problems = FuelModel.of(file, Progress()).problems_in(given)
        for problem in problems:
            print(problem)
        raise typer.Exit(any(problem.severity is Severity.ERROR for problem in problems))
    conversion = Conversion.between(given, wanted, keep_front=keep_front)
    copied = export(file, output, conversion, apply_nodes=apply)
    print(f"{output}: {conversion.summary}")
    for companion in copied:
        print(f"{companion}: copied")
    if isinstance(file, GltfFile) and given == CONVENTIONS["blender"]:
        print(f"coordscope: {V_FROM_THE_TOP} For such a file, give --from blender:uv=top-left", file=sys.stderr)
    for problem in file.companions.problems:
        print(f"coordscope: {problem}", file=sys.stderr)

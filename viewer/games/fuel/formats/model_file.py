"""Reads and exports a model's file, whichever format it is in."""

from pathlib import Path

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.gltf_file import GltfFile
from viewer.games.fuel.formats.obj_file import ObjFile
from viewer.games.fuel.frames import convention_named, spelling
from viewer.geometry.conventions import Convention
from viewer.geometry.transform import FrameError

SUFFIXES = (*ObjFile.suffixes, *GltfFile.suffixes)

ModelFile = ObjFile | GltfFile


def read_model(path: Path, source: Source) -> ModelFile:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a model's name ends in {', '.join(SUFFIXES)}", path)
    return ObjFile(path, source) if path.suffix.lower() in ObjFile.suffixes else GltfFile(path, source)


def recorded_convention(file: ModelFile) -> Convention | None:
    """The convention that a file was converted to. Raises `InputError` if its record cannot be read."""
    try:
        return convention_named(file.recorded) if file.recorded else None
    except (InputError, FrameError) as error:
        raise InputError(f"the convention that it records cannot be read: {error}", file.path) from error


def loader_warning(target: Convention) -> str:
    """What to know of a file that is written in this convention."""
    words = f"A file in {target.label}'s axes is for your own loader: the engine's importer would convert it again."
    return words if target.has_importer else ""


def export(
    file: ModelFile, output: Path, conversion: Conversion, target: Convention, *, apply_nodes: bool = False
) -> list[Path]:
    """Writes the converted model, last or not at all. Returns the materials and textures copied beside it."""
    file.check_convertible(conversion)
    if output.suffix.lower() not in file.suffixes:
        raise InputError(f"{file.path.name} can be written only as {' or '.join(file.suffixes)}", output)
    data = file.converted(conversion, output.suffix.lower(), spelling(target), apply_nodes=apply_nodes)
    if not output.parent.is_dir():
        raise InputError("cannot be written: there is no such folder", output)
    copied = file.companions.copy_to(output.parent)
    write_safely(output, data)
    return copied

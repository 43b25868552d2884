"""Reads and exports a model's file, whichever format it is in."""

from pathlib import Path

from viewer.files.disk import write_safely
from viewer.files.errors import InputError
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.gltf_file import GltfFile
from viewer.games.fuel.formats.obj_file import ObjFile

SUFFIXES = (*ObjFile.suffixes, *GltfFile.suffixes)

ModelFile = ObjFile | GltfFile


def read_model(path: Path, source: Source) -> ModelFile:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a model's name ends in {', '.join(SUFFIXES)}", path)
    return ObjFile(path, source) if path.suffix.lower() in ObjFile.suffixes else GltfFile(path, source)


def export(file: ModelFile, output: Path, conversion: Conversion, *, apply_nodes: bool = False) -> list[Path]:
    """Writes the converted model, last or not at all. Returns the materials and textures copied beside it."""
    if output.suffix.lower() not in file.suffixes:
        raise InputError(f"{file.path.name} can be written only as {' or '.join(file.suffixes)}", output)
    data = file.converted(conversion, output.suffix.lower(), apply_nodes=apply_nodes)
    if not output.parent.is_dir():
        raise InputError("cannot be written: there is no such folder", output)
    copied = file.companions.copy_to(output.parent)
    write_safely(output, data)
    return copied

"""Which parts of a glTF a conversion can vouch for."""

from collections.abc import Iterator
from typing import Any

from viewer.files.errors import quoted
from viewer.games.fuel.formats.gltf_data import GltfData, Record

LIGHTS, INSTANCING = "KHR_lights_punctual", "EXT_mesh_gpu_instancing"
TEXTURE_TRANSFORM, VOLUME = "KHR_texture_transform", "KHR_materials_volume"

_ANISOTROPY = "KHR_materials_anisotropy"
_CONVERTED = {LIGHTS, INSTANCING, TEXTURE_TRANSFORM, VOLUME, _ANISOTROPY, "KHR_mesh_quantization"}
# They hold no position, direction, length or UV, and point at no accessor.
_INERT = {
    *(f"KHR_materials_{name}" for name in ("clearcoat", "diffuse_transmission", "dispersion", "emissive_strength")),
    *(f"KHR_materials_{name}" for name in ("ior", "iridescence", "pbrSpecularGlossiness", "sheen", "specular")),
    *(f"KHR_materials_{name}" for name in ("transmission", "unlit", "variants")),
    *(f"KHR_node_{name}" for name in ("visibility", "hoverability", "selectability")),
    *("KHR_texture_basisu", "EXT_texture_webp", "EXT_texture_astc", "MSFT_texture_dds", "KHR_xmp", "KHR_xmp_json_ld"),
    *("MSFT_packing_normalRoughnessMetallic", "MSFT_packing_occlusionRoughnessMetallic"),
}
_ATTRIBUTES = ("POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR", "JOINTS", "WEIGHTS")
_INSTANCE_ATTRIBUTES = ("TRANSLATION", "ROTATION", "SCALE")


def extensions_in(data: GltfData, part: object) -> Iterator[tuple[str, Any]]:
    """The name and content of each extension anywhere in a part of the JSON."""
    waiting = [part]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            data.report(0.75)
            yield from value["extensions"].items() if isinstance(value.get("extensions"), dict) else ()
            waiting += [child for key, child in value.items() if key != "extras"]
        elif isinstance(value, list):
            waiting += value


def unconvertible(data: GltfData, *, flips_v: bool) -> list[str]:
    """The names of what the file holds that a conversion would leave wrong. It need not list them truthfully."""
    used = dict(extensions_in(data, data.root))
    known = _CONVERTED | _INERT
    names = [quoted(name) for name in map(str, (*used, *data.root.get("extensionsRequired", ()))) if name not in known]
    for mesh in data.all("meshes"):
        for primitive in data.all("primitives", mesh):
            data.report(0.75)
            attributes = data.get(primitive, "attributes", {})
            for each in (attributes, *data.all("targets", primitive)):
                names += _unknown_vectors(data, each, _ATTRIBUTES)
            if flips_v and "TANGENT" not in attributes and _ANISOTROPY in used and _is_anisotropic(data, primitive):
                names.append(f"{quoted(_ANISOTROPY)} on a mesh without tangents")
    for node in data.all("nodes") if INSTANCING in used else ():
        attributes = data.get(data.extension(node, INSTANCING), "attributes", {})
        names += _unknown_vectors(data, attributes, _INSTANCE_ATTRIBUTES)
    return list(dict.fromkeys(names))


def _unknown_vectors(data: GltfData, attributes: Record, known: tuple[str, ...]) -> Iterator[str]:
    for name, accessor in attributes.items():
        if name.partition("_")[0] not in known and data.item("accessors", accessor).get("type") != "SCALAR":
            yield f"the attribute {quoted(name)}"


def _is_anisotropic(data: GltfData, primitive: Record) -> bool:
    variants = data.all("mappings", data.extension(primitive, "KHR_materials_variants"))
    materials = (data.item("materials", each["material"]) for each in (primitive, *variants) if "material" in each)
    return any(_ANISOTROPY in data.get(material, "extensions", {}) for material in materials)

"""A glTF's JSON and buffers, with every index and length checked before it is used.

The JSON is kept as it was parsed, so that whatever a conversion does not touch is written back unchanged.
"""

import base64
import json
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_NUMBER
from viewer.files.source import Source
from viewer.games.fuel.formats.companions import Companions
from viewer.games.fuel.mesh import MAX_TRIANGLES, check_size
from viewer.geometry.arrays import Floats

Record = dict[str, Any]

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
GLB_HEADER, CHUNK_HEADER = struct.Struct("<4sII"), struct.Struct("<I4s")
_COMPRESSIONS = ("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression")
_MOST_NODES = 100_000
_LARGEST_SCALAR = 1e39
_UNSTORED_ROWS_FOR_ANY_FILE = 1_000_000
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number from 0"}


class GltfData:
    def __init__(self, path: Path, companions: Companions, source: Source) -> None:
        self.path = path
        self._progress = source.progress
        self._companions = companions
        is_binary = path.suffix.lower() == ".glb"
        text, binary = self._chunks(source.read(path)) if is_binary else (source.text(path).text, None)
        try:
            self.root: Record = json.loads(text, parse_float=_number, object_hook=self._parsed)
        except json.JSONDecodeError as error:
            line = error.lineno if isinstance(text, str) else None
            raise InputError(f"this is not glTF's JSON: {error.msg}", path, line) from error
        except RecursionError as error:
            raise self.fault(f"its JSON nests past the limit of {MAX_NESTING} deep") from error
        except ValueError as error:
            raise self.fault("this is not glTF's JSON") from error
        if not isinstance(self.root, dict) or not str(self.get(self.root, "asset", {}).get("version")).startswith("2."):
            raise self.fault("this is not glTF 2: asset.version must be 2.0")
        for name in self.get(self.root, "extensionsRequired", []):
            if name in _COMPRESSIONS:
                raise self.fault(f"it is compressed with {name}, which is not read; export it without compression")
        check_size(len(self.get(self.root, "nodes", [])), "nodes", path, _MOST_NODES)
        self._buffers = [self._buffer(index, record, binary) for index, record in enumerate(self.all("buffers"))]
        self._buffer_bytes = sum({id(buffer): len(buffer) for buffer in self._buffers}.values())

    def report(self, fraction: float) -> None:
        self._progress.report(fraction, f"Reading {self.path.name}")

    def fault(self, cause: str) -> InputError:
        return InputError(cause, self.path)

    def get(self, record: Record, key: str, default: Any) -> Any:
        """A value of the same type as its default."""
        value = record.get(key, default)
        if type(value) is not type(default) or (isinstance(value, int) and key in record and not 0 <= value < 2**40):
            raise self.fault(f"{key} must be {_KINDS[type(default)]}, not {quoted(str(value))}")
        return value

    def all(self, key: str, within: Record | None = None) -> list[Record]:
        records: list[Record] = self.get(self.root if within is None else within, key, [])
        if not all(isinstance(record, dict) for record in records):
            raise self.fault(f"{key} must be a list of objects")
        return records

    def item(self, key: str, index: object) -> Record:
        records = self.get(self.root, key, [])
        if type(index) is not int or not 0 <= index < len(records) or not isinstance(records[index], dict):
            raise self.fault(f"it refers to {key}[{repr(index)[:20]}], but has {len(records)} {key}, counted from 0")
        found: Record = records[index]
        return found

    def extension(self, record: Record, name: str) -> Record:
        found: Record = self.get(self.get(record, "extensions", {}), name, {})
        return found

    def number(self, record: Record, key: str) -> float:
        """One number, which is 0 if absent. Exporters write the largest float32 for a distance without end."""
        value = record.get(key, 0)
        if type(value) not in (int, float) or not abs(value) < _LARGEST_SCALAR:
            raise self.fault(f"{key} must be a number, not {quoted(str(value))}")
        return float(value)

    def numbers(self, record: Record, key: str, default: list[float]) -> Floats:
        values = self.get(record, key, default)
        if len(values) != len(default) or not all(type(v) in (int, float) and abs(v) <= MAX_NUMBER for v in values):
            raise self.fault(f"{key} must be {len(default)} numbers, not {quoted(str(values))}")
        return np.array(values, np.float64)

    def view(self, index: object) -> memoryview:
        record = self.item("bufferViews", index)
        self.item("buffers", record.get("buffer"))
        data, start, length = (
            self._buffers[record["buffer"]],
            self.get(record, "byteOffset", 0),
            self.get(record, "byteLength", 0),
        )
        if start + length > len(data):
            raise self.fault(f"bufferViews[{index}] ends at byte {start + length:,}, and its buffer has {len(data):,}")
        return memoryview(data)[start : start + length]

    def count(self, index: object) -> int:
        """How many rows an accessor has. Rows that are not stored are free to declare, so they have a limit."""
        record = self.item("accessors", index)
        count = self.get(record, "count", 0)
        if self.get(record, "type", "") not in WIDTHS or not count:
            raise self.fault(f"accessors[{index}] needs a count, and a type from {', '.join(WIDTHS)}")
        check_size(count, "rows in an accessor", self.path, 3 * MAX_TRIANGLES)
        if "bufferView" not in record and count > max(self._buffer_bytes, _UNSTORED_ROWS_FOR_ANY_FILE):
            raise self.fault(
                f"accessors[{index}] declares {count:,} rows and has no bufferView; such rows are limited to "
                f"{_UNSTORED_ROWS_FOR_ANY_FILE:,}, or to one for each byte in the file's buffers"
            )
        return int(count)

    def stored(self, index: object) -> NDArray[Any]:
        """An accessor's rows, in the type that the file holds them in."""
        record, count, (places, changed) = self.item("accessors", index), self.count(index), self.sparse(index)
        kind, width = changed.dtype, changed.shape[1]
        rows = self._rows(record, kind, count, width) if "bufferView" in record else np.zeros((count, width), kind)
        if len(places):
            rows = rows.copy()
            rows[places] = changed
        return rows

    def sparse(self, index: object) -> tuple[NDArray[Any], NDArray[Any]]:
        """The places of the rows that an accessor's sparse part replaces, and those rows as they are stored."""
        record, count = self.item("accessors", index), self.count(index)
        kind, width = self._component(record), WIDTHS[record["type"]]
        if not (sparse := self.get(record, "sparse", {})):
            return np.empty(0, np.uint8), np.empty((0, width), kind)
        indices, changed = self.get(sparse, "indices", {}), self.get(sparse, "count", 0)
        places = self._rows(indices, self._component(indices), changed, 1)[:, 0]
        if places.dtype.kind != "u" or (places >= count).any():
            raise self.fault(f"accessors[{index}] has a sparse index outside its {count:,} rows")
        return places, self._rows(self.get(sparse, "values", {}), kind, changed, width)

    def floats(self, index: Any, width: int) -> Floats:
        return self.decoded(index, self.stored(index), width)

    def decoded(self, index: Any, rows: NDArray[Any], width: int) -> Floats:
        """The numbers that rows of an accessor stand for."""
        if rows.shape[1] != width:
            raise self.fault(f"accessors[{index}] has {rows.shape[1]} numbers a row where {width} are needed")
        if rows.dtype.kind == "f" and not (np.isfinite(rows).all() and np.abs(rows).max(initial=0) <= MAX_NUMBER):
            raise self.fault(f"accessors[{index}] holds NaN, or a number over {MAX_NUMBER:g}")
        if rows.dtype.kind != "f" and self.item("accessors", index).get("normalized"):
            return np.asarray(np.maximum(rows / np.iinfo(rows.dtype).max, -1))
        return rows.astype(np.float64)

    def pictures(self) -> list[bytes]:
        """The content of each image. Many may name the same bytes, so their sum is checked before any is copied."""
        images = self.all("images")
        size = sum(len(self.view(image["bufferView"])) for image in images if "bufferView" in image)
        check_size(size, "bytes of images", self.path, max(MAX_FILE_BYTES, self._buffer_bytes))
        return [self._picture(image) for image in images]

    def _parsed(self, record: Record) -> Record:
        self._progress.report(0.1, self._progress.doing)
        return record

    def _picture(self, image: Record) -> bytes:
        self.report(0.7)
        if "bufferView" in image:
            return bytes(self.view(image["bufferView"]))
        uri = self.get(image, "uri", "")
        return self._embedded(uri) if uri.startswith("data:") else self._companions.keep(unquote(uri), "texture")

    def _component(self, record: Record) -> np.dtype[Any]:
        if (code := self.get(record, "componentType", 0)) not in COMPONENTS:
            raise self.fault(f"there is no componentType {code}")
        return np.dtype(COMPONENTS[code])

    def _rows(self, record: Record, kind: np.dtype[Any], count: int, width: int) -> NDArray[Any]:
        index, start, size = record.get("bufferView"), self.get(record, "byteOffset", 0), width * kind.itemsize
        data, stride = self.view(index), self.get(self.item("bufferViews", index), "byteStride", size)
        if not count or stride < size or start + (count - 1) * stride + size > len(data):
            raise self.fault(f"{count:,} rows of {size} bytes do not fit the {len(data):,} of bufferViews[{index}]")
        return np.ndarray((count, width), kind, data, start, (stride, kind.itemsize))

    def _buffer(self, index: int, record: Record, binary: bytes | None) -> bytes:
        if uri := self.get(record, "uri", ""):
            if uri.startswith("data:"):
                return self._embedded(uri)
            return self._companions.read(unquote(uri), "buffer")
        if index or binary is None:
            raise self.fault(f"buffer {index} is missing: it has no uri, and is not the binary chunk of a GLB")
        return binary

    def _embedded(self, uri: str) -> bytes:
        try:
            return base64.b64decode(uri.partition(";base64,")[2], validate=True)
        except ValueError as error:
            raise self.fault("a data: uri in it is not valid base64") from error

    def _chunks(self, data: bytes) -> tuple[bytes, bytes | None]:
        if len(data) < GLB_HEADER.size or GLB_HEADER.unpack_from(data)[:2] != (b"glTF", 2):
            raise self.fault("this is not a GLB of version 2")
        at, end, chunks = GLB_HEADER.size, GLB_HEADER.unpack_from(data)[2], dict[bytes, bytes]()
        while at < end and len(chunks) < 2:
            length, kind = CHUNK_HEADER.unpack_from(data[at : at + CHUNK_HEADER.size].ljust(CHUNK_HEADER.size))
            at += CHUNK_HEADER.size + length
            if at > len(data) or kind in chunks:
                raise self.fault(f"it is cut short or damaged: a chunk ends at byte {at:,} of {len(data):,}")
            chunks[kind] = data[at - length : at]
        return chunks.get(b"JSON", b""), chunks.get(b"BIN\0")


def _number(text: str) -> float:
    """A JSON number, as an int if it is whole: glTF allows an index or a count to be written as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value

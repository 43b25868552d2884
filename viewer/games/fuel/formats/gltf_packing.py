"""The buffer of a glTF that is being written. It is packed anew, so interleaved and shared data need no care."""

import base64
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from viewer.files.limits import MAX_FILE_BYTES
from viewer.games.fuel.formats.gltf_data import CHUNK_HEADER, COMPONENTS, GLB_HEADER, WIDTHS, GltfData, Record
from viewer.geometry.arrays import Floats

VERTEX_DATA, INDEX_DATA = 34962, 34963

_CODES = {np.dtype(kind): code for code, kind in COMPONENTS.items()}
_TYPES = {width: name for name, width in WIDTHS.items()}


@dataclass(frozen=True, eq=False)
class Rule:
    """What becomes of an accessor's rows, each of `width` numbers. A linear rule leaves a row of zeros alone."""

    width: int
    apply: Callable[[Floats], Floats]
    is_linear: bool = True


class Packer:
    """Makes one new accessor for each pair of an old accessor and a rule, since one may serve as several things."""

    def __init__(self, data: GltfData) -> None:
        self._data = data
        self._binary = bytearray()
        self._views: list[Record] = []
        self._accessors: list[Record] = []
        self._made: dict[Hashable, int] = {}

    def accessor(self, old: Any, rule: Rule | None, target: int | None = None, *, bounded: bool = False) -> int:
        """The index of an accessor's copy: as floats through a rule, or with none just as it is stored."""
        self._data.item("accessors", old)
        if (key := (old, rule, target, bounded)) not in self._made:
            self._made[key] = self._copy(old, rule, target, bounded)
        return self._made[key]

    def indices(self, old: int | None, indices: NDArray[Any]) -> int:
        rows = indices.reshape(-1, 1)
        return self._add(old, rows, self._view_of(rows, INDEX_DATA) | {"count": len(rows)})

    def view(self, content: bytes, details: Record | None = None) -> int:
        if len(self._binary) + len(content) > MAX_FILE_BYTES:
            raise self._data.fault(f"converted, it would be over the limit of {MAX_FILE_BYTES >> 20} MiB a file")
        self._views.append({"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content)} | (details or {}))
        self._binary += content + bytes(-len(content) % 4)
        return len(self._views) - 1

    def as_gltf(self, root: Record) -> bytes:
        """The text form, with its buffer embedded so that the model is written whole or not at all."""
        uri = "data:application/octet-stream;base64," + base64.b64encode(self._binary).decode()
        return self._json(root, {"uri": uri}, indent=1) + b"\n"

    def as_glb(self, root: Record) -> bytes:
        text = self._json(root, {}, indent=None)
        chunks = {b"JSON": text + b" " * (-len(text) % 4), b"BIN\0": bytes(self._binary)}
        parts = [
            part for kind, chunk in chunks.items() if chunk for part in (CHUNK_HEADER.pack(len(chunk), kind), chunk)
        ]
        return b"".join([GLB_HEADER.pack(b"glTF", 2, GLB_HEADER.size + sum(map(len, parts))), *parts])

    def _json(self, root: Record, buffer: Record, indent: int | None) -> bytes:
        buffers = [{"byteLength": len(self._binary)} | buffer] if self._binary else []
        whole = root | {"accessors": self._accessors, "bufferViews": self._views, "buffers": buffers}
        return json.dumps({key: value for key, value in whole.items() if value != []}, indent=indent).encode()

    def _copy(self, old: int, rule: Rule | None, target: int | None, bounded: bool) -> int:
        data, count = self._data, self._data.count(old)
        data.report(0.9)
        # A face may have hundreds of morph targets that each move a few vertices. Dense, they would dwarf the file.
        stays_sparse = "bufferView" not in data.item("accessors", old) and (rule is None or rule.is_linear)
        places, rows = data.sparse(old) if stays_sparse else (np.empty(0), data.stored(old))
        if rule is not None:
            rows = (rule.apply(data.decoded(old, rows, rule.width)) + 0.0).astype("<f4")
        record: Record = {"count": count}
        if not stays_sparse:
            record |= self._view_of(rows, target)
        elif len(rows):
            at = self._view_of(places[:, None]) | {"componentType": _CODES[places.dtype]}
            record["sparse"] = {"count": len(rows), "indices": at, "values": self._view_of(rows)}
        if bounded:
            values = rows if len(rows) == count else np.vstack([rows, np.zeros((1, rows.shape[1]), rows.dtype)])
            record |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
        return self._add(old, rows, record)

    def _view_of(self, rows: NDArray[Any], target: int | None = None) -> Record:
        size = rows.shape[1] * rows.itemsize
        details: Record = {} if target is None else {"target": target}
        # A vertex's data must start on a multiple of four bytes.
        if target == VERTEX_DATA and size % 4:
            rows = np.pad(np.ascontiguousarray(rows).view(np.uint8), ((0, 0), (0, -size % 4)))
            details["byteStride"] = rows.shape[1]
        return {"bufferView": self.view(rows.tobytes(), details)}

    def _add(self, old: int | None, rows: NDArray[Any], record: Record) -> int:
        like = {} if old is None else self._data.item("accessors", old)
        kept = ("name", "extras") if rows.dtype.kind == "f" else ("name", "extras", "normalized")
        kinds = {"componentType": _CODES[rows.dtype], "type": _TYPES[rows.shape[1]]}
        self._accessors.append({key: like[key] for key in kept if key in like} | kinds | record)
        return len(self._accessors) - 1

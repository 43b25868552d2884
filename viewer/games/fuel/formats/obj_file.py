"""Wavefront OBJ. Converting rewrites the `v`, `vn`, `vt` and `f` lines, adds a comment, and leaves the rest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Context, Decimal
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from viewer.files.errors import InputError, quoted
from viewer.files.limits import MAX_NUMBER, MAX_PLACEMENTS
from viewer.files.source import Source
from viewer.games.fuel.conversion import Conversion
from viewer.games.fuel.formats.companions import Companions
from viewer.games.fuel.formats.mtl_file import material_named, name_in, read_materials
from viewer.games.fuel.mesh import Material, Mesh, Part, check_size
from viewer.geometry.arrays import BLOCK_ROWS, Floats, Ints, blocks
from viewer.geometry.numbers import counted, parsed
from viewer.geometry.polygons import triangulate
from viewer.rows.problems import Problem, Severity

T = TypeVar("T")

# In the order of a corner's three indices: what each line holds, and how many numbers it may have.
_VECTORS = {"v": ("vertex", (3, 4, 6, 7)), "vt": ("UV", (1, 2, 3)), "vn": ("normal", (3,))}
_FREE_FORM = {
    *("vp", "cstype", "deg", "bmat", "step", "curv", "curv2"),
    *("surf", "parm", "trim", "hole", "scrv", "sp", "end", "con"),
}
_KEPT = {
    *("o", "g", "s", "l", "p", "mg", "lod", "bevel", "c_interp", "d_interp"),
    *("usemap", "maplib", "shadow_obj", "trace_obj", "ctech", "stech"),
}
# A # in these may belong to the name.
_NAMING = re.compile(r"\ufeff?\s*(?:usemtl|mtllib)\s", re.IGNORECASE)
_INDEX = r"-?0{0,12}[1-9][0-9]{0,11}"
_CORNER = re.compile(rf"{_INDEX}(?:/(?:{_INDEX})?(?:/(?:{_INDEX})?)?)?")
_WORD = re.compile(r"[^\s\\\ufeff]+")
# As C libraries print it; exporters give it to the normals and UVs of faces that have no area.
_NOT_A_NUMBER = re.compile(r"[-+]?(?:nan(?:\(\w*\))?|1\.#(?:ind|qnan)\d*)", re.IGNORECASE)
_RECORD, _LONGEST_RECORD = "# Coordscope convention: ", 500
_ABSENT = -1
_LINES_A_REPORT = 2000
# Concave faces are cut into triangles one at a time.
_FACES_A_REPORT = 1000
# Decimal arithmetic keeps the digits that the file had: 1 - 0.900000 is 0.100000.
_DIGITS = Context(prec=17, Emin=-40, Emax=40, traps=[])


class ObjFile:
    suffixes = (".obj",)
    usual_convention = "opengl"  # Y up, as exporters write it.
    is_still = True
    first_number = 1

    def __init__(self, path: Path, source: Source) -> None:
        self.path = path
        self.companions = Companions(path, source)
        self.problems: list[Problem] = []
        self._text = source.text(path)
        self._progress = source.progress
        check_size(self._lines_starting("f "), "faces", path)
        check_size(self._lines_starting("v "), "vertices", path, MAX_PLACEMENTS)
        self._vectors: dict[str, list[list[float]]] = {keyword: [] for keyword in _VECTORS}
        self._corners: list[str] = []
        self._faces: list[tuple[int, ...]] = []
        self._library: dict[str, Material] = {}
        self._materials = {"": 0}
        self._material = 0
        self._unknown: dict[str, int] = {}
        self._nan_lines: set[int] = set()
        for count, (line, _, words) in enumerate(_statements(self._text.lines())):
            if count % _LINES_A_REPORT == 0:
                self._progress.report(0.6 * line / self._text.line_count, f"Reading {path.name}")
            self._read(line, words[0].lower(), words[1:])
        self.mesh = self._mesh()
        for keyword, line in list(self._unknown.items())[:20]:
            what = (
                "free-form geometry, which is not drawn or converted" if keyword in _FREE_FORM else "no OBJ statement"
            )
            message = f"{quoted(keyword)} is {what}. Such lines are passed over; mend or delete them."
            self.problems.append(Problem(Severity.WARNING, "unknown-statement", message, path, line))
        if self._nan_lines:
            message = (
                f"NaN stands in {counted(len(self._nan_lines), 'line')} of normals or UVs, which are neither used nor "
                "converted. In the modeller, delete the faces that have no area, and export again."
            )
            self.problems.append(Problem(Severity.WARNING, "not-a-number", message, path, min(self._nan_lines)))

    def line_text(self, line: int) -> str:
        return self._text.line(line).strip()

    @property
    def recorded(self) -> str:
        """The convention that a conversion wrote into it, if any."""
        text = self._text.text
        start = text.rfind(_RECORD)
        return "" if start < 0 else text[start : start + _LONGEST_RECORD].splitlines()[0].removeprefix(_RECORD).strip()

    def check_convertible(self, conversion: Conversion) -> None:
        for keyword, line in self._unknown.items():
            raise InputError(f"{quoted(keyword)} lines cannot be converted; mend or delete them", self.path, line)

    def converted(self, conversion: Conversion, suffix: str, record: str, *, apply_nodes: bool = False) -> bytes:
        """The converted file's bytes. An OBJ has no nodes and one suffix. The record goes last, so no line moves."""
        lines = self._text.lines()
        picks = [(int(np.abs(row).argmax()), Decimal(int(row.sum()))) for row in conversion.axes]
        scale = Decimal(f"{conversion.scale:.12g}")
        for line, count, (keyword, *words) in _statements(lines):
            match keyword.lower():
                case _ if line in self._nan_lines:
                    continue
                case "v" | "vn" as kind:
                    factor = scale if kind == "v" else 1
                    new = [f"{_DIGITS.multiply(_DIGITS.create_decimal(words[i]), s * factor):zf}" for i, s in picks]
                case "vt" if conversion.flips_v:
                    v = _DIGITS.create_decimal(words[1] if len(words) > 1 else 0)
                    new = [words[0], f"{_DIGITS.subtract(1, v):zf}"]
                case "f" if conversion.reverses:
                    new = words[::-1]
                case _:
                    continue
            span = slice(line - 1, line - 1 + count)
            if len(new) > len(words):
                new = [" ".join(new)]
            lines[span] = _with_words(lines[span], [keyword, *new])
        text, end = "".join(line for line in lines if not line.startswith(_RECORD)), self._text.newline
        text += f"{_RECORD}{record}{end}" if text.endswith(("\r", "\n")) else f"{end}{_RECORD}{record}"
        return replace(self._text, text=text).encoded()

    def _lines_starting(self, start: str) -> int:
        """How many lines start so. It makes no list of them, which for a file over the limit may not fit in memory."""
        text = self._text.text
        return text.startswith(start) + text.count(f"\n{start}") + text.count(f"\r{start}")

    def _read(self, line: int, keyword: str, words: list[str]) -> None:
        if keyword in _VECTORS:
            self._vectors[keyword].append(self._numbers(line, keyword, words))
        elif keyword == "f":
            self._read_face(line, words)
        elif keyword == "usemtl":
            self._material = self._materials.setdefault(" ".join(words), len(self._materials))
        elif keyword == "mtllib":
            for name in self._libraries(" ".join(words)):
                self._library |= read_materials(name, self.companions)
        elif keyword not in _KEPT:
            self._unknown.setdefault(keyword, line)

    def _libraries(self, text: str) -> list[str]:
        """The names in an `mtllib` line, where spaces part several names or belong to one."""
        name = name_in(text, lambda each: self.companions.has(each) or each.lower().endswith(".mtl"))
        several = all(word.lower().endswith(".mtl") for word in name.split())
        return name.split() if several else [name]

    def _numbers(self, line: int, keyword: str, words: list[str]) -> list[float]:
        (what, counts), wanted = _VECTORS[keyword], 2 if keyword == "vt" else 3
        numbers = list(map(parsed, words))
        for word, number in zip(words, numbers, strict=True):
            if not abs(number) <= MAX_NUMBER:
                if keyword != "v" and _NOT_A_NUMBER.fullmatch(word):
                    self._nan_lines.add(line)
                    return [np.nan] * wanted
                hint = "; OBJ has a decimal point, and spaces between numbers" if "," in word else ""
                raise InputError(f"{quoted(word)} is not a number up to {MAX_NUMBER:g}{hint}", self.path, line)
        if len(numbers) not in counts:
            raise InputError(f"a {what} is {wanted} numbers, and this line has {len(numbers)}", self.path, line)
        return [*numbers, 0.0][:wanted]

    def _read_face(self, line: int, words: list[str]) -> None:
        if len(words) < 3:
            raise InputError(f"a face needs 3 corners or more, and this has {len(words)}", self.path, line)
        for word in filterfalse(_CORNER.fullmatch, words):
            cause = f"{quoted(word)} is no corner; write v, v/vt, v//vn or v/vt/vn, with indices counted from 1"
            raise InputError(cause, self.path, line)
        self._corners += words
        self._faces.append((len(words), line, self._material, *map(len, self._vectors.values())))
        check_size(len(self._corners) - 2 * len(self._faces), "triangles", self.path)

    def _mesh(self) -> Mesh:
        if not self._faces:
            raise InputError("there are no faces in it, so it is no OBJ model", self.path)
        counts, lines, material, *so_far = self._stacked(self._faces, np.array).T
        written = self._stacked(self._corners, _index_table)
        vertex, uv, normal = (
            self._indices(keyword, written[:, column], so_far[column].repeat(counts), lines.repeat(counts))
            for column, keyword in enumerate(_VECTORS)
        )
        positions, starts = self._stacked(self._vectors["v"], np.array), np.append(0, counts.cumsum())
        return Mesh(
            positions=positions,
            number=np.arange(1, len(positions) + 1),
            starts=starts,
            vertex=vertex,
            normals=self._rows("vn", normal, 3),
            tangents=np.broadcast_to(np.nan, (len(vertex), 4)),
            uvs=self._rows("vt", uv, 2),
            triangles=self._triangles(positions, vertex, starts),
            material=material,
            line=lines,
            materials=tuple(material_named(name, self._library) for name in self._materials),
            parts=(Part(self.path.stem, slice(0, len(positions)), slice(0, len(counts))),),
        )

    def _blocks(self, count: int, fraction: float, size: int) -> Iterator[slice]:
        for block in blocks(0, count, size):
            self._progress.report(fraction, f"Reading {self.path.name}")
            yield block

    def _stacked(self, rows: list[T], as_array: Callable[[list[T]], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([as_array(rows[block]) for block in self._blocks(len(rows), 0.65, BLOCK_ROWS)])

    def _rows(self, keyword: str, indices: Ints, width: int) -> Floats:
        """Each corner's normal or UV. `_ABSENT` picks the row of NaN at the end."""
        return np.asarray(self._stacked([*self._vectors[keyword], [np.nan] * width], np.array)[indices])

    def _triangles(self, positions: Floats, vertex: Ints, starts: Ints) -> Ints:
        triangles = []
        for block in self._blocks(len(starts) - 1, 0.7, _FACES_A_REPORT):
            first, end = starts[block.start], starts[block.stop]
            own_starts = starts[block.start : block.stop + 1] - first
            triangles.append(triangulate(positions[vertex[first:end]], own_starts) + first)
        return np.concatenate(triangles)

    def _indices(self, keyword: str, written: Ints, so_far: Ints, lines: Ints) -> Ints:
        """Indices from 0. A negative one counts back from the last such line before its face."""
        self._progress.report(0.65, f"Reading {self.path.name}")
        given = written != 0
        indices, count = np.where(written < 0, written + so_far, written - 1), len(self._vectors[keyword])
        for corner in np.flatnonzero(given & ((indices < 0) | (indices >= count)))[:1]:
            has = (
                f"{so_far[corner]:,} come before it"
                if written[corner] < 0
                else f"the file has {count:,}, counted from 1"
            )
            cause = f"this face uses {_VECTORS[keyword][0]} {written[corner]}, but {has}"
            raise InputError(cause, self.path, int(lines[corner]))
        return np.where(given, indices, _ABSENT)


def _statements(lines: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Each statement's first line, count of lines and words. A backslash at the end of a line continues it."""
    words: list[str] = []
    first = 1
    for number, line in enumerate(lines, 1):
        code, _, comment = line.partition("#")
        is_nan = comment.startswith(("IND", "QNAN")) and code.endswith("1.")  # Its # starts no comment.
        is_whole = is_nan or (comment and _NAMING.match(code))
        code = (line if is_whole else code).replace("\ufeff", " ").rstrip()
        words += code.removesuffix("\\").split()
        if not code.endswith("\\") or number == len(lines):
            if words:
                yield first, number - first + 1, words
            words, first = [], number + 1


def _index_table(corners: list[str]) -> Ints:
    """Three indices for each corner, with 0 for one that is left out."""
    padding = ("/0/0", "/0", "")
    text = " ".join([corner + padding[corner.count("/")] for corner in corners]) + " "
    text = text.replace("//", "/0/").replace("/ ", "/0 ").replace("/", " ")
    return np.fromstring(text, np.int64, sep=" ").reshape(-1, 3)


def _with_words(lines: list[str], words: list[str]) -> list[str]:
    """The lines with their first words replaced, keeping spacing, comments and any further words."""
    waiting = iter(words)
    parts = (line.partition("#") for line in lines)
    return [_WORD.sub(lambda old: next(waiting, old[0]), code) + mark + comment for code, mark, comment in parts]

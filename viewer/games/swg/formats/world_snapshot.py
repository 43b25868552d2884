"""The client's world snapshot (.ws): a tree of nodes whose top level is in world coordinates."""

from pathlib import Path

import numpy as np

from viewer.files.errors import InputError
from viewer.files.limits import MAX_NESTING, check_placement_count
from viewer.files.source import Source
from viewer.games.swg.formats.iff import Block
from viewer.games.swg.formats.rows import Form, PlacementSheet, SheetRows, crcs_by_template
from viewer.rows.placements import NO_PARENT
from viewer.rows.text_column import TextColumn

_NODE = np.dtype([
    ("objid", "<i4"), ("container", "<i4"), ("template", "<i4"), ("cell_index", "<i4"),
    ("quat_wxyz", "<f4", 4), ("position", "<f4", 3), ("radius", "<f4"), ("portal_layout_crc", "<u4"),
])  # fmt: skip


def read_world_snapshot(path: Path, source: Source) -> PlacementSheet:
    body = Block.top_form(source.read(path), path, "WSNP", "a world snapshot").child("0001")
    names = body.child("OTNL")
    templates = names.strings(names.count, skip=4)
    records = bytearray()
    parents: list[int] = []

    def take(node: Block, parent: int, depth: int) -> None:
        if depth > MAX_NESTING:
            raise InputError(f"nodes nest past the limit of {MAX_NESTING} deep", path)
        blocks = node.child("0000").blocks()
        data = next(blocks, node)
        if data.name != "DATA" or data.end - data.start != _NODE.itemsize:
            raise node.corrupt(f"the node at byte {node.start} has no DATA block of {_NODE.itemsize} bytes")
        row = len(parents)
        if row % 5000 == 0:
            source.progress.report(node.start / len(node.data), f"Reading {path.name}")
            check_placement_count(row, path)
        records.extend(data.data[data.start : data.end])
        parents.append(parent)
        for child in blocks:
            take(child, row, depth + 1)

    for top in body.child("NODS").blocks():
        take(top, NO_PARENT, 0)
    nodes = np.frombuffer(records, _NODE)
    if ((nodes["template"] < 0) | (nodes["template"] >= len(templates))).any():
        raise body.corrupt(f"a node names a template outside the list of {len(templates):,}")
    with np.errstate(invalid="ignore"):  # A signalling NaN warns as it is widened.
        position, quat_wxyz = nodes["position"].astype(np.float64), nodes["quat_wxyz"].astype(np.float64)
    rows = SheetRows.of(
        np.zeros(len(nodes), np.int64),
        TextColumn(nodes["template"].astype(np.int64), templates),
        position,
        quat_wxyz,
        parent=np.array(parents, np.int64),
        **{name: nodes[name].astype(np.int64) for name in ("objid", "container", "cell_index")},
    )
    crcs = crcs_by_template(rows.template, nodes["portal_layout_crc"].astype(np.int64))
    return PlacementSheet(path, Form.SNAPSHOT, rows, layout_crcs=crcs)

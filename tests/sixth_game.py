"""A whole game with no panel: a camp whose .camp file has a line of "id name x y" for each tent."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from viewer.games.coordinates import Coordinates
from viewer.games.game import Game
from viewer.games.locating import Locator
from viewer.geometry.frames import COMPASS, Frame
from viewer.geometry.transform import Transform
from viewer.rows.document import Document
from viewer.rows.placements import Placements
from viewer.rows.table import RowTable
from viewer.rows.text_column import TextColumn
from viewer.rows.writer import RowWriter

WORLD = Frame("camp.world", Transform("camp.world", COMPASS), "world")


@dataclass(frozen=True, eq=False, kw_only=True)
class Camp(Document):
    table: RowTable

    @property
    def rows(self):
        return self.table

    def reread(self, texts, edit):
        return replace(read_camp(*texts.values()), seen=self.seen, ground=self.ground)


def read_camp(text):
    ids, names, xs, ys = np.reshape([line.split() for line in text.lines()], (-1, 4)).T
    positions, lines = np.column_stack([xs, ys]).astype(float), np.arange(len(ids)) + 1
    placements = Placements(WORLD.name, [text.path], TextColumn.of(names.tolist()), positions, line=lines)
    table, texts = RowTable.of(placements, id=ids.astype(int)), {text.path: text}
    return Camp(title="camp", paths=(*texts,), placements=placements, texts=texts, make_writer=Writer, table=table)


class Writer(RowWriter):
    def __init__(self, camp):
        self.table, (self.text,) = camp.rows, camp.texts.values()

    def line(self, row, number, position):
        return f"{number} {self.table.label[row]} {position[0]:g} {position[1]:g}"

    def set_pose(self, rows, position, rotation):
        for row, to in zip(rows, position.round(3), strict=True):
            yield self.text.replacing_line(row + 1, self.line(row, self.table.id[row], to) + self.text.newline)

    def insert(self, rows):
        for row, number in zip(rows, count(self.table.id.max() + 1)):
            yield self.text.inserting_after(row + 1, [self.line(row, number, self.table.placements.position[row])])

    def remove(self, rows):
        return [self.text.replacing_line(row + 1) for row in rows]


class Camping(Game):
    coordinates = Coordinates("camp", "Camping", (WORLD,), WORLD.name)
    locator = Locator((".camp",))

    def __init__(self, example_file):
        self.example_file = example_file

    def open(self, paths, source):
        return read_camp(source.text(paths[0]))

    def example(self, source):
        return self.open([self.example_file], source)

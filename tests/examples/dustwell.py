"""The buildings of the SWG example's town. Each has its front door towards +z."""

import numpy as np

from tests.examples import terrain
from tests.examples.buildings import DATA, SERVER, SHARED, Building, Door, Room, building_files, template_files
from tests.examples.meshing import arc, box, circle

GROUND_Y, UPSTAIRS_Y = 0.6, 5.1
PLOT = "terrain/tessara_plot.lay"


def _mirrored(spots):
    return [(-x, z) for x, z in reversed(spots)]


def _starport():
    porch = [(11, 58), (11, 66), (7, 72), (-7, 72), (-11, 66), (-11, 58)]
    wing = [(20, 28), (34, 28), *arc((34, 36), 8, -60, 0, 3), *arc((34, 50), 8, 0, 90, 4), (26, 58), (20, 52)]
    east_rim = [(12, -40), *arc((0, -16), 27, -48, 42, 7)]
    west_rim = _mirrored(east_rim)
    hall = [(-16, 24), (16, 24), (20, 28), (20, 52), (14, 58), (-14, 58), (-20, 52), (-20, 28)]
    freight = [(-16, 24), (-26, 16), (-26, 8), west_rim[0], (-12, -1), (0, -7), (7, 0), (7, 10), (2, 15), (2, 24)]
    pad = [*west_rim, *east_rim, (16, 8), (16, 24), (2, 24), (2, 15), (7, 10), (7, 0), (0, -7), (-12, -1)]
    ticket_counter = [*arc((0, 40), 12, -120, -60, 5), *arc((0, 40), 10, -60, -120, 5)]
    pillars = [circle((x, z), 0.9, 6) for x in (-14.5, 14.5) for z in (35.5, 51)]
    belt = [*arc((27, 49), 1.6, 0, 180, 4), *arc((27, 35), 1.6, 180, 360, 4)]
    east = [(16, 24), *wing, (14, 58)]
    return Building(
        rooms=[
            Room("entry", porch, GROUND_Y),
            Room("lounge", _mirrored(wing), GROUND_Y, [circle((-26, 33), 1.8, 8)]),
            Room("luggage", wing, GROUND_Y, [belt]),
            Room("hall", hall, GROUND_Y, [ticket_counter, *pillars]),
            Room("freight", freight, GROUND_Y),
            Room("pad", pad, GROUND_Y),
        ],
        doors=[
            Door((0, 1), (-4, 72), (4, 72)),
            Door((0, 2), (-42, 38), (-42, 46)),
            Door((0, 3), (42, 38), (42, 46)),
            Door((0, 6), (-10, -40), (10, -40)),
            Door((1, 4), (-5, 58), (5, 58)),
            Door((2, 4), (-20, 38), (-20, 46)),
            Door((3, 4), (20, 38), (20, 46)),
            Door((4, 5), (-14, 24), (-6, 24)),
            Door((4, 6), (6, 24), (14, 24)),
            Door((5, 6), (-10, -2), (-2, -6)),
        ],
        shell=[*west_rim, *east_rim, (16, 8), *east, *porch, *_mirrored(east), (-26, 16), (-26, 8)],
        wall_thickness=1.0,
    )


def _cantina():
    """A ramp along the east wall climbs from the taproom to a loft over the stage and the booths."""
    front = [(13, 11), (8, 15), (-8, 15), (-13, 11)]
    back = [(-13, -9), (-8, -14), (3, -14)]
    bar = [*arc((0, 6), 4, 180, 360, 7), *arc((0, 6), 2.6, 360, 180, 7)]

    def ramp_y(x, z):
        return float(np.interp(z, (-9, 6), (UPSTAIRS_Y, GROUND_Y)))

    ramp = [(13, -13), (17, -13), (17, -9), (17, 6), (17, 11), (13, 11), (13, 6), (13, -9)]
    return Building(
        rooms=[
            Room("taproom", [(-13, -1), (13, -1), *front], GROUND_Y, [bar]),
            Room("booths", [(-13, -1), *back, (3, -1)], GROUND_Y),
            Room("stage", [(3, -14), (13, -14), (13, -1), (3, -1)], GROUND_Y),
            Room("ramp", ramp, ramp_y),
            Room("loft", [(-4, -14), (13, -14), (13, -1), (-1, -1), (-4, -4)], UPSTAIRS_Y),
        ],
        doors=[
            Door((0, 1), (-2, 15), (2, 15)),
            Door((1, 2), (-10, -1), (-5, -1)),
            Door((1, 3), (5, -1), (11, -1)),
            Door((1, 4), (13, 7), (13, 10)),
            Door((4, 5), (13, -12.2), (13, -9.6)),
        ],
        shell=[*back, (13, -14), (13, -13), (17, -13), (17, 11), *front],
        wall_thickness=0.6,
    )


def _bank():
    outline = [*arc((0, -3), 7, 180, 360, 7), (11, -3), (11, 6), (7, 10), (-7, 10), (-11, 6), (-11, -3)]
    room = Room("lobby", outline, GROUND_Y, [[(-8, -1), (2, -1), (4, -3), (4, -1), (2.6, 0.4), (-8, 0.4)]])
    return Building([room], [Door((0, 1), (-2, 10), (2, 10))], outline, wall_thickness=0.8)


def _clinic():
    front = [(8, 0), *arc((0, 4), 8, 0, 70, 4), *arc((0, 4), 8, 110, 180, 4), (-8, 0)]
    ward = [(-12, 0), (-12, -9), (-9, -12), (9, -12), (12, -9), (12, 0)]
    rooms = [Room("reception", front, GROUND_Y, [box(3, 3, 4.2, 7)]), Room("ward", ward, GROUND_Y)]
    doors = [Door((0, 1), (-1.5, front[4][1]), (1.5, front[4][1])), Door((1, 2), (-2, 0), (2, 0))]
    return Building(rooms, doors, [*ward, *front], wall_thickness=0.6)


def _house():
    outline = [*arc((0, -2), 7, 165, 375, 8), (3, 4), (3, 8), (-3, 8), (-3, 4)]
    return Building([Room("home", outline, GROUND_Y)], [Door((0, 1), (-1, 8), (1, 8))], outline, wall_thickness=0.6)


BUILDINGS = {"starport": _starport(), "cantina": _cantina(), "bank": _bank(), "clinic": _clinic(), "house": _house()}


def dustwell_files(server=SERVER, shared=SHARED, data=DATA):
    """{path: bytes} of the layouts, floors and templates, under the three folders given. A house levels its plot."""
    files = template_files("object/building/tessara/shuttleport.iff", server, shared, portalLayoutFilename="")
    files[f"{data}/{PLOT}"] = terrain.lay(terrain.layer(terrain.circle(0, 0, 22, 0.45), terrain.height(0)))
    for name, building in BUILDINGS.items():
        keys = {"portalLayoutFilename": f"appearance/tessara_{name}.pob"}
        keys |= {"terrainModificationFileName": PLOT} if name == "house" else {}
        files |= template_files(f"object/building/tessara/{name}.iff", server, shared, **keys)
        files |= {f"{data}/{path}": content for path, content in building_files(f"tessara_{name}", building).items()}
    return files

"""The navmeshes of the Topaz example's two zones. y grows downwards, so hills are negative."""

import numpy as np
from scipy.interpolate import RBFInterpolator, make_interp_spline
from scipy.spatial import KDTree

from tests.examples.meshing import circle, is_inside, sides, triangulated
from tests.examples.navmesh import navmesh_bytes

# Where rows stand. They are written out, so that a fault planted in a row does not take the ground with it.
# fmt: off
_FEN_ROWS = [
    (42, -1.5, 18), (37.5, -1.5, 23.6), (-25, 0.2, 30), (10, -4, 135),
    (-120, -2, 75), (-138, -2, 58), (-98, -2.4, 52), (-112, -2, 36),
    (-60.6, -1.7, -45), (-81.3, -1.4, -34.7), (-68.3, -2.7, -64.4), (-56, -1.5, -26.8), (-95.5, 0.6, -49.5),
    (-45.8, -2.85, -60.4), (-78.1, -1.3, -15),
    (105.8, -2.6, 85), (82.1, -1.3, 96.9), (97, 0.3, 62.7), (111, -2.5, 105.9), (65.7, -2.1, 79.8), (122.7, -0.5, 67.4),
    (81.4, 0.8, -75), (56.3, -2.8, -62.4), (72.1, -2.8, -98.6), (87, -1.8, -52.9), (39, -0.8, -80.5),
    (99.3, -0.8, -93.7), (-20, 0.5, -110), (-62, 0.3, -122), (14, 0.4, -132),
]
_FEN_HILLS_AND_HOLLOWS = [
    (150, -16, 5), (118, -10, 0), (80, -4, 5), (145, -9, 115), (140, -9, -115), (70, -9, -145), (60, -9, 128),
    (-150, -13, -25), (-125, -9, -95), (-160, -3, 70), (-120, -8, 112), (-30, -3, -155), (-110, -5, 5),
    (-72, -7, 104), (-72, -6, 80), (-14, -7, 104), (-14, -6, 80), (5, 3, -30), (-15, 2.5, -70), (25, 2, -10),
]
_FEN_OUTLINE = [
    (2, 152), (-4, 128), (-22, 120), (-42, 134), (-66, 122), (-96, 112), (-126, 116), (-138, 92), (-162, 72),
    (-158, 40), (-132, 20), (-126, -2), (-152, -22), (-146, -56), (-122, -72), (-120, -104), (-92, -120), (-76, -146),
    (-44, -142), (-16, -158), (22, -154), (44, -128), (74, -142), (112, -126), (138, -106), (122, -70), (116, -40),
    (148, -22), (166, 6), (140, 30), (146, 66), (142, 108), (116, 130), (84, 122), (56, 130), (30, 122), (20, 152),
]
_FEN_POND = [(-28, -18), (-20, -44), (-22, -68), (0, -78), (16, -58), (36, -40), (34, -18), (14, -16), (-8, -8)]
_FEN_ROCKS = [
    ((22, 66), 13), ((40, 88), 6), ((96, 22), 9), ((72, -20), 7), ((-72, 20), 11), ((-104, -82), 6), ((-40, -92), 7),
    ((36, -108), 5), ((-118, -32), 7), ((-96, 88), 5), ((128, -6), 5),
]
_HOLLOW_ROWS = [
    (0, 4, 62), (12, 8, -6), (-10, 6, 42), (-4, 7, 20), (-12, 8, -4),
    (24, 9, -22), (58, 9, -18), (62, 9, -52), (26, 9, -56), (32, 10, -28), (52, 10, -26), (55, 10, -46), (34, 10, -49),
    (-70, 5, 20), (-30, 5, 28), (-22, 6, -18), (-48, 6, -36), (-76, 5, -14),
]
_HOLLOW_OUTLINE = [
    (6, 74), (-8, 72), (-12, 56), (-20, 42), (-34, 37), (-56, 34), (-78, 27), (-82, 4), (-85, -18), (-68, -34),
    (-48, -45), (-28, -32), (-10, -20), (8, -22), (16, -40), (18, -62), (42, -66), (68, -61), (72, -36), (66, -11),
    (42, -9), (24, 2), (10, 14), (4, 32), (4, 48), (10, 60),
]
# fmt: on
_HOLLOW_PILLARS = [((-49, 12), 4.5), ((-19, 14), 5), ((-52, -16), 4)]
_GULLY_X, _GULLY_MOUTH_Z, _BRIDGE_Z = -43, 45, (92, 100)


def _rough_ring(spots, step, random):
    """A closed curve through the spots, with a corner about every `step`, each a little astray."""
    closed = np.array([*spots, spots[0]], float)
    along = np.append(0, np.hypot(*np.diff(closed, axis=0).T).cumsum())
    places = np.linspace(0, along[-1], max(6, round(along[-1] / step)), endpoint=False)
    curve = make_interp_spline(along, closed, bc_type="periodic")(places)
    return list(map(tuple, (curve + random.uniform(-0.2, 0.2, curve.shape) * step).round(1)))


def _rock(centre, radius, random):
    return _rough_ring(circle(centre, radius, 5) + random.uniform(-0.25, 0.25, (5, 2)) * radius, 6, random)


def _ground(rings, fixed_spots, step, height, random):
    """Triangles about `step` wide that have a corner at each of `fixed_spots`."""
    low, high = np.min(rings[0], axis=0), np.max(rings[0], axis=0)
    spots = np.stack(np.meshgrid(*map(np.arange, low, high, (step, step))), axis=-1)
    spots[::2, :, 0] += step / 2
    spots = (spots + random.uniform(-0.2, 0.2, spots.shape) * step).reshape(-1, 2).round(1)
    is_clear = KDTree(np.concatenate([*rings, fixed_spots])).query(spots)[0] > 0.6 * step
    spots, triangles = triangulated(rings, [*fixed_spots, *spots[is_clear & is_inside(spots, rings)]])
    return np.insert(spots, 1, height(spots).round(2), axis=1)[triangles].tolist()


def _through(points):
    return RBFInterpolator(np.array(points)[:, ::2], np.array(points)[:, 1])


def _fen():
    """A marsh between hills, with a pond in its middle and a gully in the north that a bridge crosses."""
    random, land = np.random.RandomState(290), _through(_FEN_ROWS + _FEN_HILLS_AND_HOLLOWS)

    def height(spots):
        x, z = np.transpose(spots)
        return land(spots) + 11 * np.exp(-(((x - _GULLY_X) / 13) ** 2)) * np.clip((z - _GULLY_MOUTH_Z) / 35, 0, 1)

    rings = [_rough_ring(_FEN_OUTLINE, 8, random), _rough_ring(_FEN_POND, 8, random)]
    rings += [_rock(*rock, random) for rock in _FEN_ROCKS]
    xs = _GULLY_X + np.linspace(-24, 24, 5)
    abutments = [(x, z) for x in xs[[0, -1]] for z in _BRIDGE_Z]
    ground = _ground(rings, [*((x, z) for x, _, z in _FEN_ROWS), *abutments], 12, height, random)
    end_ys, arch = height(abutments).round(2).reshape(2, 2), np.array([0, 1.2, 1.6, 1.2, 0])
    deck = [
        [(x, y, z) for y, z in zip(ys, _BRIDGE_Z, strict=True)]
        for x, ys in zip(xs, np.linspace(*end_ys, 5) - arch[:, None], strict=True)
    ]
    return ground + [[*west, *east[::-1]] for west, east in sides(deck)[:-1]]


def _hollow():
    """A cave: a passage that leads down to a gallery in the west and a pool in the south-east."""
    random = np.random.RandomState(291)
    rings = [_rough_ring(_HOLLOW_OUTLINE, 6, random), *(_rock(*pillar, random) for pillar in _HOLLOW_PILLARS)]
    return _ground(rings, [(x, z) for x, _, z in _HOLLOW_ROWS], 9, _through(_HOLLOW_ROWS), random)


def sedgewater_files():
    """{path in a checkout: bytes}."""
    zones = {"Sedgewater_Fen": _fen(), "Glimmer_Hollow": _hollow()}
    return {f"navmeshes/{name}.nav": navmesh_bytes(polygons) for name, polygons in zones.items()}

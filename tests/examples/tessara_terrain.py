"""The example planet Tessara: a green coast in the west, snowy ranges in the north, and mesas and dunes in the south.

A ring road joins its towns through rolling valleys. Dustwell is level, and High Cairn is built on a hillside.
"""

import numpy as np
from scipy.interpolate import CubicSpline

from tests.examples.terrain import (
    ADD,
    BILLOWS,
    LINEAR,
    MULTIPLY,
    RIDGES,
    SUBTRACT,
    Fractal,
    Material,
    circle,
    height,
    layer,
    noise,
    paint,
    polygon,
    strip,
    terraces,
    trn,
    where_fractal,
    where_height,
    where_slope,
)

DUSTWELL_Y = 12
SAND, ROCK, PAVING, GRASS, MUD, CLAY, SCRUB, BEACH, SNOW = map(
    Material, ["sand", "rock", "stone", "grass", "mud", "harddirt", "softdirt", "surf", "snow"]
)

SALTMARCH, HIGH_CAIRN, LAST_LIGHT, KESSA_FORD = (-5200, 2900), (1300, 5150), (5600, 1100), (-1150, -3300)
DUSTWELL_GATE = (3790, -4463)
PASTURES = [(-6300, -5750, 700), (-2900, 6430, 400), (-280, 930, 560), (6550, -2570, 480), (6230, 6230, 570)]

# fmt: off
ROADS = [
    [DUSTWELL_GATE, (3620, -4430), (3439, -4373), (2966, -4100), (2487, -3856), (1967, -3780), (1405, -3873),
     (836, -3997), (301, -3984), (-190, -3785), (-820, -3419), KESSA_FORD],
    [KESSA_FORD, (-1323, -3002), (-1600, -2360), (-1933, -1549), (-2424, -841), (-3103, -256), (-3803, 316),
     (-4335, 996), (-4687, 1795), (-5026, 2602), SALTMARCH],
    [SALTMARCH, (-4868, 2993), (-4174, 3091), (-3478, 3182), (-2826, 3402), (-2091, 3908), (-1377, 4472),
     (-756, 4780), (-77, 4922), (968, 5057), HIGH_CAIRN],
    [HIGH_CAIRN, (1534, 4891), (1923, 4291), (2344, 3724), (2925, 3328), (3630, 3062), (4288, 2748), (4781, 2258),
     (5366, 1359), LAST_LIGHT],
    [LAST_LIGHT, (5465, 780), (5088, 175), (4755, -444), (4645, -1137), (4704, -1885), (4701, -2612), (4468, -3264),
     (4082, -3866), (3904, -4172), DUSTWELL_GATE],
]
RIVER = [
    (1250, 2050), (850, 1450), (900, 750), (560, 200), (760, -450), (250, -900), (420, -1550), (-250, -1750),
    (-200, -2450), (-680, -2900), (-640, -3550), (-1050, -4150), (-900, -4850), (-1650, -5300), (-1700, -6100),
    (-2400, -6700), (-2600, -7700),
]
COAST = [(-6800, 8800), (-7800, 5500), (-6900, 2500), (-7800, -300), (-7000, -2300), (-8900, -3800)]
# fmt: on


def tessara_trn():
    """The bytes of terrain/tessara.trn."""
    # Mountains multiply, and mesas terrace, all that is under them, so they come before the plain.
    shapes = _mountains(), _mesas(), _at_least(0), _plain(), _dunes(), _seas(), _valleys(), _river()
    return trn(
        *shapes, _cover(), _roads(), *map(_town, (SALTMARCH, HIGH_CAIRN, LAST_LIGHT, KESSA_FORD)), _dustwell(), sea=0
    )


def _ragged(fractal, metres):
    """Noise that lowers as much as it raises, which frays the outline of a mound or a basin."""
    return noise(fractal, 2 * metres), height(metres, SUBTRACT)


def _at_least(metres):
    return layer(where_height(-5000, metres), height(metres))


def _mountains():
    north = [(-1300, 6900), (1500, 7200), (3500, 5500), (5200, 4300), (7700, 3500)]
    return layer(
        layer(strip(north, 2500, 1), height(740, ADD)),
        layer(
            strip([(-4700, 4700), (-3300, 5000)], 1500, 1),
            strip([(-1900, 2200), (400, 3300)], 1500, 1),
            height(430, ADD),
        ),
        layer(
            strip([(2500, 2000), (3300, 900)], 1400, 1),
            strip([(-4900, -4500), (-3400, -5400)], 1400, 1),
            height(360, ADD),
        ),
        layer(
            where_height(0, 5000),
            noise(Fractal(13, 1500, 1), 2, MULTIPLY),
            noise(Fractal(11, 1250, 6, RIDGES, amplitude=0.45, bias=0.05), 1.7, MULTIPLY),
        ),
        name="mountains",
    )


def _mesas():
    tableland = [(-500, -900), (700, -1500), (2900, -1700)]
    buttes = [(600, -5600), (2000, -5200), (2800, -4950)]
    return layer(
        strip(tableland, 2500, 0.25),
        strip(buttes, 1500, 0.4),
        layer(strip(tableland, 2300, 0.9), height(185, ADD)),
        layer(strip(buttes, 1100, 0.9), height(85, ADD)),
        layer(*_ragged(Fractal(21, 800, 5, amplitude=0.42), 200), _at_least(0)),
        layer(strip(_curve(RIVER[3:11], 1), 520, 1, LINEAR), height(0)),
        layer(terraces(60, 0.74)),
        name="mesas",
    )


def _plain():
    return layer(height(5, ADD), noise(Fractal(31, 900, 6, BILLOWS, amplitude=0.47), 62), name="plain")


def _dunes():
    sea_of_sand = [(4300, -7600), (5700, -5900), (7300, -4900), (7900, -1500), (7600, 300)]
    return layer(
        strip(sea_of_sand, 2500, 0.45),
        noise(Fractal(41, (330, 800), 2, RIDGES, frequency=2.7, amplitude=0.25, bias=0.13), 34),
        noise(Fractal(42, (46, 120), 1, RIDGES, bias=0.2), 1.6),
        name="dunes",
    )


def _seas():
    south = [(-5000, -9300), (-2600, -8500), (-500, -9400)]
    return layer(
        layer(strip(COAST, 2900, 0.3), strip(south, 2700, 0.3), *_ragged(Fractal(51, 1200, 4, amplitude=0.55), 75)),
        layer(strip(COAST, 2700, 1), strip(south, 2500, 1), height(62, SUBTRACT)),
        layer(
            strip([(1300, 2300), (1000, 1700)], 600, 1),
            strip([(-4300, -1700), (-3300, -2500), (-3100, -3300)], 800, 1),
            height(33, SUBTRACT),
            name="lakes",
        ),
        layer(
            strip([(4080, -4900), (4130, -4700), (4290, -4560)], 230, 1),
            height(-4),
            *_ragged(Fractal(52, 130, 3), 16),
            name="the well",
        ),
    )


def _valleys():
    return layer(
        *(strip(_curve(way, 1), 260, 1) for way in ROADS),
        *(circle(x, z, 2.2 * radius, 0.56) for x, z, radius in PASTURES),
        *(circle(*town, 520, 0.5) for town in (SALTMARCH, HIGH_CAIRN, LAST_LIGHT, KESSA_FORD)),
        height(6),
        noise(Fractal(71, 1500, 4, amplitude=0.4, bias=0.25), 75),
        layer(circle(1300, 5480, 620, 1), height(110, ADD), name="the cairn"),
        layer(circle(*DUSTWELL_GATE, 1300, 0.7), height(9), noise(Fractal(72, 240, 4), 9)),
        name="valleys",
    )


def _river():
    return layer(strip(_curve(RIVER, 4), 115, 0.95), where_height(-5, 5000), height(-5), name="river")


def _cover():
    patches = Fractal(61, 700, 5, amplitude=0.62, gain=0.68)
    west = strip([(-6300, 7500), (-4900, 2500), (-4300, -2500), (-3600, -6000)], 4300, 1, LINEAR)
    north = strip([(-2500, 4600), (1500, 4000), (7000, 6500)], 4300, 1, LINEAR)
    watered = strip(_curve(RIVER, 1), 620, 1, LINEAR), circle(4160, -4710, 520, 1, LINEAR)

    def where_thick(material, threshold):
        """The boundaries' fading is multiplied by a fractal, which frays their edge."""
        return layer(where_fractal(patches, 0.2, 1.4, 1, LINEAR), paint(material, threshold))

    return layer(
        paint(SAND),
        layer(strip([(-1300, -1200), (2700, -1900), (1300, -5300)], 3400, 1, LINEAR), where_thick(CLAY, 0.25)),
        layer(west, north, where_thick(SCRUB, 0.17), where_thick(GRASS, 0.36)),
        layer(*watered, where_height(-100, 30), where_thick(SCRUB, 0.15), where_thick(GRASS, 0.25)),
        layer(where_height(130, 5000), paint(CLAY)),
        layer(where_height(30, 5000), where_slope(26), paint(ROCK)),
        layer(where_height(260, 5000), paint(ROCK)),
        layer(where_height(540, 5000), paint(SNOW)),
        layer(where_height(-1000, 1.5), paint(BEACH)),
        layer(where_height(-1000, -0.5), paint(MUD)),
        name="cover",
    )


def _roads():
    lines = [_curve(way, 3) for way in ROADS]
    causeways = layer(*(strip(line, 36, 0.6) for line in lines), where_height(-5000, 4), height(4))
    return layer(causeways, layer(*(strip(line, 9) for line in lines), paint(PAVING)), name="roads")


def _town(centre):
    return layer(
        layer(circle(*centre, 265), paint(SCRUB)),
        layer(circle(*centre, 60), strip(_oval(*centre, 120, 120), 6), paint(PAVING)),
        name="town",
    )


def _dustwell():
    def placed(points):
        """From the frame of the starport, whose z runs up the main street."""
        sin, cos = np.sin(np.radians(35)), np.cos(np.radians(35))
        return [(3540 + x * cos + z * sin, -4820 - x * sin + z * cos) for x, z in points]

    lanes = [[(-70, 130), (62, 125)], [(-54, 185), (66, 190)], [(-50, 257), (0, 257)], [(0, 278), (49, 278)]]
    return layer(
        layer(strip(placed([(0, 50), (0, 220)]), 280, 0.42), height(DUSTWELL_Y)),
        layer(polygon(placed(_oval(0, 135, 150, 235))), paint(SCRUB)),
        layer(
            *(circle(*spot, 17) for spot in placed([(-105, 205), (105, 160), (100, 230), (-108, 80)])),
            paint(GRASS),
        ),
        layer(
            polygon(placed(_oval(0, 10, 82, 86))),
            strip(placed([(0, 60), (0, 380)]), 18),
            strip([*placed([(0, 380)]), DUSTWELL_GATE], 9),
            *(strip(placed(lane), 5) for lane in lanes),
            paint(PAVING),
        ),
        name="Dustwell",
    )


def _curve(points, pieces):
    """A smooth line through some points, with each gap between them cut into pieces."""
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    stops = np.interp(np.arange(pieces * (len(points) - 1) + 1) / pieces, range(len(points)), along)
    return CubicSpline(along, points, bc_type="natural")(stops).round(1).tolist()


def _oval(x, z, radius_x, radius_z):
    turn = np.linspace(0, 2 * np.pi, 33)
    return np.c_[x + radius_x * np.cos(turn), z + radius_z * np.sin(turn)].round(1).tolist()

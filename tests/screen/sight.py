"""Finds things on a screen by colour and shape, wherever the layout puts them. Pixels are (x, y)."""

import numpy as np

# The light theme's.
PROBE, MOVING, TEAL, ORANGE = (192, 38, 158), (37, 99, 235), (14, 143, 158), (194, 116, 10)

_AROUND = np.array([(np.cos(angle), np.sin(angle)) for angle in np.radians(range(0, 360, 15))])


def coloured(screen, colour, tolerance=40):
    red, green, blue = (np.abs(screen[..., channel] - colour[channel]) <= tolerance for channel in range(3))
    return red & green & blue


def probe_ring(screen):
    return _ring(coloured(screen, PROBE, 70))


def moving_ring(screen):
    """The probe's ring while it edits a row."""
    return _ring(coloured(screen, MOVING, 70))


def spot(screen, colour, nearest_to, width=3):
    """The middle of the nearest patch of a colour that is at least this wide, as no line or letter is."""
    mask = coloured(screen, colour, 20)
    pixels = _pixels(mask)
    pixels = pixels[_share(mask, pixels, np.argwhere(np.ones((width, width))) - width // 2) == 1]
    if not len(pixels):
        return None
    nearest = pixels[np.linalg.norm(pixels - nearest_to, axis=1).argmin()]
    return pixels[np.linalg.norm(pixels - nearest, axis=1) < 20].mean(axis=0)


def near(pixel, within=2.5):
    return lambda found: np.linalg.norm(found - pixel) <= within


def away_from(pixel, beyond=2.5):
    return lambda found: np.linalg.norm(found - pixel) > beyond


def _ring(mask):
    """The middle of the small circle that fits the mask best, and stands clear of its surroundings."""
    # A thin, smoothed line has its full colour on only some of its pixels.
    thick = mask | np.roll(mask, 1, axis=0) | np.roll(mask, 1, axis=1)
    pixels, fits = _pixels(thick), []
    for radius in range(7, 13):
        rim, outside = (np.round(reach * _AROUND).astype(int) for reach in (radius, radius + 4))
        centres = pixels - rim[0]
        centres = centres[_share(thick, centres, rim) > 0.9]
        centres = centres[_share(thick, centres, outside) < 0.5]
        fits += zip(_share(mask, centres, rim), centres, strict=True)
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


def _pixels(mask):
    return np.argwhere(mask)[:, ::-1]


def _share(mask, pixels, offsets):
    """For each pixel, how much of a pattern around it is in the mask."""
    places = np.clip(pixels[:, None] + offsets, 0, np.array(mask.shape[::-1]) - 1)
    return mask[places[..., 1], places[..., 0]].mean(axis=1)

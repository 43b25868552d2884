"""Outlines turned into triangles, for the writers of floors and navmeshes. A spot is (x, z)."""

from collections import defaultdict

import numpy as np
from scipy.spatial import Delaunay

# Four corners of a rectangle can be cut either way. Shearing them settles which, whatever the library's version.
_SHEAR = np.array([[1, 0], [0.0013, 1]])


def sides(ring):
    return list(zip(ring, [*ring[1:], ring[0]], strict=True))


def arc(centre, radius, from_deg, to_deg, count):
    """Spots along a circle, at angles from +x towards +z."""
    angles = np.radians(np.linspace(from_deg, to_deg, count))
    return [(centre[0] + radius * np.cos(angle), centre[1] + radius * np.sin(angle)) for angle in angles]


def circle(centre, radius, count):
    return arc(centre, radius, 0, 360, count + 1)[:-1]


def box(low_x, low_z, high_x, high_z):
    return [(low_x, low_z), (high_x, low_z), (high_x, high_z), (low_x, high_z)]


def is_inside(spots, rings):
    """Inside the first ring and outside the others, by counting crossings."""
    (ax, az), (bx, bz) = np.concatenate([sides(ring) for ring in rings]).transpose(1, 2, 0)
    x, z = np.asarray(spots).T[..., None]
    crosses = ((az > z) != (bz > z)) & (((x - ax) * (bz - az) < (bx - ax) * (z - az)) == (bz > az))
    return crosses.sum(axis=1) % 2 == 1


def triangulated(rings, inner_spots=()):
    """Spots and index triples that fill an outline and leave its holes. Sides are halved until each is an edge."""
    rings = [[tuple(map(float, spot)) for spot in ring] for ring in rings]
    for _ in range(10):
        spots = [*(spot for ring in rings for spot in ring), *map(tuple, inner_spots)]
        frame = np.mean(spots, axis=0) + np.multiply(box(-3, -3, 3, 3), np.ptp(spots, axis=0).max())
        triangles = Delaunay(np.vstack([spots, frame]) @ _SHEAR).simplices
        triangles = triangles[(triangles < len(spots)).all(axis=1)]
        edges = {frozenset((spots[a], spots[b])) for triangle in triangles.tolist() for a, b in sides(triangle)}
        halved = [[spot for a, b in sides(ring) for spot in _halved_unless_in(edges, a, b)] for ring in rings]
        if halved == rings:
            kept = triangles[is_inside(np.array(spots)[triangles].mean(axis=1), rings)].tolist()
            return np.array(spots), sorted(min(t[k:] + t[:k] for k in range(3)) for t in kept)
        rings = halved
    raise ValueError("the outline crosses itself or one of its holes")


def _halved_unless_in(edges, a, b):
    return [a] if frozenset((a, b)) in edges else [a, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)]


def neighbours(faces):
    """For each edge of each face, another face that has both its corners, or -1."""
    sharing = defaultdict(list)
    for index, face in enumerate(faces):
        for side in sides(face):
            sharing[frozenset(side)].append(index)
    return [
        [next((other for other in sharing[frozenset(side)] if other != index), -1) for side in sides(face)]
        for index, face in enumerate(faces)
    ]

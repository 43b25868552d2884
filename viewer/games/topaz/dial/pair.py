"""Entities A and B: reading them from a snapshot, and the moves that the dial makes of them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from viewer.games.topaz.angles import TURN, Entity, Rules, world_angle
from viewer.games.topaz.document import Spawns
from viewer.games.topaz.frames import COMPASS_FROM_WORLD, ROTATION, WORLD
from viewer.games.topaz.settings import Pin, TopazSettings, TopazSnapshot
from viewer.geometry.pose import Pose


def entity_at(pose: Pose) -> Entity:
    """The entity at a pose. One that faces straight up or down counts as facing north."""
    return _entity(WORLD.link.points(pose.position), int(ROTATION.from_bearing(pose.bearing_deg or 0.0)))


@lru_cache(8)
def pose_of(entity: Entity) -> Pose:
    return Pose(COMPASS_FROM_WORLD.points(entity.position)).facing(float(ROTATION.to_bearing(entity.rotation)))


@lru_cache(1)
def entities(snapshot: TopazSnapshot) -> tuple[Entity, Entity]:
    a = entity_at(snapshot.probe)
    return a, _b_beside(a, snapshot.settings)


def with_pair(settings: TopazSettings, a: Entity, b: Entity) -> TopazSettings:
    """The settings that put B here while the probe is at A. A pin lasts as long as its entity stays on it."""
    return replace(
        settings,
        b_offset=(b.x - a.x, b.y - a.y, b.z - a.z),
        b_rotation=b.rotation,
        pin_a=pin_under(settings, a),
        pin_b=pin_under(settings, b),
    )


def pin_under(settings: TopazSettings, entity: Entity) -> Pin | None:
    pins = (pin for pin in (settings.pin_a, settings.pin_b) if pin and pin.entity.position == entity.position)
    return min(pins, key=lambda pin: pin.entity != entity, default=None)


def pin_of(spawns: Spawns, row: int) -> Pin:
    return Pin(spawns.rows.label[row], int(spawns.zone[row]), _entity(spawns.written[row], int(spawns.rotation[row])))


def with_pin(settings: TopazSettings, which: str, pin: Pin) -> TopazSettings:
    """Pins "A" or "B". Once both are taken, or the other is in another zone, this starts a new pair."""
    own, other = (settings.pin_a, settings.pin_b) if which == "A" else (settings.pin_b, settings.pin_a)
    if other and (own or other == pin or other.zone != pin.zone):
        other = None
    return replace(settings, pin_a=pin, pin_b=other) if which == "A" else replace(settings, pin_a=other, pin_b=pin)


def pinned_pair(snapshot: TopazSnapshot) -> tuple[Entity, Entity]:
    """A and B, taken from the pins where there are any."""
    settings = snapshot.settings
    a = settings.pin_a.entity if settings.pin_a else entity_at(snapshot.probe)
    return a, settings.pin_b.entity if settings.pin_b else _b_beside(a, settings)


def turned_to_see(a: Entity, b: Entity, facing_angle: int = 0) -> Entity:
    """A, turned so that B lies at this facing angle."""
    return replace(a, rotation=(world_angle(Rules.WIKI, a, b) - facing_angle) % TURN)


def _b_beside(a: Entity, settings: TopazSettings) -> Entity:
    return _entity(np.add(a.position, settings.b_offset), settings.b_rotation)


def _entity(position: ArrayLike, rotation: int) -> Entity:
    # Sums leave dust and negative zeros, and the older servers swap north and south on a negative zero.
    x, y, z = (round(value, 9) + 0.0 for value in np.asarray(position, np.float64).tolist())
    return Entity(x, y, z, rotation)

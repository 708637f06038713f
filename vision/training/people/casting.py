"""Who and what is in a scene, and where each stands."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.scenes.dice import Dice
from vision.training.people.art import Art, Cutout
from vision.training.people.puppets import puppet


@dataclass(frozen=True)
class Role:
    cutout: Cutout
    centre: Array
    size: Array  # width and height


def cast(art: Art, dice: Dice) -> list[Role]:
    """From front to back, in units of about one figure's height."""
    people = dice.choices(range(10), [26, 30, 14, 9, 6, 5, 4, 3, 2, 1])[0]
    things = dice.choices(range(7), [14, 4, 2, 1, 0, 0, 0] if people else [0, 12, 3, 2, 1, 1, 1])[0]
    if people > 1 and art.groups and dice.chance(0.5 / people):
        cutouts = art.groups.pick(dice) + _persons(art, dice.choice([0, 0, 0, 1, 2]), dice)
    else:
        cutouts = _persons(art, people, dice)
    cutouts += _things(art, things, dice)
    dice.shuffle(cutouts)
    roles = _in_rows(cutouts, dice)
    for prop in _things(art, dice.choices(range(4), [14, 3, 2, 1])[0], dice):
        beside, in_front = dice.choice(roles), dice.chance(0.5)
        size = _sized(prop, dice.scale(0.2, 0.7) if in_front else dice.scale(0.4, 1.6))
        centre = beside.centre + beside.size * (dice.uniform(-0.6, 0.6), dice.uniform(-0.3, 0.5))
        roles.insert(0 if in_front else len(roles), Role(prop, centre, size))
    return roles


def _persons(art: Art, count: int, dice: Dice) -> list[Cutout]:
    if count > 1 and dice.chance(0.5):
        return [person for _ in range(count) for person in _persons(art, 1, dice)]
    if dice.chance(0.13):
        seed, alike = dice.random(), dice.chance(0.3)
        return [puppet(Dice(seed) if alike else dice) for _ in range(count)]
    if art.heads[1] and dice.chance(0.15):
        return [puppet(dice, head) for head in art.heads[1].pick(dice, count)]
    return art.persons.pick(dice, count)


def _things(art: Art, count: int, dice: Dice) -> list[Cutout]:
    if art.heads[0] and dice.chance(0.07):
        return [puppet(dice, head) for head in art.heads[0].pick(dice, count)]
    return art.things.pick(dice, count)


def _in_rows(cutouts: list[Cutout], dice: Dice) -> list[Role]:
    slimness = np.mean([cutout.pixels.shape[1] / cutout.pixels.shape[0] for cutout in cutouts])
    rows = round((len(cutouts) * slimness) ** 0.5 * dice.uniform(0.45, 1.15))
    rows = min(max(1, rows), len(cutouts))
    spacing, rise = dice.uniform(0.55, 1.25), dice.uniform(0.4, 1.15)
    variety, stagger = dice.choice([0.03, 0.12, 0.3]), dice.choice([0, 0.05, 0.2])
    roles = []
    for row in range(rows):
        members = cutouts[row::rows]
        sizes = np.array([_sized(c, np.exp(-abs(dice.gauss(0, 1.4 * variety)))) for c in members])
        widths = sizes[:, 0] * spacing
        xs = np.cumsum(widths) - widths / 2 - widths.sum() / 2 + dice.gauss(0, 0.15)
        ys = -row * rise - sizes[:, 1] / 2 + stagger * dice.noise(len(members))
        standing = list(map(Role, members, np.column_stack([xs, ys]), sizes))
        roles += dice.sample(standing, len(standing))
    return roles


def _sized(cutout: Cutout, longest: float) -> Array:
    size = np.array(cutout.pixels.shape[1::-1], float)
    fitted: Array = size * longest / size.max()
    return fitted

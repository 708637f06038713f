"""The starter deck, for the five games that are played with it."""

from vision.render.starter.deck import CARDS

SIZE = len(CARDS)


def choices(players, **more):
    return {"players": players, "deck": "Starter", "cards": SIZE, **more}


def shuffled(rng):
    return [(upper + 1, lower + 1) for upper, lower in rng.sample(CARDS, SIZE)]

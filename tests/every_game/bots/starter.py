"""The starter deck, for the five games that are played with it."""

from vision.scenes.starter.deck import CARDS

SIZE = len(CARDS)


def choices(players, **more):
    return {"players": players, "deck": "Starter", "cards": SIZE, **more}


def shuffled(dice):
    return [(upper + 1, lower + 1) for upper, lower in dice.sample(CARDS, SIZE)]

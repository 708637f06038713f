"""Whether a deal fits the table and the deck."""

from collections.abc import Sequence

from referee.core.game import Impossible

PLAYERS = range(2, 6)


def check_deal(players: Sequence[str], needed: int, cards: int) -> None:
    if len(players) not in PLAYERS:
        raise Impossible(f"Name between {PLAYERS[0]} and {PLAYERS[-1]} players.")
    if needed > cards:
        raise Impossible(f"That deal needs {needed} cards, and the deck has {cards}.")


def check_counts(players: Sequence[str], counts: Sequence[int], cards: int) -> None:
    if len(counts) != len(players) or min(counts) < 0:
        raise Impossible("Give each player a count of cards, from 0 up.")
    if sum(counts) > cards:
        raise Impossible("That comes to more cards than the deck has.")

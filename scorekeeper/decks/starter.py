"""`python -m scorekeeper.decks.starter FILE`: the starter deck, taught from its own drawings."""

from pathlib import Path

import click
import numpy as np

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.deck_file import packed
from scorekeeper.decks.store import STARTER
from scorekeeper.storage.files import write_whole
from vision.cards.taught.naming import Snapshot
from vision.render.starter.deck import CARDS, PICTURES
from vision.render.starter.render import card_face

_PIXELS_PER_MM = 4


def starter_deck() -> Deck:
    """Build the starter deck. A picture's id is its index in `PICTURES`, plus one."""
    deck = Deck(STARTER)
    for place, drawing in enumerate(PICTURES):
        ends = np.array_split(card_face(place, place, _PIXELS_PER_MM), 2)
        deck = deck.with_picture(map(Snapshot.of, ends), drawing.name)
        deck = deck.with_people(place + 1, drawing.people, confirmed=True)
    for upper, lower in CARDS:
        deck = deck.with_card(upper + 1, lower + 1)
    return deck


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def main(path: Path) -> None:
    write_whole(path, packed(starter_deck()))


if __name__ == "__main__":
    main()

"""Tables drawn from a deck's snapshots, on which the gate tests the naming of every card."""

from collections.abc import Iterator, Mapping

import msgspec
import numpy as np

from scorekeeper.decks.deck import Deck
from vision.arrays import Picture
from vision.cards.inputs import Lie
from vision.labels import CardLabel, CardLabels
from vision.render.cards.designs import as_card
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.faces.deals import ALL_NAMES
from vision.render.faces.odd import OddPack
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

_DEALS = 20
_SPANS = (50, 60, 60, 70, 90, 100, 110, 120)  # centimetres in view. Naming fails first far off.
_PLACES = [(x, y) for x in (-15, -5, 5, 15) for y in (-10, 0, 10)]
_SHOWS = 0.9  # of an index


def spreads(deck: Deck) -> Iterator[tuple[Picture, CardLabels]]:
    """Yield tables of cards made of each picture's last snapshot."""
    rng, each = Rng("trial"), deck.pictures_per_card
    for span in _SPANS if len(deck.pictures) >= each else ():
        cards = [rng.sample(deck.pictures, each) for _ in _PLACES]
        laid = [
            Laid(as_card([p.snapshots[-1].picture for p in card]), x, y, rng.gauss(0, 8))
            for card, (x, y) in zip(cards, _PLACES, strict=True)
        ]
        setting = CardSetting(rng.getrandbits(40), span, (960, 720), Pose(rng.uniform(0, 40)), 0.7)
        scene = CardTable(setting).photograph(laid)
        labels = (
            _naming(CardLabel.at(corners, scene.picture), *(picture.id for picture in card))
            for corners, card in zip(scene.corners, cards, strict=True)
        )
        yield scene.picture, CardLabels(tuple(labels))


def deals(deck: Deck, names: Mapping[int, str]) -> Iterator[tuple[Picture, CardLabels]]:
    """Yield fans, rows and piles of an odd pack. A card that shows no corner need not be read."""
    ids = {name: id for id, name in names.items()}
    pack = OddPack({name: [deck.picture(id).snapshots[-1].picture] for name, id in ids.items()})
    for number in range(_DEALS):
        deal = pack.deal(Rng(f"trial {number}"))
        shows = np.isin(range(len(deal.names)), deal.cards[deal.shown > _SHOWS])
        labels = (
            _naming(
                CardLabel.at(corners, deal.picture, Lie.FACE_UP if shown else Lie.OVERLAPPED),
                ids[ALL_NAMES[name]],
            )
            for corners, name, shown in zip(deal.corners, deal.names, shows, strict=True)
            if name >= 0
        )
        yield deal.picture, CardLabels(tuple(labels))


def _naming(card: CardLabel, *pictures: int) -> CardLabel:
    return msgspec.structs.replace(card, pictures=pictures)

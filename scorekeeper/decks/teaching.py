"""Learning a deck's pictures from photos. Nothing is trained, and nothing is saved here."""

from dataclasses import dataclass, replace

import numpy as np

from scorekeeper.decks.deck import MOST_SNAPSHOTS, Deck, tidy_name
from scorekeeper.decks.sheets import PackOrder, Sheet
from scorekeeper.errors import Refused
from scorekeeper.wording import listed
from vision.arrays import Picture, Points
from vision.cards import inputs
from vision.cards.taught.finding import Outline
from vision.cards.taught.impostors import what_else
from vision.cards.taught.likeness import sharpness
from vision.cards.taught.mirroring import mirror_votes, seen_by
from vision.cards.taught.models import CardModels, load_card_models
from vision.cards.taught.naming import Gallery, Naming, Snapshot
from vision.cards.taught.rows import cards_in_rows
from vision.cards.taught.search import closer_look
from vision.cards.taught.spread import largest_card, spread_cards
from vision.people import quarter_turns, upright_odds

_LARGEST, _SMALLEST = 320, 96  # a snapshot's longer side
_HALF_SHAPE = np.array([56, 43.5])  # of a Loonacy card, whatever the camera's angle
_SHARP = 1.33  # Crisp rendered cards score over 2, soft ones 1.4, and badly blurred ones 1.2.
_SAME_PICTURE = 0.74  # More than play asks, because a wrong grouping is kept.
_THE_SAME = 0.9  # more than one rank scores against itself in another suit
_MIRROR_WITNESSES = 2  # pictures that fit only in a mirror; one may be a known one's twin
_MISPLACED = 0.24  # of a picture's width
_NOTHING_NEW = 0.96  # a sight that scores so well is not worth keeping


class PoorPhoto(Refused):
    """It taught nothing, and the deck is as it was."""


@dataclass(frozen=True)
class Taught:
    deck: Deck
    cards: tuple[Outline, ...]  # those learnt from
    new: tuple[int, ...]  # the ids of the pictures added


def teach_spread(
    deck: Deck, photo: Picture, label: str, models: CardModels | None = None
) -> Taught:
    """Learns from every uncovered face-up card. `label` names the photo, if it is refused."""
    models = models or load_card_models()
    cards = spread_cards(photo, deck.pictures_per_card, models)
    _check_is_of_cards(photo, cards, deck.pictures_per_card, label)
    cards, first_new = _sharp(photo, cards, deck.pictures_per_card, label), deck.next_id
    gallery = deck.gallery(models)
    panels = (
        panel for card in cards for panel in inputs.panels(card.corners, deck.pictures_per_card)
    )
    mirrored = mirror_votes(gallery.name(photo, panel) for panel in panels) >= _MIRROR_WITNESSES
    for card, turns in zip(cards, _ways_up(photo, cards, deck.pictures_per_card), strict=True):
        deck = _learn(deck, photo, card, turns, mirrored, models)
    return Taught(deck, tuple(cards), tuple(p.id for p in deck.pictures if p.id >= first_new))


def teach_card(
    deck: Deck, photo: Picture, label: str, name: str, models: CardModels | None = None
) -> Taught:
    """Learns the largest card in a photo, or a scan, for a deck with one picture a card."""
    models, name = models or load_card_models(), tidy_name(name)
    cards = [largest] if (largest := largest_card(photo, models)) else []
    _check_is_of_cards(photo, cards, 1, label)
    (card,) = _sharp(photo, cards, 1, label)
    known = next((picture.id for picture in deck.pictures if picture.name == name), None)
    deck = teach_picture(deck, photo, card.corners, name, known)
    return Taught(deck, (card,), (deck.pictures[-1].id,) if known is None else ())


def teach_sheet(
    deck: Deck, photo: Picture, label: str, order: PackOrder, models: CardModels | None = None
) -> Taught:
    """Learns the next sheet of an odd pack, naming each card by its place.

    Cards that the deck has already are left as they are, so one card can be taught again.
    """
    models, sheet = models or load_card_models(), order.next_sheet(deck)
    if deck.pictures_per_card != 1:
        raise Refused(f"{deck.name} has two pictures a card: a pack needs a deck with one.")
    if sheet is None:
        raise Refused(f"{deck.name} has all of its {order.title} already.")
    lengths = [len(row) for row in sheet.rows]
    if (found := cards_in_rows(photo, lengths, models)) is None:
        raise PoorPhoto(
            f"{label} does not show the {sheet.title} in rows of {', '.join(map(str, lengths))}:"
            " start each row at the left, leave gaps, and use a camera that does not mirror."
        )
    cards = [card for card in found if card]
    if len(cards) < len(found):
        raise PoorPhoto(_gaps_in_words(found, sheet, order, label))
    _sharp(photo, cards, 1, label)
    gallery, first_new, names = deck.gallery(models), deck.next_id, order.names(deck)
    places = dict(zip(sheet.cards, cards, strict=True))
    seen = _known_pictures({name: gallery.name(photo, c.corners) for name, c in places.items()})
    if 2 * sum(names.get(id, name) not in places for name, id in seen.items()) > len(cards):
        raise PoorPhoto(f"{label} shows cards that are known already: lay out the {sheet.title}.")
    for name in [name for name in order.missing(deck) if name in places]:
        if name in seen and _is_spare(deck, seen[name], order):
            deck = deck.with_picture_named(seen[name], name)
            continue
        # A card may pass for its like in a suit that is whole, which is no reason to refuse it.
        if name in seen and set(order.sheet_of(names[seen[name]]).cards) - set(names.values()):
            raise PoorPhoto(
                f"{label} shows what was taught as {order.words(names[seen[name]])} where "
                f"{order.words(name)} goes: move that card, or correct its name in the gallery."
            )
        deck = deck.with_picture([_snapshot(photo, places[name].corners, 1, 0)], name)
    new = tuple(range(first_new, deck.next_id))
    return Taught(replace(deck, order=order.key), tuple(cards), new)


def _gaps_in_words(found: list[Outline | None], sheet: Sheet, order: PackOrder, label: str) -> str:
    """Say what is missing. A gap at the end of a row names no card: the rest may have moved up."""
    gaps = [name for name, card in zip(sheet.cards, found, strict=True) if card is None]
    shows = f"{label} shows only {len(found) - len(gaps)} whole cards of the {len(found)}"
    if set(gaps) == set(sheet.cards[-len(gaps) :]):
        return f"{shows}: check each against the layout, since any of them may be missing."
    return f"{shows}: look at the place of {listed(map(order.words, gaps))}."


def _known_pictures(namings: dict[str, Naming]) -> dict[str, int]:
    """Return the picture seen at each place, if any. One seen at two is at the one it fits best."""
    ranked = sorted(namings.items(), key=lambda item: item[1].score)
    best = {n.picture: place for place, n in ranked if n.picture and n.score > _THE_SAME}
    return {place: id for id, place in best.items()}


def _is_spare(deck: Deck, id: int, order: PackOrder) -> bool:
    """Return whether a picture can be renamed without the pack's losing a card."""
    names = order.names(deck)
    return names.pop(id, None) in (None, *names.values())


def teach_picture(
    deck: Deck,
    photo: Picture,
    corners: Points,
    name: str | None = None,
    same_as: int | None = None,
) -> Deck:
    """Learns one `Half` on the spot: as a new picture, which comes last, or as a known one."""
    turns = _likeliest_turns(photo, corners, deck.pictures_per_card)
    snapshot = _snapshot(photo, corners, deck.pictures_per_card, turns)
    if same_as is None:
        return deck.with_picture([snapshot], name)
    return deck.with_snapshot(same_as, snapshot)


def _check_is_of_cards(
    photo: Picture, cards: list[Outline], pictures_per_card: int, label: str
) -> None:
    if cards and (other := what_else(photo, cards, pictures_per_card)):
        each = "two pictures" if pictures_per_card == 2 else "one picture"
        raise PoorPhoto(f"{label} shows {other}, and this deck is of cards with {each}.")


def _ways_up(photo: Picture, cards: list[Outline], pictures_per_card: int) -> list[tuple[int, ...]]:
    """The quarter turns by which each picture lies off upright. A card's two go together."""
    if pictures_per_card == 1:
        return [(_likeliest_turns(photo, card.corners, 1),) for card in cards]
    halves = [half for card in cards for half in inputs.panels(card.corners, 2)]
    odds = np.array([upright_odds(_cut(photo, half, 2)) for half in halves])
    first, second = np.tanh(odds / 2).reshape(-1, 2).T
    if (first - second).sum() > 0.7 * np.abs(first + second).sum():  # They face opposite ways.
        return [(0, 2)] * len(cards)
    return [(0, 0) if upright > 0 else (2, 2) for upright in first + second]


def _likeliest_turns(photo: Picture, corners: Points, pictures_per_card: int) -> int:
    picture = _cut(photo, corners, pictures_per_card)
    return quarter_turns(picture) if pictures_per_card == 1 else 2 * (upright_odds(picture) < 0)


def _learn(
    deck: Deck,
    photo: Picture,
    card: Outline,
    turns: tuple[int, ...],
    mirrored: bool,
    models: CardModels,
) -> Deck:
    """Return the deck with this card's pictures. Those of a mirrored photo are flipped back."""
    count, gallery, ids = deck.pictures_per_card, deck.gallery(models), []
    panels = inputs.panels(card.corners, count)
    known = [_recognised(photo, gallery, corners, mirrored) for corners in panels]

    def snapshot(corners: Points, turns: int) -> Snapshot:
        seen = _snapshot(photo, corners, count, turns)
        return seen.mirrored if mirrored else seen

    # Where a known picture really lies shows how far the outline can be trusted.
    misfit = max(
        np.abs(corners - naming.corners).max() / inputs.sides(corners).max() if naming else 0
        for corners, naming in zip(panels, known, strict=True)
    )
    for corners, naming, turn in zip(panels, known, turns, strict=True):
        if naming is None and misfit < _MISPLACED:
            deck = deck.with_picture([snapshot(corners, turn)])
            ids.append(deck.pictures[-1].id)
        elif naming and naming.picture is not None:
            # Half the room is kept for sights that were hard to name: those teach the most.
            room = MOST_SNAPSHOTS if naming.sureness < 1 else MOST_SNAPSHOTS // 2
            if naming.score < _NOTHING_NEW and len(deck.picture(naming.picture).snapshots) < room:
                place = corners if misfit < _MISPLACED / 2 else naming.corners
                deck = deck.with_snapshot(naming.picture, snapshot(place, naming.turns))
            ids.append(naming.picture)
    return deck.with_card(ids[0], ids[-1])


def _recognised(photo: Picture, gallery: Gallery, corners: Points, mirrored: bool) -> Naming | None:
    naming = seen_by(gallery.name(photo, corners), mirrored)
    # One picture taught as two would deny every match between them.
    if not naming.certain:
        closer = (seen_by(each, mirrored) for each in closer_look(photo, gallery, corners))
        naming = max([naming, *closer], key=lambda each: each.score)
    return naming if naming.score > _SAME_PICTURE else None


def _snapshot(photo: Picture, corners: Points, pictures_per_card: int, turns: int) -> Snapshot:
    return Snapshot.of(np.rot90(_cut(photo, corners, pictures_per_card), -turns))


def _cut(photo: Picture, corners: Points, pictures_per_card: int) -> Picture:
    seen = inputs.sides(corners)
    shape = _HALF_SHAPE if pictures_per_card == 2 else seen
    width, height = np.ceil(shape / shape.max() * np.clip(seen.max(), _SMALLEST, _LARGEST) - 0.01)
    return inputs.cut(photo, corners, (int(width), int(height)))


def _sharp(
    photo: Picture, cards: list[Outline], pictures_per_card: int, label: str
) -> list[Outline]:
    if not cards:
        raise PoorPhoto(f"{label} shows no whole face-up card, or is too blurred to find one.")

    def crispest(card: Outline) -> float:
        panels = inputs.panels(card.corners, pictures_per_card)
        return max(sharpness(inputs.cut_view(photo, panel)) for panel in panels)

    sharp = [card for card in cards if crispest(card) > _SHARP]
    if 2 * len(sharp) < len(cards):
        raise PoorPhoto(f"{label} is blurred: hold the camera still, or move it closer.")
    return sharp

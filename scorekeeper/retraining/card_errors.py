"""What a deck's models get wrong in one labelled picture."""

from collections.abc import Iterator, Mapping

import numpy as np

from scorekeeper.decks.deck import Deck
from scorekeeper.retraining.subject import Evaluation
from vision.arrays import Picture, Points
from vision.cards import inputs
from vision.cards.inputs import Lie
from vision.cards.seen import Face, Namer
from vision.cards.taught import finding
from vision.cards.taught.finding import Outline
from vision.cards.taught.models import CardModels
from vision.cards.taught.naming import Gallery, Naming
from vision.cards.taught.search import closer_look
from vision.labels import CardLabels

_SAME_CARD, _TIGHT_FIT = 0.5, 0.75  # of overlap


def of_pictures(
    deck: Deck, models: CardModels, gallery: Gallery, picture: Picture, labels: CardLabels
) -> Evaluation:
    """Count the cards not found, and the pictures not named where the labels have them."""
    found = of_finding(models, gallery, picture, labels)
    mistakes, doubts = list(found.mistakes), found.doubts
    for corners, id, naming in _namings(deck, gallery, picture, labels):
        if naming.picture != id:
            read = "unknown" if naming.picture is None else deck.picture(naming.picture).name
            mistakes.append((corners, f"{deck.picture(id).name} read as {read}"))
        else:
            doubts += naming.sureness < 1
    return Evaluation(mistakes, doubts)


def of_a_pack(
    names: Mapping[int, str], namer: Namer[Face], picture: Picture, labels: CardLabels
) -> Evaluation:
    """Count the cards missed, unread, misnamed or imagined."""
    spare = [face for face in namer(picture) if not face.is_back]
    mistakes: list[tuple[Points, str]] = []
    for card in sorted(labels.cards, key=lambda card: card.lie):
        corners, name = card.corners_in(picture), names.get(next(iter(card.pictures), 0))
        if name:
            fitting = [face for face in spare if face.sure and face.guess == name]
        else:
            fitting = [f for f in spare if inputs.overlap(corners, f.outline) > _SAME_CARD]
        if fitting:
            spare.remove(fitting[0])
        elif card.lie is Lie.FACE_UP:
            mistakes.append((corners, f"{name or 'a card'} missed"))
    mistakes += [(face.outline, f"taken for {face.guess}") for face in spare if face.sure]
    return Evaluation(mistakes, 0)


def _namings(
    deck: Deck, gallery: Gallery, picture: Picture, labels: CardLabels
) -> Iterator[tuple[Points, int, Naming]]:
    """Yield each labelled picture that the deck still has, with how it is named."""
    ids = {taught.id for taught in deck.pictures}
    for card in labels.cards:
        panels = inputs.panels(card.corners_in(picture), deck.pictures_per_card)
        for corners, id in zip(panels, card.pictures, strict=False):
            if id in ids:
                yield corners, id, gallery.name(picture, corners)


def of_finding(
    models: CardModels, gallery: Gallery, picture: Picture, labels: CardLabels
) -> Evaluation:
    """Count the cards missed, imagined or seen the wrong side up."""
    spare, mistakes, loose = finding.find_cards(picture, models), [], 0
    for card in sorted(labels.cards, key=lambda card: card.lie):
        corners = card.corners_in(picture)
        overlaps = [inputs.overlap(corners, found.corners) for found in spare]
        found = (
            spare.pop(int(np.argmax(overlaps))) if max(overlaps, default=0) > _SAME_CARD else None
        )
        if card.lie is Lie.OVERLAPPED:  # Whether enough of it shows is a matter of taste.
            continue
        if found is None:
            mistakes.append((corners, "a card missed"))
        elif found.face_up != (card.lie is Lie.FACE_UP):
            caption = "a back taken for a face" if found.face_up else "a face taken for a back"
            mistakes.append((corners, caption))
        else:
            loose += max(overlaps) < _TIGHT_FIT
    known = [card.corners_in(picture) for card in labels.cards]
    for found in spare:
        # The labels may lack a card, but a taught picture cannot be imagined.
        is_apart = not any(inputs.holds(corners, found.centre) for corners in known)
        if not (is_apart and _shows_taught_picture(picture, found, gallery)):
            mistakes.append((found.corners, "taken for a card"))
    return Evaluation(mistakes, loose)


def _shows_taught_picture(picture: Picture, card: Outline, gallery: Gallery) -> bool:
    return any(
        gallery.name(picture, panel).certain
        or any(naming.certain for naming in closer_look(picture, gallery, panel))
        for panel in inputs.panels(card.corners, gallery.pictures_per_card)
    )

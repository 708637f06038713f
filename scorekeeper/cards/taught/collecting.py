"""Keeping each move's photo as an example to retrain the card finder and the namer on."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from referee.core.picture_cards import UNKNOWN, Card, face, turned
from scorekeeper.cards.taught.pieces import AnyCardSession
from scorekeeper.cards.taught.recognising import corrections
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.session.evidence import AnyEvidence, Sighting
from vision.cards.inputs import overlap
from vision.labels import CardLabel, CardLabels

_TOUCHING = 0.03  # of overlap


def keep_examples(
    workshop: Workshop, source: str, before: AnyCardSession, after: AnyCardSession
) -> None:
    """Add, relabel and drop the examples from one game, so that they follow its log."""
    was, now = ({step.move.evidence for step in each.log.steps} for each in (before, after))
    corrected = corrections(after)
    is_corrected = corrected != corrections(before)
    if was == now and not is_corrected:
        return
    examples = workshop.deck(after.table.cards.deck_key).examples
    for number in was - now:
        examples.drop(f"{source}-{number}")
    for number, seen in enumerate(entry.evidence for entry in after.log.entries):
        id, labels = f"{source}-{number}", _clear_cards(seen, corrected) if number in now else None
        if seen.jpeg and labels:
            examples.add(Example(id, "game", labels), seen.jpeg)
        elif is_corrected and (kept := examples.find(id)) and not kept.settled:
            if labels is None:
                examples.drop(id)
            elif labels != kept.labels:
                examples.add(Example(id, "game", labels), examples.path(kept).read_bytes())


def _clear_cards(evidence: AnyEvidence, corrected: Mapping[Card, Card]) -> CardLabels | None:
    """Return labels for a picture in which every card is named and lies clear, or else None.

    The log does not say how overlapping cards lie.
    """
    sightings = evidence.sightings
    cards = [_as_corrected(one, corrected) for one in sightings]
    if not sightings or None in cards:
        return None
    outlines = [np.array(one.outline) for one in sightings]
    if any(overlap(*pair) > _TOUCHING for pair in combinations(outlines, 2)):
        return None
    labels = (
        CardLabel((a, b, c, d), pictures=card or ())
        for (a, b, c, d), card in zip((one.outline for one in sightings), cards, strict=True)
    )
    return CardLabels(tuple(labels), shows_table=False)


def _as_corrected(seen: Sighting[Card], corrected: Mapping[Card, Card]) -> Card | None:
    """Return a card's pictures from its first end, or None if they, or their ends, are in doubt."""
    really = corrected.get(face(seen.card))
    if really is None:
        return None if UNKNOWN in seen.card or seen.doubts else seen.card
    ways = (way for way in (really, turned(really)) if UNKNOWN not in way)
    return next((way for way in ways if way[0] == seen.card[0] or way[1] == seen.card[1]), None)

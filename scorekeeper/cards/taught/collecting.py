"""Keeping each move's photo as an example to retrain the card finder on."""

from itertools import combinations
from typing import Any

import numpy as np

from referee.core.picture_cards import UNKNOWN as UNKNOWN_PICTURE
from scorekeeper.retraining.examples import Example
from scorekeeper.retraining.workshop import Workshop
from scorekeeper.session.evidence import AnyEvidence
from scorekeeper.session.log import Log
from vision.cards.inputs import overlap
from vision.labels import CardLabel, CardLabels

_TOUCHING = 0.03  # of overlap


def keep_examples(
    workshop: Workshop, source: str, key: str, before: Log[Any, Any], after: Log[Any, Any]
) -> None:
    """Add and drop the examples from one game, so that they follow its log."""
    was, now = ({step.move.evidence for step in log.steps} for log in (before, after))
    if was == now:
        return
    examples = workshop.deck(key).examples
    for number in was - now:
        examples.drop(f"{source}-{number}")
    for number, seen in enumerate(entry.evidence for entry in after.entries):
        if seen.jpeg and number in now and (labels := _clear_cards(seen)):
            examples.add(Example(f"{source}-{number}", "game", labels), seen.jpeg)


def _clear_cards(evidence: AnyEvidence) -> CardLabels | None:
    """Return labels for a picture in which every card is named and lies clear, or else None.

    The log does not say how overlapping cards lie.
    """
    sightings = evidence.sightings
    outlines = [np.array(one.outline) for one in sightings]
    if not sightings or any(UNKNOWN_PICTURE in one.card or one.doubts for one in sightings):
        return None
    if any(overlap(*pair) > _TOUCHING for pair in combinations(outlines, 2)):
        return None
    cards = (CardLabel((a, b, c, d)) for a, b, c, d in (one.outline for one in sightings))
    return CardLabels(tuple(cards), shows_table=False)

"""What the page shows of every card game."""

from itertools import islice
from typing import Any

from scorekeeper.log import Step
from scorekeeper.loonacy.sitting import AnyCardSitting
from webui.present.viewer import Json

LIMITS = {"cards": True, "deck": True}

_LATEST = 30  # The rest are in the replay.


def present_cards(sitting: AnyCardSitting) -> Json:
    moves = (present_move(sitting, step) for step in reversed(sitting.log.steps))
    return {
        "deck": {"key": sitting.deck_key, "name": sitting.notes.deck},
        "faces": sitting.notes.faces,
        "winnerSaysSo": sitting.winner_says_so,
        "moves": list(islice(filter(None, moves), _LATEST)),
    }


def present_move(sitting: AnyCardSitting, step: Step[Any, Any]) -> Json | None:
    if (line := sitting.line(step)) is None:
        return None
    return {
        "id": step.move.id,
        "seat": line.seat,
        "text": line.text,
        "cards": sitting.cards_in(step.move.action),
        "doubts": sorted(sitting.doubts(step)),
        "fouls": step.verdict.fouls,
        "evidence": step.move.evidence,
    }

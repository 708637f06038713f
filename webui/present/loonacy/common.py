"""What the page shows of every card game."""

from itertools import islice
from typing import Any

from scorekeeper.cards.taught.session import AnyCardSession
from scorekeeper.session.log import Step
from webui.present.viewer import Json

LIMITS = {"cards": True, "deck": True}

_LATEST = 30  # The rest are in the replay.


def present_cards(session: AnyCardSession) -> Json:
    moves = (present_move(session, step) for step in reversed(session.log.steps))
    return {
        "deck": {"key": session.deck_key, "name": session.notes.deck},
        "faces": session.notes.faces,
        "winnerSaysSo": session.winner_says_so,
        "moves": list(islice(filter(None, moves), _LATEST)),
    }


def present_move(session: AnyCardSession, step: Step[Any, Any]) -> Json | None:
    if (line := session.line(step)) is None:
        return None
    return {
        "id": step.move.id,
        "seat": line.seat,
        "text": line.text,
        "cards": session.cards_in(step.move.action),
        "doubts": sorted(session.doubts(step)),
        "fouls": step.verdict.fouls,
        "evidence": step.move.evidence,
    }

"""Loonacy itself."""

from referee.games.loonacy.rules import HAND, LOONACY, Land, Pile
from scorekeeper.games.loonacy.session import LoonacySession, LoonacyStep, may_be_reordered
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(session: LoonacySession, viewer: Viewer) -> Json:
    view, shown = LOONACY.view(session.log.state, viewer.seat), common.present_cards(session)
    steps = {step.move.id: step for step in session.log.steps}
    return shown | {
        "hand": HAND,
        "moves": [move | _landing(session, steps[move["id"]]) for move in shown["moves"]],
        "piles": [_pile(session, number, pile) for number, pile in enumerate(view.piles)],
    }


def _pile(session: LoonacySession, number: int, pile: Pile) -> Json | None:
    if not pile:
        return None
    top, step = pile[-1], session.laying(number, pile[-1].card)
    move = step and common.present_move(session, step)
    return {
        "card": top.card,
        "linked": sorted(top.link),
        "foul": top.foul,
        "beneath": pile[-2].card if len(pile) > 1 else None,
        "move": move | _landing(session, step) if step and move else None,
    }


def _landing(session: LoonacySession, step: LoonacyStep) -> Json:
    if not isinstance(land := step.move.action, Land):
        return {}
    return {
        "pile": land.pile,
        "beneath": step.before.tops[land.pile],
        "raced": land.raced,
        "race": session.evidence(step).film,
        "mayReorder": may_be_reordered(step),
    }

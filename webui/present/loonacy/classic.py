"""Loonacy itself."""

from referee.loonacy.classic import HAND, LOONACY, Land, Pile
from scorekeeper.loonacy.classic.sitting import LoonacySitting, LoonacyStep, may_be_reordered
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(sitting: LoonacySitting, viewer: Viewer) -> Json:
    view, shown = LOONACY.view(sitting.log.state, viewer.seat), common.present_cards(sitting)
    steps = {step.move.id: step for step in sitting.log.steps}
    return shown | {
        "hand": HAND,
        "moves": [move | _landing(sitting, steps[move["id"]]) for move in shown["moves"]],
        "piles": [_pile(sitting, number, pile) for number, pile in enumerate(view.piles)],
    }


def _pile(sitting: LoonacySitting, number: int, pile: Pile) -> Json | None:
    if not pile:
        return None
    top, step = pile[-1], sitting.laying(number, pile[-1].card)
    move = step and common.present_move(sitting, step)
    return {
        "card": top.card,
        "linked": sorted(top.link),
        "foul": top.foul,
        "beneath": pile[-2].card if len(pile) > 1 else None,
        "move": move | _landing(sitting, step) if step and move else None,
    }


def _landing(sitting: LoonacySitting, step: LoonacyStep) -> Json:
    if not isinstance(land := step.move.action, Land):
        return {}
    return {
        "pile": land.pile,
        "beneath": step.before.tops[land.pile],
        "raced": land.raced,
        "race": sitting.evidence(step).film,
        "mayReorder": may_be_reordered(step),
    }

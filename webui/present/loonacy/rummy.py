"""Rummy."""

from referee.loonacy.cards import UNSEEN, face
from referee.loonacy.rummy import RUMMY, cards_in
from scorekeeper.loonacy.rummy.sitting import RummySitting, meld_group
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(sitting: RummySitting, viewer: Viewer) -> Json:
    view, shown = RUMMY.view(sitting.log.state, viewer.seat), common.present_cards(sitting)
    for move in shown["moves"]:
        move["shown"] = sitting.newly_laid(sitting.log.step(move["id"]))
    table, discard = sitting.arrangement, sitting.last_discard
    laid = cards_in(view.melds)
    held = [*view.turn.from_discards, *(cards_in(view.turn.found) - laid).elements()]
    return shown | {
        "melds": [meld_group(meld) for meld in view.melds],
        "arrangement": table and common.present_move(sitting, table),
        "discards": view.discards,
        "stock": view.stock,
        "hands": view.hands,
        "opened": sorted(view.opened),
        "drawn": view.turn.drawn,
        "held": [card for card in held if card != UNSEEN and face(card) not in laid],
        "deepest": view.turn.from_discards[0] if len(view.turn.from_discards) > 1 else None,
        "foul": {
            "seat": view.fouled,
            "move": common.present_move(sitting, discard),
            "cards": [*filter(None, [view.owed]), *view.missing],
        }
        if discard and view.fouled is not None and not view.turn.drawn
        else None,
    }

"""Peace."""

from referee.loonacy.peace import PEACE
from scorekeeper.decks.deck import MOST_PEOPLE
from scorekeeper.loonacy.peace.sitting import PeaceSitting, PeaceStep, showdown_of
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS | {"people": MOST_PEOPLE}


def present(sitting: PeaceSitting, viewer: Viewer) -> Json:
    view, last = PEACE.view(sitting.log.state, viewer.seat), sitting.last_turn
    return common.present_cards(sitting) | {
        "each": view.settings.each,
        "people": view.people,
        "pot": view.pot,
        "tied": view.tied,
        "due": [
            {"seat": seat, "faceDown": view.face_down(seat), "card": sitting.tapped.get(seat)}
            for seat in view.due
        ],
        "round": last and _round(sitting, last),
        "inDoubt": sitting.awaits_answer,
        "looping": view.looping,
    }


def _round(sitting: PeaceSitting, step: PeaceStep) -> Json | None:
    owners, showdown = sitting.owners(step), showdown_of(step)
    if showdown is None:
        return None
    return {
        "move": common.present_move(sitting, step),
        "shown": [
            {
                "seat": one.seat,
                "place": owners.index(one.seat),
                "people": one.people,
                "counted": one.counted,
                "guessed": one.guessed,
            }
            for one in showdown.shown
        ],
        "best": showdown.best,
        "taker": showdown.taker,
        "pot": showdown.pot,
    }

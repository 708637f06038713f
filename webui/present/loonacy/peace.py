"""Peace."""

from referee.games.peace.rules import PEACE
from scorekeeper.decks.deck import MOST_PEOPLE
from scorekeeper.games.peace.session import PeaceSession, PeaceStep, showdown_of
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS | {"people": MOST_PEOPLE}


def present(session: PeaceSession, viewer: Viewer) -> Json:
    view, last = PEACE.view(session.log.state, viewer.seat), session.last_turn
    return common.present_cards(session) | {
        "each": view.settings.each,
        "people": view.people,
        "pot": view.pot,
        "tied": view.tied,
        "due": [
            {"seat": seat, "faceDown": view.face_down(seat), "card": session.tapped.get(seat)}
            for seat in view.due
        ],
        "round": last and _round(session, last),
        "inDoubt": session.awaits_answer,
        "looping": view.looping,
    }


def _round(session: PeaceSession, step: PeaceStep) -> Json | None:
    owners, showdown = session.owners(step), showdown_of(step)
    if showdown is None:
        return None
    return {
        "move": common.present_move(session, step),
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

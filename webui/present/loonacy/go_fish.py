"""Go Fish."""

from referee.games.go_fish.rules import GO_FISH
from scorekeeper.games.go_fish.session import GoFishSession, links
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(session: GoFishSession, viewer: Viewer) -> Json:
    view = GO_FISH.view(session.log.state, viewer.seat)
    followed = {"hands": view.hands, "river": view.river, "pairDue": view.pair_due}
    return common.present_cards(session) | {
        "laid": [
            {"move": common.present_move(session, step), "seat": lay.seat, "linked": links(lay)}
            for step, lay in session.lays
        ],
        "asks": followed if view.settings.enter_asks else None,
    }

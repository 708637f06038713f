"""Go Fish."""

from referee.loonacy.go_fish import GO_FISH
from scorekeeper.loonacy.go_fish.sitting import GoFishSitting, links
from webui.present.loonacy import common
from webui.present.viewer import Json, Viewer

LIMITS = common.LIMITS


def present(sitting: GoFishSitting, viewer: Viewer) -> Json:
    view = GO_FISH.view(sitting.log.state, viewer.seat)
    followed = {"hands": view.hands, "river": view.river, "pairDue": view.pair_due}
    return common.present_cards(sitting) | {
        "laid": [
            {"move": common.present_move(sitting, step), "seat": lay.seat, "linked": links(lay)}
            for step, lay in sitting.lays
        ],
        "asks": followed if view.settings.enter_asks else None,
    }

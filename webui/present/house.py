"""What the page shows of a house game: its scene, with the buttons that this viewer may press."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import islice
from typing import Any

from referee.house.cards import UNKNOWN
from scorekeeper.history import steps_and_notices
from scorekeeper.house.commands import command_for
from scorekeeper.house.questions import doubts
from scorekeeper.house.scene import Group, Offer, Panel
from scorekeeper.house.sitting import AnyHouseSitting
from scorekeeper.log import Notice, Step
from webui.present.viewer import Json, Viewer

LIMITS = {"cards": True, "house": True}

_LATEST = 30  # The rest are in the replay.
_NOT_YET = Panel("One card to check", ("The game ends once this question is answered.",))


def present(sitting: AnyHouseSitting, viewer: Viewer) -> Json:
    def offers(all_offers: Iterable[Offer]) -> list[Json]:
        commands = ((offer, command_for(offer.deed, sitting)) for offer in all_offers)
        return [
            _fields(offer) | {"deed": command}
            for offer, command in (() if sitting.standing.winners is not None else commands)
            if (
                not command.is_private(sitting)
                if viewer.is_host
                else command.open_to(sitting, seat)
            )
        ]

    def group(one: Group) -> Json:
        return _fields(one) | {"offers": offers(one.offers)}

    def panel(one: Panel) -> Json:
        return _fields(one) | {"offers": offers(one.offers), "groups": [*map(group, one.groups)]}

    seat = viewer.seat
    scene = sitting.scene(sitting.view(seat), seat)
    if sitting.awaits_answer:
        scene = replace(scene, now=_NOT_YET, repairs=())
    questions = (*doubts(sitting), *(() if sitting.is_over else scene.questions))
    moves = (
        _notice(item) if isinstance(item, Notice) else _move(sitting, item)
        for item in reversed(steps_and_notices(sitting.log))
    )
    return {
        "pack": sitting.game.pack,
        "now": panel(scene.now),
        "table": [*map(group, scene.table)],
        "secret": panel(scene.secret) if scene.secret and seat is not None else None,
        "cover": scene.cover,
        "questions": [*map(panel, questions)],
        "repairs": offers(scene.repairs),
        "repairsFor": scene.repairs_for,
        "notes": scene.notes,
        "surplus": sorted(sitting.surplus),
        "moves": list(islice(filter(None, moves), _LATEST)),
    }


def _fields(thing: Offer | Group | Panel) -> Json:
    return {field.name: getattr(thing, field.name) for field in fields(thing)}


def _notice(notice: Notice) -> Json:
    """Return a notice as a line among the moves, with nothing to correct."""
    return {
        "id": -notice.entry,
        "seat": None,
        "text": notice.text,
        "cards": (),
        "guesses": (),
        "fouls": (),
        "evidence": None,
        "mayFollowMissed": False,
        "fixed": True,
        "spoken": False,
    }


def _move(sitting: AnyHouseSitting, step: Step[Any, Any]) -> Json | None:
    if (words := sitting.words(step)) is None:
        return None
    return {
        "id": step.move.id,
        "seat": words[0],
        "text": words[1],
        "cards": sitting.cards_shown(step.move.action),
        "guesses": [one.card for one in sitting.evidence(step).sightings if not one.sure],
        "fouls": sitting.fouls(step),
        "evidence": step.move.evidence,
        "mayFollowMissed": sitting.missed(step, UNKNOWN) is not None,
        "fixed": not sitting.amendable,
        "spoken": sitting.is_spoken(step),
    }

"""What the page shows of a house game: its scene, with the buttons that this viewer may press."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import islice
from typing import Any

from referee.core.cards import UNKNOWN
from scorekeeper.cards.indexed.commands import command_for
from scorekeeper.cards.indexed.questions import doubts
from scorekeeper.cards.indexed.scene import Group, Offer, Panel
from scorekeeper.cards.indexed.session import AnyHouseSession
from scorekeeper.session.history import steps_and_notices
from scorekeeper.session.log import Notice, Step
from webui.present.viewer import Json, Viewer

LIMITS = {"cards": True, "house": True}

_LATEST = 30  # The rest are in the replay.
_NOT_YET = Panel("One card to check", ("The game ends once this question is answered.",))


def present(session: AnyHouseSession, viewer: Viewer) -> Json:
    def offers(all_offers: Iterable[Offer]) -> list[Json]:
        commands = ((offer, command_for(offer.deed, session)) for offer in all_offers)
        return [
            _fields(offer) | {"deed": command}
            for offer, command in (() if session.standing.winners is not None else commands)
            if (
                not command.is_private(session)
                if viewer.is_host
                else command.open_to(session, seat)
            )
        ]

    def group(one: Group) -> Json:
        return _fields(one) | {"offers": offers(one.offers)}

    def panel(one: Panel) -> Json:
        return _fields(one) | {"offers": offers(one.offers), "groups": [*map(group, one.groups)]}

    seat = viewer.seat
    scene = session.scene(session.view(seat), seat)
    if session.awaits_answer:
        scene = replace(scene, now=_NOT_YET, repairs=())
    questions = (*doubts(session), *(() if session.is_over else scene.questions))
    moves = (
        _notice(item) if isinstance(item, Notice) else _move(session, item)
        for item in reversed(steps_and_notices(session.log))
    )
    return {
        "pack": session.game.pack,
        "now": panel(scene.now),
        "table": [*map(group, scene.table)],
        "secret": panel(scene.secret) if scene.secret and seat is not None else None,
        "cover": scene.cover,
        "questions": [*map(panel, questions)],
        "repairs": offers(scene.repairs),
        "repairsFor": scene.repairs_for,
        "notes": scene.notes,
        "surplus": sorted(session.surplus),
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


def _move(session: AnyHouseSession, step: Step[Any, Any]) -> Json | None:
    if (words := session.words(step)) is None:
        return None
    return {
        "id": step.move.id,
        "seat": words[0],
        "text": words[1],
        "cards": session.cards_shown(step.move.action),
        "guesses": [one.card for one in session.evidence(step).sightings if not one.sure],
        "fouls": session.fouls(step),
        "evidence": step.move.evidence,
        "mayFollowMissed": session.missed(step, UNKNOWN) is not None,
        "fixed": not session.amendable,
        "spoken": session.is_spoken(step),
    }

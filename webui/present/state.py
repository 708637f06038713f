"""The whole state, for one viewer."""

from functools import lru_cache

import numpy as np

from scorekeeper.disputes import Hearing, hearings
from scorekeeper.guests import Invitation
from scorekeeper.history import told
from scorekeeper.lookout import Outlook
from scorekeeper.sitting import AnySitting
from scorekeeper.table import Snapshot
from vision.arrays import Picture, Points
from webui.present import PAGES
from webui.present.viewer import Json, Viewer
from webui.room import Room


def present_state(room: Room, phone: str | None) -> Json:
    snapshot, guests, is_host = room.table.snapshot, room.guests, phone is None
    viewer = Viewer(is_host, None, frozenset())
    if snapshot.sitting:
        standing = snapshot.sitting.standing
        seat = guests.seat_of(phone, standing) if phone else None
        viewer = Viewer(is_host, seat, guests.taken(standing))
    invitation = guests.invitation if is_host else None
    return {
        "you": {"host": is_host, "seat": viewer.seat},
        "camera": _camera(room.lookout.outlook, is_host),
        "invitation": invitation
        and {"url": invitation_url(invitation), "address": invitation.address},
        "judge": room.shelf.judge_keeper.status
        if is_host
        else {"stage": room.shelf.judge_keeper.status.stage},
        "troubles": room.caretaker.troubles(is_host),
        **present_game(snapshot, viewer),
    }


def invitation_url(invitation: Invitation) -> str:
    return f"http://{invitation.address}:{invitation.port}/?invite={invitation.token}"


@lru_cache(maxsize=32)  # Every page asks several times a second, and each seat's differs.
def present_game(snapshot: Snapshot, viewer: Viewer) -> Json:
    """What all games have, and under the game's own name the rest."""
    if (sitting := snapshot.sitting) is None:
        return {"game": None}
    name, standing, disputes = snapshot.kit.game.name, sitting.standing, list(hearings(sitting))
    game = {
        "name": name,
        "key": snapshot.key,
        "id": None if snapshot.is_demo else snapshot.game_id,
        "revision": snapshot.revision,
        "demo": snapshot.is_demo,
        "secretSeats": snapshot.kit.secret_seats,
        "players": [
            {
                "name": player,
                "total": standing.scores[seat] if standing.scores else None,
                "seated": seat in standing.seated,
                "phone": seat in viewer.phones,
            }
            for seat, player in enumerate(standing.players)
        ],
        "mover": standing.mover,
        "winners": standing.winners,
        "opening": sitting.log.game.standing(sitting.log.opening).scores or (),
        "progress": None if standing.winners is None else _progress(sitting),
        "undo": sitting.undoable,
        "dispute": _dispute(disputes[0]) if disputes else None,
        "rulings": sitting.log.rulings,
        "notices": sitting.log.notices,
    }
    return {"game": game, name: PAGES[name].present(sitting, viewer)}


def _progress(sitting: AnySitting) -> list[tuple[int, ...]]:
    return [item.scores for item in told(sitting) if item.scores]


def _dispute(hearing: Hearing) -> Json:
    challenge = hearing.dispute.challenge
    return {
        "key": challenge.key,
        "by": challenge.by,
        "required": challenge.required,
        "case": hearing.case,
        "time": hearing.time,
        "votes": [
            {"seat": seat, "yes": hearing.dispute.votes.get(seat)} for seat in hearing.voters
        ],
    }


def _camera(outlook: Outlook, is_host: bool) -> Json:
    """A guest is told nothing of the source, whose address may hold a password."""
    sight, picture, nodes = outlook.sight, outlook.picture, None
    for_all = {
        "mode": outlook.mode,
        "wantsPhotos": outlook.wants_photos,
        "problem": sight.problem,
        "closesIn": sight.closes_in,
    }
    if not is_host:
        return for_all
    if sight.grid and picture is not None:
        nodes = _in_shares(sight.grid.nodes, picture)
    return for_all | {
        "source": outlook.source,
        "picture": outlook.pictures_seen if picture is not None else None,
        "grid": nodes,
        "cards": [] if picture is None else [_in_shares(card, picture) for card in sight.cards],
        "note": sight.note,
        "stirring": sight.stirring,
        "byHand": outlook.by_hand,
        "problem": outlook.failure or sight.problem,
        "notice": outlook.notice,
    }


def _in_shares(points: Points, picture: Picture) -> object:
    return np.round(points.astype(float) / picture.shape[1::-1], 4).tolist()

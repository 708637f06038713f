"""The whole state, for one viewer."""

from functools import lru_cache

import numpy as np

from scorekeeper.session.camera_loop import CameraStatus
from scorekeeper.session.disputes import Hearing, hearings
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.guests import Invitation
from scorekeeper.session.history import told
from scorekeeper.session.scene import Viewer
from scorekeeper.session.spec import Snapshot
from vision.arrays import Picture, Points
from webui.present import Json
from webui.present.scene import present_scene
from webui.services import Services


def present_state(services: Services, phone: str | None, whole: bool = False) -> Json:
    snapshot, guests, is_host = services.manager.snapshot, services.guests, phone is None
    viewer = Viewer(is_host, None)
    if snapshot.session:
        standing = snapshot.session.standing
        seat = guests.seat_of(phone, standing) if phone else None
        viewer = Viewer(is_host, seat, guests.taken(standing))
    invitation = guests.invitation if is_host else None
    return {
        "you": {"host": is_host, "seat": viewer.seat},
        "camera": _camera(services.camera_loop.status, is_host),
        "invitation": invitation
        and {"url": invitation_url(invitation), "address": invitation.address},
        "judge": services.library.judge_keeper.status
        if is_host
        else {"stage": services.library.judge_keeper.status.stage},
        "troubles": services.health.troubles(is_host),
        **present_game(snapshot, viewer, whole),
    }


def invitation_url(invitation: Invitation) -> str:
    return f"http://{invitation.address}:{invitation.port}/?invite={invitation.token}"


@lru_cache(maxsize=32)  # Every page asks several times a second, and each seat's differs.
def present_game(snapshot: Snapshot, viewer: Viewer, whole: bool = False) -> Json:
    """Return the players, the votes, the result and the scene."""
    if (session := snapshot.session) is None:
        return {"game": None}
    name, standing, disputes = snapshot.spec.game.name, session.standing, list(hearings(session))
    game = {
        "name": name,
        "key": snapshot.key,
        "id": None if snapshot.is_demo else snapshot.game_id,
        "revision": snapshot.revision,
        "demo": snapshot.is_demo,
        "secretSeats": snapshot.spec.secret_seats,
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
        "opening": session.log.game.standing(session.log.opening).scores or (),
        "progress": None if standing.winners is None else _progress(session),
        "undo": session.undoable,
        "dispute": _dispute(disputes[0]) if disputes else None,
        "rulings": session.log.rulings,
        "notices": session.log.notices,
    }
    return {"game": game, "scene": present_scene(snapshot.spec, session, viewer, whole)}


def _progress(session: AnySession) -> list[tuple[int, ...]]:
    return [item.scores for item in told(session) if item.scores]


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


def _camera(status: CameraStatus, is_host: bool) -> Json:
    """A guest is told nothing of the source, whose address may hold a password."""
    sight, picture, nodes = status.sight, status.picture, None
    for_all = {
        "mode": status.mode,
        "wantsPhotos": status.wants_photos,
        "problem": sight.problem,
        "closesIn": sight.closes_in,
    }
    if not is_host:
        return for_all
    if sight.grid and picture is not None:
        nodes = _in_shares(sight.grid.nodes, picture)
    return for_all | {
        "source": status.source,
        "picture": status.pictures_seen if picture is not None else None,
        "grid": nodes,
        "cards": [] if picture is None else [_in_shares(card, picture) for card in sight.cards],
        "note": sight.note,
        "stirring": sight.stirring,
        "byHand": status.by_hand,
        "problem": status.failure or sight.problem,
        "notice": status.notice,
    }


def _in_shares(points: Points, picture: Picture) -> object:
    return np.round(points.astype(float) / picture.shape[1::-1], 4).tolist()

"""The whole state, for one viewer."""

from functools import lru_cache

from scorekeeper.session.disputes import Hearing, hearings
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.guests import Invitation
from scorekeeper.session.history import told
from scorekeeper.session.scene import Viewer
from scorekeeper.session.spec import Snapshot
from webui.access import Visitor
from webui.present import Json
from webui.present.camera import present_camera
from webui.present.devices import present_devices
from webui.present.scene import present_scene
from webui.services import Services


def present_state(services: Services, visitor: Visitor, whole: bool = False) -> Json:
    snapshot, guests, is_host = services.manager.snapshot, services.guests, visitor.role == "host"
    viewer = Viewer(visitor.runs_the_game, None)
    if snapshot.session:
        standing = snapshot.session.standing
        seat = guests.seat_of(visitor.id, standing) if visitor.role == "guest" else None
        viewer = Viewer(visitor.runs_the_game, seat, guests.taken(standing))
    invitation, judge = guests.invitation if is_host else None, services.library.judge_keeper.status
    clock = services.evening.clock
    return {
        "you": {"host": viewer.is_host, "seat": viewer.seat, "name": guests.name_of(visitor.id)},
        "lobby": guests.lobby,
        "camera": present_camera(services.camera_loop.status, services.camera_choice, is_host),
        "invitation": invitation
        and {"url": invitation_url(invitation), "address": invitation.address},
        "devices": present_devices(services) if is_host else None,
        "evening": services.evening.summary(),
        "clock": {"limit": clock.limit, "reading": clock.read()},
        "judge": judge if is_host else {"stage": judge.stage},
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

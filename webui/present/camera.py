"""What the camera is doing, for each kind of visitor."""

import numpy as np

from scorekeeper.session.camera_choice import CameraChoice
from scorekeeper.session.camera_loop import CameraStatus
from vision.arrays import Picture, Points
from webui.present import Json


def present_camera(status: CameraStatus, choice: CameraChoice, is_host: bool) -> Json:
    """Only the host is told of the source, whose address may hold a password."""
    sight, picture, nodes = status.sight, status.picture, None
    for_all = {
        "mode": status.mode,
        "wantsPhotos": status.wants_photos,
        "way": choice.way,
        "problem": sight.problem,
        "closesIn": sight.closes_in,
    }
    if not is_host:
        return for_all
    if sight.grid and picture is not None:
        nodes = _in_shares(sight.grid.nodes, picture)
    # Whoever has not asked for a camera has no use for a complaint that there is none.
    is_missing = choice.is_asking and status.mode == "camera" and picture is None
    return for_all | {
        "mode": "off" if is_missing else status.mode,
        "asking": choice.is_asking,
        "source": status.source,
        "picture": status.pictures_seen if picture is not None else None,
        "grid": nodes,
        "cards": [] if picture is None else [_in_shares(card, picture) for card in sight.cards],
        "note": sight.note,
        "stirring": sight.stirring,
        "byHand": status.by_hand,
        "problem": None if is_missing else status.failure or sight.problem,
        "notice": status.notice,
    }


def present_aim(status: CameraStatus, is_playing: bool) -> Json:
    """Return the advice and the outlines that the camera's phone shows on its preview."""
    sight, picture = status.sight, status.picture
    found = [sight.grid.corners] if sight.grid else list(sight.cards)
    if status.paused:
        mood, advice = "idle", "Show the cards that the computer asks for."
    elif picture is None or not (is_playing or sight.grid):
        # Until a game begins, a complaint would be about some other game.
        mood, advice = "idle", "Stand this phone where it sees the whole game from above."
    elif sight.problem:
        mood, advice = "bad", sight.problem
    else:
        mood, advice = "good", "The view is good."
    outlines = [] if picture is None else [_in_shares(one, picture) for one in found]
    return {"mood": mood, "advice": advice, "outlines": outlines}


def _in_shares(points: Points, picture: Picture) -> object:
    return np.round(points.astype(float) / picture.shape[1::-1], 4).tolist()

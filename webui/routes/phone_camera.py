"""The one route of a phone that is the camera."""

import math

from flask import Blueprint, Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from vision.capture.phone import LARGEST_FRAME, PHONE, BadFrame, Fault
from webui.access import open_to, visitor
from webui.present.camera import present_aim
from webui.rate_limit import RateLimiter
from webui.routes.exchange import as_json, upload
from webui.services import Services

FRAMES_A_SECOND = 30
_STATUSES = {Fault.TOO_LARGE: 413, Fault.TOO_FAST: 429}


def routes(services: Services) -> Blueprint:
    routes, camera_loop = Blueprint("phone_camera", __name__), services.camera_loop
    camera = camera_loop.phone
    rate_limiter = RateLimiter(bucket=(FRAMES_A_SECOND, 2 * FRAMES_A_SECOND))

    def take() -> bool:
        """Pass on what the request brings. Return whether the phone's last picture is held."""
        if not rate_limiter.spend(visitor().id):
            raise BadFrame(Fault.TOO_FAST)
        try:
            jpeg = upload(LARGEST_FRAME)
        except RequestEntityTooLarge as error:
            raise BadFrame(Fault.TOO_LARGE) from error
        if "still" in request.args:
            camera.receive_still(jpeg)
        elif "same-as" in request.args:
            return camera.repeat(_seconds("same-as"), _seconds("captured"))
        elif jpeg or "captured" in request.args:
            camera.receive(jpeg, _seconds("captured"))
        else:
            return False
        return True

    @routes.post("/frame")
    @open_to("camera")
    def frame() -> Response:
        """Take a frame, a full-size `?still`, word that nothing has changed, or only a greeting.

        The answer says what the phone is to send next, and how it is aimed.
        """
        if visitor().role != "camera":
            abort(403, "Only the paired phone sends frames.")
        try:
            has_picture = take()
        except BadFrame as error:
            services.devices.count_dropped(visitor().id, error.fault.value)
            abort(_STATUSES.get(error.fault, 422), str(error))
        status = camera_loop.status
        if (status.mode, status.source) != ("camera", PHONE):
            return as_json({"wants": "nothing"})
        wants = "still" if camera.wants_still else "changes" if has_picture else "frame"
        is_playing = services.manager.snapshot.session is not None
        # Corners placed by hand are in pixels, so they would not outlast a change of size.
        if status.sight.grid and status.picture is not None and not status.by_hand:
            camera.suit_squares(min(status.sight.grid.spans) / max(status.picture.shape))
        wishes = {"wants": wants, "gap": camera.gap, "side": camera.side}
        return as_json(wishes | present_aim(status, is_playing))

    return routes


def _seconds(name: str) -> float:
    """Return a time that the request gives in milliseconds."""
    milliseconds = request.args.get(name, math.nan, type=float)
    if not math.isfinite(milliseconds):
        raise BadFrame(Fault.DAMAGED)
    return milliseconds / 1000

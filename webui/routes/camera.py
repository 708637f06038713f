"""The camera, and photos in its place."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, request

from referee.core.board import SIDES
from scorekeeper.errors import Refused
from scorekeeper.layouts.board.table import TilesTable
from scorekeeper.session.sources import is_webcam
from vision.blurring import blurred_outside, with_long_edges
from vision.capture.photos import as_jpeg, fitted
from vision.capture.webcams import find_webcam, list_webcams
from webui.access import open_to, phone
from webui.routes.exchange import as_json, as_picture, body, state_of, uploaded_photo
from webui.services import Services

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Side = Annotated[int, msgspec.Meta(ge=SIDES[0], le=SIDES[-1])]
_PREVIEW_SIDE, _THUMBNAIL_SIDE = 960, 400


class _Source(msgspec.Struct):
    source: (
        Annotated[str, msgspec.Meta(min_length=1, max_length=2000, pattern=r"^[^\x00]*$")] | None
    )
    photos: bool = False  # with no source, whether photos are to stand in for one


class _Corners(msgspec.Struct):
    corners: Annotated[list[tuple[_Share, _Share]], msgspec.Meta(min_length=4, max_length=4)] | None
    shape: tuple[_Side, _Side] = (15, 15)


def routes(services: Services) -> Blueprint:
    routes, camera_loop = Blueprint("camera", __name__), services.camera_loop

    def webcam_in_use() -> str | None:
        status = camera_loop.status
        webcam = status.mode == "camera" and is_webcam(status.source) and find_webcam(status.source)
        return webcam.source if webcam else None

    @routes.post("/camera")
    def camera() -> Response:
        asked = body(_Source)
        services.previews.close()
        if asked.source:
            services.camera_choice.choose_source(asked.source)
        else:
            services.camera_choice.choose("photos" if asked.photos else "none")
        return state_of(services)

    @routes.get("/webcams")
    def webcams() -> Response:
        in_use = webcam_in_use()
        listed = ((webcam.name, webcam.source) for webcam in list_webcams())
        return as_json([{"name": n, "source": s, "inUse": s == in_use} for n, s in listed])

    @routes.post("/thumbnail")  # It switches a camera on, which no mere link may do.
    def thumbnail() -> Response:
        """Send a webcam's latest picture, small, and blurred all over during a game."""
        webcam = find_webcam(body(_Source).source or "") or abort(404, "There is no such webcam.")
        is_in_use = webcam.source == webcam_in_use()
        shown = (
            camera_loop.status.picture if is_in_use else services.previews.picture(webcam.source)
        )
        if shown is None:
            return Response(status=204)
        shown, session = fitted(shown, _THUMBNAIL_SIDE), services.manager.snapshot.session
        if session and session.standing.winners is None:
            shown = blurred_outside(shown, [], isinstance(session.table, TilesTable))
        return as_picture(as_jpeg(shown))

    @routes.post("/corners")
    def corners() -> Response:
        asked = body(_Corners)
        camera_loop.place_corners(asked.corners, asked.shape)
        return state_of(services)

    @routes.post("/photo")
    @open_to("guest")
    def photo() -> Response:
        if phone() and not camera_loop.status.wants_photos:
            raise Refused("The host's camera is watching the game, so no photo is needed.")
        add = camera_loop.add_guests_photo if phone() else camera_loop.add_photo
        add(uploaded_photo())
        return state_of(services)

    @routes.get("/picture")
    def picture() -> Response:
        """Send the latest picture, with racks and hands blurred unless no game is on.

        `?aiming` lifts the blur from a game that is over, and `?edges` is for placing corners.
        """
        # The game is asked for on both sides, in case it starts or is deleted meanwhile.
        before, status = services.manager.snapshot.session, camera_loop.status
        session = services.manager.snapshot.session or before
        if status.picture is None:
            return as_picture(None)
        shown = sharp = fitted(status.picture, _PREVIEW_SIDE)
        if session and (session.standing.winners is None or "aiming" not in request.args):
            sight, zoom = status.sight, len(sharp) / len(status.picture)
            outlines = sight.cards or ([sight.grid.corners] if sight.grid else [])
            of_tiles = isinstance(session.table, TilesTable)
            shown = blurred_outside(sharp, [zoom * outline for outline in outlines], of_tiles)
            if of_tiles and "edges" in request.args:
                shown = with_long_edges(shown, sharp)
        return as_picture(as_jpeg(shown))

    return routes

"""The camera, and photos in its place."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response

from referee.lingo.settings import SIDES
from scorekeeper.errors import Refused
from vision.photos import as_jpeg, fitted
from webui.access import for_guests, phone
from webui.room import Room
from webui.routes.exchange import as_picture, body, state_of, uploaded_photo

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Side = Annotated[int, msgspec.Meta(ge=SIDES[0], le=SIDES[-1])]
_PREVIEW_SIDE = 960


class _Source(msgspec.Struct):
    source: (
        Annotated[str, msgspec.Meta(min_length=1, max_length=2000, pattern=r"^[^\x00]*$")] | None
    )


class _Corners(msgspec.Struct):
    corners: Annotated[list[tuple[_Share, _Share]], msgspec.Meta(min_length=4, max_length=4)] | None
    shape: tuple[_Side, _Side] = (15, 15)


def routes(room: Room) -> Blueprint:
    routes, lookout = Blueprint("camera", __name__), room.lookout

    @routes.post("/camera")
    def camera() -> Response:
        if source := body(_Source).source:
            lookout.use_camera(source.strip())
        else:
            lookout.switch_off()
        return state_of(room)

    @routes.post("/corners")
    def corners() -> Response:
        asked = body(_Corners)
        lookout.place_corners(asked.corners, asked.shape)
        return state_of(room)

    @routes.post("/photo")
    @for_guests
    def photo() -> Response:
        if phone() and not lookout.outlook.wants_photos:
            raise Refused("The host's camera is watching the game, so no photo is needed.")
        add = lookout.add_guests_photo if phone() else lookout.add_photo
        add(uploaded_photo())
        return state_of(room)

    @routes.get("/picture")
    def picture() -> Response:
        """For the host alone, since it may show racks and hands."""
        latest = lookout.outlook.picture
        return as_picture(None if latest is None else as_jpeg(fitted(latest, _PREVIEW_SIDE)))

    return routes

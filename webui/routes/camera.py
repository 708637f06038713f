"""The camera, and photos in its place."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from referee.lingo.settings import SIDES
from scorekeeper.errors import Refused
from scorekeeper.lingo.sitting import LingoSitting
from vision.blurring import blurred_outside, with_long_edges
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
            lookout.use_camera(source)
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
        """Send the latest picture, with racks and hands blurred unless no game is on.

        `?aiming` lifts the blur from a game that is over, and `?edges` is for placing corners.
        """
        # The game is asked for on both sides, in case it starts or is deleted meanwhile.
        before, outlook = room.table.snapshot.sitting, lookout.outlook
        sitting = room.table.snapshot.sitting or before
        if outlook.picture is None:
            return as_picture(None)
        shown = sharp = fitted(outlook.picture, _PREVIEW_SIDE)
        if sitting and (sitting.standing.winners is None or "aiming" not in request.args):
            sight, zoom = outlook.sight, len(sharp) / len(outlook.picture)
            outlines = sight.cards or ([sight.grid.corners] if sight.grid else [])
            of_tiles = isinstance(sitting, LingoSitting)
            shown = blurred_outside(sharp, [zoom * outline for outline in outlines], of_tiles)
            if of_tiles and "edges" in request.args:
                shown = with_long_edges(shown, sharp)
        return as_picture(as_jpeg(shown))

    return routes

"""A game's scene and history, with only the buttons that this viewer may press."""

from dataclasses import is_dataclass, replace
from functools import lru_cache
from itertools import islice

import msgspec

from scorekeeper.session.game_session import AnySession
from scorekeeper.session.history import steps_and_notices
from scorekeeper.session.log import Notice
from scorekeeper.session.scene import HistoryItem, Offer, Panel, Viewer
from scorekeeper.session.spec import AnySpec
from webui.present import Json

LATEST = 30  # moves, unless a page asks for all of them
_PLAIN = {str, int, bool, type(None)}  # Most fields are, and a history has thousands.


def present_scene(spec: AnySpec, session: AnySession, viewer: Viewer, whole: bool = False) -> Json:
    """Return the scene, with the latest moves or the `whole` history."""
    scene = spec.scene(session, viewer)
    if viewer.seat is None:
        scene = replace(scene, secret=None)
    sifter = _Sifter(spec, session, viewer, offers_nothing=session.standing.winners is not None)
    settled = replace(session.unwatched(), disputes=())
    return sifter.fields(scene) | {"history": _history(spec, settled, viewer, whole)}


@lru_cache(maxsize=16)  # Every reading makes a new scene, but few change the history.
def _history(spec: AnySpec, session: AnySession, viewer: Viewer, whole: bool) -> msgspec.Raw:
    all_items = (
        HistoryItem(-step.entry, None, step.text)
        if isinstance(step, Notice)
        else spec.history_item(session, step, viewer)
        for step in reversed(steps_and_notices(session.log))
    )
    items = filter(None, all_items)
    shown = [*map(_Sifter(spec, session, viewer).fields, islice(items, None if whole else LATEST))]
    return msgspec.Raw(msgspec.json.encode({"items": shown, "hasMore": any(items)}))


class _Sifter(msgspec.Struct):
    """Turns the parts of a scene into plain data, leaving out what the viewer may not press."""

    spec: AnySpec
    session: AnySession
    viewer: Viewer
    offers_nothing: bool = False

    def fields(self, part: object) -> Json:
        return {
            name: value if type(value) in _PLAIN else self._sifted(value)
            for name, value in vars(part).items()
        }

    def _sifted(self, part: object) -> object:
        match part:
            case Offer():
                return self._offer(part)
            case tuple():
                return [kept for one in part if (kept := self._sifted(one)) is not None]
            case dict():
                return {key: kept for key, one in part.items() if (kept := self._sifted(one))}
        return self.fields(part) if is_dataclass(part) else part

    def _offer(self, offer: Offer) -> Json | None:
        if self.offers_nothing:
            return None
        if isinstance(offer.deed, Panel):
            return vars(offer) | {"deed": None, "panel": self.fields(offer.deed)}
        command, session = self.spec.command_for(offer.deed, self.session), self.session
        if self.viewer.is_host:
            is_allowed = not command.is_private(session)
        else:
            is_allowed = command.open_to(session, self.viewer.seat)
        return vars(offer) | {"deed": command, "timeless": command.timeless} if is_allowed else None

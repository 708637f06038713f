"""A card game at a real table, with the starter deck's pictures by name."""

from functools import cache

import msgspec

from referee.core.picture_cards import UNKNOWN
from scorekeeper.games import all_games
from scorekeeper.library import Library
from scorekeeper.session.disputes import Vote, hearings
from scorekeeper.session.history import told
from scorekeeper.session.manager import SessionManager
from scorekeeper.session.scene import Viewer
from scorekeeper.storage.store import Store
from tests.support import AtTable
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.starter.deck import PICTURES
from vision.render.starter.render import card_back, card_face
from vision.render.viewpoint import Pose
from webui.present.scene import present_scene

IDS = {drawing.name: place + 1 for place, drawing in enumerate(PICTURES)} | {"?": UNKNOWN}


def card(names):
    """`card("Owl/Cat")`, by the ids that the built-in deck gives them."""
    upper, lower = names.split("/")
    return IDS[upper], IDS[lower]


def laid(names, x=0, y=0, degrees=0):
    """For the renderer, in centimetres. With no names it lies face down."""
    side = card_face(*(id - 1 for id in card(names)), 4) if names else card_back(4)
    return Laid(side, x, y, degrees)


@cache
def cloth(span=40, size=(800, 600), seed=-3):
    return CardTable(CardSetting(seed, span, size, Pose(tilt=12, spin=2)))


class Players(AtTable):
    def __init__(self, home):
        self.home, self.library = home, Library(home)
        self._open()

    def _open(self):
        self.manager = SessionManager(Store(self.home / "games.sqlite"), all_games(self.library))
        self._watcher = None

    def start(self, game, players=("Ann", "Bob"), deck="Starter", **choices):
        spec = self.manager.specs[game]
        chosen = msgspec.convert({"players": players, "deck": deck, **choices}, spec.choices)
        self.manager.start(spec.settings_for(chosen))
        self._watcher = None
        return self

    def restart(self):
        """Closes Tableside, and opens it again."""
        self.manager.close()
        self._open()

    def vote(self, yes):
        """Everyone votes alike on the open dispute."""
        while hearing := next(hearings(self.session), None):
            seat = next(seat for seat in hearing.voters if seat not in hearing.dispute.votes)
            self.do(Vote(hearing.dispute.challenge.key, seat, yes))

    def page(self, seat=None):
        """What the page is sent: on the shared screen, or on that seat's phone."""
        spec, viewer = self.manager.snapshot.spec, Viewer(seat is None, seat)
        shown = present_scene(spec, self.session, viewer)
        return msgspec.json.decode(msgspec.json.encode(shown))

    def press(self, label, seat=None, **answers):
        """The first button with this label that the viewer is shown."""
        deed = next(
            offer["deed"] for offer in offers_on(self.page(seat)) if offer["label"] == label
        )
        deed.get("fields", deed).update(answers)
        command = msgspec.convert(deed, self.manager.snapshot.spec.any_command)
        self.do(command if seat is None else command.as_seat(self.session, seat))

    @property
    def moves(self):
        """The history that the shared screen is sent, latest first."""
        return self.page()["history"]["items"]

    @property
    def shown_fouls(self):
        """The rules that the latest move broke, if the history calls it a foul."""
        fouls = self.session.table.fouls(self.session.log.steps[-1])
        assert [row["text"] for row in self.moves[0]["rows"]] == [foul.text for foul in fouls]
        return [foul.rule for foul in fouls]

    @property
    def watcher(self):
        self._watcher = self._watcher or self.manager.snapshot.spec.watcher(self.manager)
        return self._watcher

    def watch(self, *clips):
        for clip in clips:
            for frame in clip:
                self.watcher.see_frame(frame)

    def photograph(self, *cards):
        self.watcher.see_photo(cloth().photograph(cards).picture)

    @property
    def last(self):
        """The latest move's number."""
        return self.session.log.steps[-1].move.id

    @property
    def fouls(self):
        return [foul.rule for step in self.session.log.steps for foul in step.verdict.fouls]

    @property
    def story(self):
        names, lines = self.session.standing.players, (item.line for item in told(self.session))
        return [one.text if one.seat is None else f"{names[one.seat]} {one.text}" for one in lines]


def offers_on(part):
    """Every button that can be pressed in a scene, or in a part of one, outside the history."""
    if isinstance(part, dict) and "deed" in part:
        return offers_on(part["panel"]) if "panel" in part else [part] * part["enabled"]
    parts = [v for k, v in part.items() if k != "history"] if isinstance(part, dict) else part
    return [offer for one in parts for offer in offers_on(one)] if isinstance(parts, list) else []

"""What the house games' specs have in common."""

from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from referee.core.cards import UNKNOWN
from referee.core.house_game import HouseGame, OwnSettings
from scorekeeper.cards.indexed.checking import Check
from scorekeeper.cards.indexed.commands import COMMANDS, Missed, command_for
from scorekeeper.cards.indexed.questions import doubts
from scorekeeper.cards.indexed.session import AnyHouseSession, HouseSession, Notes
from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.cards.spec import CardGameSpec, foul_dispute
from scorekeeper.decks.packs import face_reader
from scorekeeper.library import Library
from scorekeeper.session.asks import AskCard
from scorekeeper.session.game_session import AnySession, Command
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Offer, Panel, Row, Scene, Viewer
from scorekeeper.session.spec import SessionOwner
from vision.cards.seen import Face, Namer

Session = TypeVar("Session", bound=AnyHouseSession)

_NOT_YET = Panel("One card to check", ("The game ends once this question is answered.",))
_MISSED = (AskCard("card", "Which card went down just before it?"),)


class HouseSpec(CardGameSpec[OwnSettings, Session]):
    game: HouseGame[OwnSettings, Any, Any, Any]
    notes: type[Notes] = Notes
    commands = COMMANDS
    checks: tuple[type[Check], ...] = ()  # what it adds to the Check cards screen
    stands_as = "Go by how things stand"

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.title, self.players, self.choices = self.game.title, self.game.players, self.settings
        self.needs = "Uno cards" if self.game.pack == "uno" else "Playing cards"

    def settings_for(self, choices: OwnSettings) -> OwnSettings:
        """Return the settings that the page sent. A game that deals secrets overrides this."""
        if choices.deck:
            face_reader(self._library.decks, self.game.pack, choices.deck)
        return choices

    def rematch(self, session: Session) -> OwnSettings:
        return self.settings_for(session.log.state.settings)

    def first_notes(self, settings: OwnSettings, last: AnySession | None) -> object:
        """Return notes that mark the last game's cards, which may still lie there, as no moves."""
        return self.notes(last.notes.lying if isinstance(last, HouseSession) else ())

    def completed(self, before: Session, after: Session) -> Session:
        return after if before.is_over else after.with_doubt_noted()

    def scene(self, session: Session, viewer: Viewer) -> Scene:
        scene = session.scene(session.view(viewer.seat), viewer.seat)
        if session.awaits_answer:
            scene = replace(scene, now=_NOT_YET, repairs=())
        else:
            scene = self.with_ending(scene, session, viewer)
        if (step := session.last_step) and (fouls := session.fouls(step)):
            text = " ".join(foul.text for foul in fouls if foul.text not in scene.now.lines)
            row = Row(text, self.move_offers(session, step, viewer), tone="bad")
            scene = replace(scene, now=replace(scene.now, rows=(row,)))
        questions = (*doubts(session), *(() if session.is_over else scene.questions))
        return replace(scene, questions=questions, pack=self.game.pack)

    def move_offers(
        self, session: Session, step: Step[Any, Any], viewer: Viewer
    ) -> tuple[Offer, ...]:
        missed = Offer(
            "A card was missed before it", Missed(step.move.id, UNKNOWN), _MISSED, "small"
        )
        may_follow = session.missed(step, UNKNOWN) is not None
        return (*foul_dispute(session, step, viewer), *(missed,) * may_follow)

    def spoken(self, session: Session, step: Step[Any, Any]) -> str:
        is_said = session.fouls(step) or session.is_spoken(step)
        return super().spoken(session, step) if is_said else ""

    def command_for(self, deed: object, session: Session) -> Command:
        return command_for(deed, session)

    def watcher(self, manager: SessionOwner) -> HouseWatcher:
        return HouseWatcher(manager, self.reader)

    def reader(self, session: AnyHouseSession) -> Namer[Face]:
        return face_reader(self._library.decks, self.game.pack, session.settings.deck or None)


AnyHouseSpec: TypeAlias = HouseSpec[Any, Any]

"""What the specs of games with a taught deck share: the deck, and its pictures."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from referee.core.deal import PLAYERS
from scorekeeper.cards import commands
from scorekeeper.cards.commands import LetResultStand
from scorekeeper.cards.spec import CardGameSpec
from scorekeeper.cards.taught.collecting import keep_examples
from scorekeeper.cards.taught.merging import with_merges
from scorekeeper.cards.taught.notes import Face
from scorekeeper.cards.taught.session import AnyCardSession
from scorekeeper.decks.deck import MOST_CARDS, Deck
from scorekeeper.decks.store import NoSuchDeck
from scorekeeper.errors import Refused
from scorekeeper.session.game_session import AnySession, Command, Undo
from scorekeeper.session.scene import Offer, Panel, Scene, Viewer
from scorekeeper.session.spec import Settings
from vision.cards.taught.models import CardModels

_CHECK = "Please check the screen."

COMMANDS: tuple[type[Command], ...] = (*commands.COMMANDS, LetResultStand)

Session = TypeVar("Session", bound=AnyCardSession)


class Choices(msgspec.Struct):
    """A game's own choices extend these. Each field is the setting of the same name."""

    players: tuple[str, ...]
    deck: str
    cards: Annotated[int, msgspec.Meta(ge=1, le=MOST_CARDS)] = 100


class CardSpec(CardGameSpec[Settings, Session]):
    players, needs = PLAYERS, "A Loonacy deck, or our printable one"
    heeds_leftovers = False  # whether the last game's `lying` cards are no moves of this one
    has_deck = True

    @abstractmethod
    def own_scene(self, session: Session, viewer: Viewer) -> Scene:
        """Return the scene, less what every game with a deck has."""

    def scene(self, session: Session, viewer: Viewer) -> Scene:
        scene = self.own_scene(session, viewer)
        if session.awaits_answer:
            scene = replace(
                scene, now=self.doubt(session, viewer), repairs=(), hints=(), prompt=_CHECK
            )
        else:
            scene = self.with_ending(scene, session, viewer)
        return replace(scene, deck=session.deck_key, faces=session.notes.faces)

    def doubt(self, session: Session, viewer: Viewer) -> Panel:
        """Return the question that holds back a result."""
        cards = session.doubtful_cards(session.log.steps[-1])
        return Panel(
            "Is every card right?",
            ("That would end the game, but it hangs on these. Tap a card to say what it is.",),
            (Offer("They are right", LetResultStand(), weight="primary"), Offer("Play on", Undo())),
            tuple(session.group_of(step, [place]) for step, place in cards),
        )

    def deck(self, key: str) -> Deck:
        try:
            deck = self._library.decks.open(key)
        except NoSuchDeck as error:
            raise Refused("That deck has been deleted: teach it again, or use another.") from error
        if deck.pictures_per_card != 2:
            raise Refused(f"{self.title} needs two pictures a card, and {deck.name} has one.")
        if len(deck.pictures) < 2:
            raise Refused(f"{deck.name} has too few pictures: teach it some cards first.")
        return deck

    def models(self, key: str) -> CardModels:
        return self._library.workshop.deck(key).models()

    def settings_for(self, choices: Choices) -> Settings:
        key = self._library.decks.entry(choices.deck).key
        chosen = msgspec.structs.asdict(choices) | {"deck": key}
        return self.settings(**chosen, **self.from_deck(self.deck(key)))

    def rematch(self, session: Session) -> Settings:
        deck = self.deck(session.deck_key)
        settings: Settings = replace(session.log.state.settings, **self.from_deck(deck))
        return settings

    def from_deck(self, deck: Deck) -> dict[str, Any]:
        """Return any settings that the deck decides."""
        return {}

    def first_notes(self, settings: Any, last: AnySession | None) -> object:
        deck = self.deck(settings.deck)
        left_over = self.heeds_leftovers and isinstance(last, self.session)
        lying = last.notes.lying if last and left_over else ()
        return self.notes(deck.name, self._faces(deck), lying)

    def refreshed(self, session: Session) -> Session:
        """Return the session with the deck as it is now, unless it is over or has lost its deck."""
        try:
            deck = self.deck(session.deck_key)
        except Refused:
            return session
        if session.standing.winners is not None:
            return session
        after = session.with_deck(deck.name, self._faces(deck))
        faces = tuple(self._with_heir(one, deck) for one in after.notes.faces)
        return with_merges(replace(after, notes=replace(after.notes, faces=faces)))

    def keep_examples(self, source: str, before: Session, after: Session) -> None:
        keep_examples(self._library.workshop, source, after.deck_key, before.log, after.log)

    def completed(self, before: Session, after: Session) -> Session:
        """Note any doubt about a new move, and apply the deck's merges to what Undo brings back."""
        after = with_merges(after)
        return after.with_doubt_noted() if after.log.ends_with_new_move(before.log) else after

    def _with_heir(self, face: Face, deck: Deck) -> Face:
        """Return a picture that has left the deck, marked with the one it was merged into, if any.

        A merge moves a picture's first snapshot to the picture that is kept.
        """
        if not face.dropped:
            return face
        jpeg = self._library.album.picture(face.digest)
        heirs = (one.id for one in deck.pictures if any(s.jpeg == jpeg for s in one.snapshots))
        return replace(face, merged_into=next(heirs, face.merged_into))

    def _faces(self, deck: Deck) -> tuple[Face, ...]:
        keep = self._library.album.keep
        return tuple(
            Face(
                one.id, one.name, keep(one.thumbnail), one.people if one.people_confirmed else None
            )
            for one in deck.pictures
        )


AnyCardSpec: TypeAlias = CardSpec[Any, Any]

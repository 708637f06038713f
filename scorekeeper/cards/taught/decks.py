"""The user's decks, as a game opens them and keeps up with their edits."""

from dataclasses import replace

from scorekeeper.cards.taught.merging import with_merges
from scorekeeper.cards.taught.notes import Face
from scorekeeper.cards.taught.pieces import Session
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.store import NoSuchDeck
from scorekeeper.errors import Refused
from scorekeeper.library import Library
from vision.cards.taught.models import CardModels


class GameDecks:
    def __init__(self, library: Library, game: object, title: str) -> None:
        self._library, self.game, self._title = library, game, title

    def deck(self, key: str) -> Deck:
        try:
            deck = self._library.decks.open(key)
        except NoSuchDeck as error:
            raise Refused("That deck has been deleted: teach it again, or use another.") from error
        if deck.pictures_per_card != 2:
            raise Refused(f"{self._title} needs two pictures a card, and {deck.name} has one.")
        if len(deck.pictures) < 2:
            raise Refused(f"{deck.name} has too few pictures: teach it some cards first.")
        return deck

    def models(self, key: str) -> CardModels:
        return self._library.workshop.deck(key).models()

    def refreshed(self, session: Session) -> Session:
        """Return the session with the deck as it is now, unless it is over or has lost its deck."""
        try:
            deck = self.deck(session.table.cards.deck_key)
        except Refused:
            return session
        if session.standing.winners is not None:
            return session
        kept = {one.id for one in deck.pictures}
        # Moves may still show a picture that has left the deck.
        gone = (self._dropped(one, deck) for one in session.notes.faces if one.id not in kept)
        notes = replace(session.notes, deck=deck.name, faces=(*self.faces(deck), *gone))
        return with_merges(replace(session, notes=notes))

    def _dropped(self, face: Face, deck: Deck) -> Face:
        """Return a picture that has left the deck, marked with the one it was merged into, if any.

        A merge moves a picture's first snapshot to the picture that is kept.
        """
        jpeg = self._library.album.picture(face.digest)
        heirs = (one.id for one in deck.pictures if any(s.jpeg == jpeg for s in one.snapshots))
        return replace(face, dropped=True, merged_into=next(heirs, face.merged_into))

    def faces(self, deck: Deck) -> tuple[Face, ...]:
        keep = self._library.album.keep
        return tuple(
            Face(
                one.id, one.name, keep(one.thumbnail), one.people if one.people_confirmed else None
            )
            for one in deck.pictures
        )

"""What a session of Peace means: its moves in words, and their cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from referee.core.game import Seat, Standing
from referee.core.picture_cards import Card, PictureId
from referee.games.peace.rules import Action, Recount, SetTable, Turn
from referee.games.peace.state import Showdown, State
from scorekeeper.cards.table import Told
from scorekeeper.cards.taught.notes import Face, Notes
from scorekeeper.cards.taught.pieces import DeckTable
from scorekeeper.session.game_session import GameSession
from scorekeeper.session.log import Edit, Move, Step
from scorekeeper.session.scene import Group
from scorekeeper.wording import count

PeaceStep: TypeAlias = Step[State, Action]
PeaceSession: TypeAlias = GameSession[State, Action, "PeaceNotes", "PeaceTable"]


@dataclass(frozen=True)
class PeaceNotes(Notes):
    tapped: tuple[tuple[Seat, Card], ...] = ()  # while others have still to turn theirs


class PeaceTable(DeckTable[State, Action, PeaceNotes]):
    matches_pictures = False

    @property
    def tapped(self) -> dict[Seat, Card]:
        return {seat: card for seat, card in self.notes.tapped if seat in self.log.state.due}

    @property
    def last_turn(self) -> PeaceStep | None:
        """The one whose cards are on show."""
        turns = (step for step in reversed(self.log.steps) if showdown_of(step))
        return next(turns, None) if self.log.state.is_on_show else None

    @property
    def standing(self) -> Standing:
        """A round in doubt has moved no cards yet."""
        if self.awaits_answer:
            return self.log.game.standing(self.log.steps[-1].before)
        return self.log.standing

    def is_in_doubt(self, step: PeaceStep) -> bool:
        showdown = showdown_of(step)
        return showdown is not None and not all(one.counted for one in showdown.shown)

    @property
    def unlogged(self) -> str | None:
        return "the cards tapped in" if self.tapped else None

    def undone(self) -> PeaceSession:
        return (self.session if self.tapped else super().undone()).table.with_tapped({})

    def with_tapped(self, cards: dict[Seat, Card]) -> PeaceSession:
        return replace(self.session, notes=replace(self.notes, tapped=tuple(sorted(cards.items()))))

    def owners(self, step: PeaceStep) -> list[Seat | None]:
        """Whose each of a turn's cards was taken to be."""
        showdown = showdown_of(step)
        shown, owners = list(showdown.shown if showdown else ()), list[Seat | None]()
        said = getattr(step.move.action, "seats", ())
        for place, card in enumerate(self.cards_in(step.move.action)):
            named = said[place] if place < len(said) else None
            one = next((s for s in shown if s.card == card and named in (None, s.seat)), None)
            shown = [other for other in shown if other is not one]
            owners.append(one.seat if one else named)
        return owners

    def recounted(self, counts: dict[PictureId, int], since: PeaceStep | None) -> PeaceSession:
        """The counts hold from that turn on, or with none from now on."""
        recounts = [Recount(picture, people) for picture, people in counts.items()]
        edit = self.log.appending(*recounts)
        if since:
            moves: tuple[Move[Action], ...] = (*edit.moves, since.move)
            edit = Edit(since.move.id, moves)
        return self.session.logged("the new count", edit)

    def with_deck_counts(self, faces: Sequence[Face]) -> PeaceSession:
        """A count that the deck has changed since these `faces` holds for the cards on show."""
        before = {one.id: one.people for one in faces}
        counts = {
            one.id: one.people
            for one in self.notes.faces
            if one.people is not None and one.people != before.get(one.id)
        }
        return self.recounted(counts, self.last_turn) if counts else self.session

    def author(self, step: PeaceStep) -> None:
        """A round is everyone's move, though the history names whoever took it."""

    def told(self, before: State, action: Action, after: State) -> Told | None:
        players = before.settings.players
        match action:
            case Turn() if self.awaits_answer and after is self.log.state:
                return None, "Cards were turned, and one is still to be counted."
            case Turn() if showdown := _new_showdown(before, after):
                most = people(max(one.people for one in showdown.shown))
                if len(showdown.best) == 1:
                    return showdown.taker, f"took {showdown.pot} cards with {most}"
                tie = f"{' and '.join(players[seat] for seat in showdown.best)} tied with {most}"
                taker = showdown.taker
                return None, f"{tie}." if taker is None else f"{tie}; {players[taker]} took all."
            case Turn():
                return None, "Cards were turned out of the round."
            case Recount(picture, number):
                return None, f"{self.cards.picture_name(picture)} counts as {people(number)}."
            case SetTable():
                return None, "The stacks were counted."
        return None

    def spoken(self, step: PeaceStep) -> str:
        """Return a round as each player's count, which the scene's prompt then follows."""
        if not (showdown := showdown_of(step)):
            return super().spoken(step)
        players = self.standing.players
        return ", ".join(f"{players[one.seat]} {one.people}" for one in showdown.shown) + "."

    def drawn_after(self, step: PeaceStep) -> Iterator[Group]:
        state = step.verdict.state
        players = state.settings.players
        if showdown := showdown_of(step):
            for one in showdown.shown:
                yield Group(players[one.seat], (one.card,), people(one.people), one.seat)
            if showdown.strays:
                yield Group("Not in the round", showdown.strays, faulty=(0,))
        else:
            for seat, held in enumerate(state.stacks):
                yield Group(players[seat], seat=seat, face_down=held)


def showdown_of(step: PeaceStep) -> Showdown | None:
    return _new_showdown(step.before, step.verdict.state)


def _new_showdown(before: State, after: State) -> Showdown | None:
    return after.showdowns[-1] if len(after.showdowns) > len(before.showdowns) else None


def people(number: int) -> str:
    return count(number, "person", "people")

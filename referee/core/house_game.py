"""The base class of the house games, which does what all their rules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Generic, TypeVar, cast

from referee.core.cards import ALL_RANKS, Card, Pack, Ranks, are_ranks, cards_of, rank_words
from referee.core.common import End, check_seats, winners_of
from referee.core.game import Action, Impossible, Seat, Standing, Verdict

_SEAT_FIELDS = ("seat", "player", "mover", "owner", "author")  # of an action


@dataclass(frozen=True)
class Settings:
    """The options of every house game, which each may extend. Saved games hold the fields."""

    players: tuple[str, ...]
    packs: int = 1  # how many are shuffled together
    deck: str = ""  # a taught deck that the camera reads in place of an ordinary one
    ranks: Ranks = field(default=ALL_RANKS, kw_only=True)  # an odd pack may have fewer


@dataclass(frozen=True)
class Census:
    """Where the cards are. The two always come to the size of the packs in use."""

    known: tuple[Card, ...] = ()  # face up somewhere, unread ones too
    counted: int = 0  # in hands, face down, or out of play


@dataclass(frozen=True)
class HouseState:
    settings: Settings
    winners: tuple[Seat, ...] | None = field(default=None, kw_only=True)  # None until it is over

    @property
    def players(self) -> tuple[str, ...]:
        return self.settings.players

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(len(self.players)))

    def standing(
        self, mover: Seat | None = None, scores: tuple[int, ...] | None = None
    ) -> Standing:
        mover = mover if self.winners is None else None
        return Standing(self.players, self.seats, scores, mover, self.winners)


@dataclass(frozen=True)
class TurnAction:
    """An action that is credited to whoever has the turn, unless it names a seat."""

    # Set when an earlier move is amended, if the turn would then be another player's.
    author: Seat | None = field(default=None, kw_only=True)


OwnSettings = TypeVar("OwnSettings", bound=Settings)
OwnState = TypeVar("OwnState", bound=HouseState)
View = TypeVar("View")


class HouseGame(ABC, Generic[OwnSettings, OwnState, Action, View]):
    """A `Game` with playing cards or Uno cards. It needs `deal`, `play` and `allowed`."""

    name: str
    tags: Mapping[str, type[Action]]  # each action, by what saved games call it
    after_the_end: ClassVar[tuple[type, ...]] = ()  # actions that are taken even once it is over
    title: ClassVar[str]
    players: ClassVar[range]
    pack: ClassVar[Pack] = "standard"
    most_packs: ClassVar[int] = 1
    needs_ranks: ClassVar[Ranks] = ()  # a pack that lacks one of these is refused
    uses_cards: ClassVar[bool] = True

    @cached_property
    def actions(self) -> Mapping[str, type[Action | End]]:
        return {**self.tags, "end": End}

    def start(self, settings: OwnSettings) -> OwnState:
        named, fewest, most = len(settings.players), self.players[0], self.players[-1]
        if named not in self.players:
            question = "Who else is playing?" if named < fewest else "Who will sit this one out?"
            raise Impossible(
                f"{self.title} takes {fewest} to {most} players, not {named}. {question}"
            )
        if not 1 <= settings.packs <= self.most_packs:
            packs = "one deck" if self.most_packs == 1 else f"1 to {self.most_packs} decks"
            raise Impossible(f"{self.title} is played with {packs}.")
        self._check_pack(settings)
        return self.deal(settings)

    def _check_pack(self, settings: OwnSettings) -> None:
        if not are_ranks(settings.ranks):
            raise Impossible("A deck's ranks are numbers from 1 to 13, in rising order.")
        for lacking in (one for one in self.needs_ranks if one not in settings.ranks):
            raise Impossible(
                f"{self.title} needs {rank_words(lacking)}s, and this deck has none."
                " Choose another deck."
            )
        if (needed := self.cards_needed(settings)) > (size := self.size(settings)):
            raise Impossible(
                f"{self.title} needs {needed} cards for {len(settings.players)} players,"
                f" and there are {size}. Play with fewer players, or more cards."
            )

    def apply(self, state: OwnState, action: Action | End) -> Verdict[OwnState]:
        if state.winners is not None and not isinstance(action, self.after_the_end):
            raise Impossible("The game is over.")
        if isinstance(action, End):
            return Verdict(self.ended(state, action))
        check_seats(state.players, *(getattr(action, name, None) for name in _SEAT_FIELDS))
        verdict = self.play(self.before(state, action), action)
        return Verdict(verdict.state) if getattr(action, "excused", False) else verdict

    def before(self, state: OwnState, action: Action) -> OwnState:
        """Return the state that an action is played in: at its author's turn, if it has one."""
        author = action.author if isinstance(action, TurnAction) else None
        return state if author is None else self.with_turn(state, author, action)

    def open_actions(self, state: OwnState, seat: Seat) -> frozenset[type[Action | End]]:
        return frozenset(self.allowed(state, seat) if state.winners is None else ())

    def size(self, settings: Settings) -> int:
        return cards_of(self.pack, settings.ranks).total() * settings.packs

    def cards_needed(self, settings: OwnSettings) -> int:
        """Return the fewest cards with which these players can be dealt a game."""
        return len(settings.players)

    @abstractmethod
    def deal(self, settings: OwnSettings) -> OwnState: ...

    @abstractmethod
    def play(self, state: OwnState, action: Action) -> Verdict[OwnState]:
        """Apply an action. Its seats exist, and its fouls are dropped if it is `excused`."""

    @abstractmethod
    def allowed(self, state: OwnState, seat: Seat) -> Iterable[type[Action]]:
        """Return the kinds of action that this seat's phone may send, in a game not yet over."""

    def with_turn(self, state: OwnState, seat: Seat, action: Action) -> OwnState:
        """Give the turn to `seat`, for this `TurnAction`. A game that has any overrides this."""
        return state

    def leaders(self, state: OwnState) -> Sequence[Seat]:
        """Return who wins if the players end the game now, and name nobody."""
        return ()

    def ended(self, state: OwnState, end: End) -> OwnState:
        return replace(state, winners=winners_of(end, state.players, self.leaders(state)))

    def standing(self, state: OwnState) -> Standing:
        return state.standing()

    def view(self, state: OwnState, seat: Seat | None) -> View:
        """Return the whole state. A game with secrets overrides this."""
        return cast(View, state)

    def census(self, state: OwnState) -> Census:
        """Account for every card. Every page gets this, so `known` holds only what all saw."""
        return Census(counted=self.size(state.settings))

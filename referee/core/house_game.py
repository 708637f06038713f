"""What the house games add to the one game interface."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from referee.core.cards import PACKS, Card, Pack
from referee.core.game import Action, Impossible, Seat, Standing, State, Verdict


@dataclass(frozen=True)
class Settings:
    """Each game's own extend these. Saved games hold them, field for field."""

    players: tuple[str, ...]
    packs: int = 1  # how many are shuffled together
    deck: str = ""  # a taught deck that the camera reads in place of an ordinary one


@dataclass(frozen=True)
class Census:
    """Where the cards are. The two always come to the size of the packs in use."""

    known: tuple[Card, ...] = ()  # face up somewhere, unread ones too
    counted: int = 0  # in hands, face down, or out of play


OwnSettings = TypeVar("OwnSettings", bound=Settings)
View = TypeVar("View")


class HouseGame(ABC, Generic[OwnSettings, State, Action, View]):
    """A `Game` whose state has its `settings`, and whose actions include `End`."""

    name: str
    actions: Mapping[str, type[Action]]
    title: ClassVar[str]
    players: ClassVar[range]
    pack: ClassVar[Pack] = "standard"
    most_packs: ClassVar[int] = 1

    def start(self, settings: OwnSettings) -> State:
        named, fewest, most = len(settings.players), self.players[0], self.players[-1]
        if named not in self.players:
            question = "Who else is playing?" if named < fewest else "Who will sit this one out?"
            raise Impossible(
                f"{self.title} takes {fewest} to {most} players, not {named}. {question}"
            )
        if not 1 <= settings.packs <= self.most_packs:
            packs = "one deck" if self.most_packs == 1 else f"1 to {self.most_packs} decks"
            raise Impossible(f"{self.title} is played with {packs}.")
        return self.deal(settings)

    def size(self, settings: Settings) -> int:
        return PACKS[self.pack].total() * settings.packs

    @abstractmethod
    def deal(self, settings: OwnSettings) -> State: ...

    @abstractmethod
    def apply(self, state: State, action: Action) -> Verdict[State]: ...

    @abstractmethod
    def standing(self, state: State) -> Standing: ...

    @abstractmethod
    def view(self, state: State, seat: Seat | None) -> View: ...

    @abstractmethod
    def open_actions(self, state: State, seat: Seat) -> frozenset[type[Action]]: ...

    @abstractmethod
    def census(self, state: State) -> Census:
        """It goes to every page, so `known` holds only what the whole table has seen."""

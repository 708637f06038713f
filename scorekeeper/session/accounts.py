"""How a game tells of its moves, so that disputes and history are written once for all games."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.core.game import Seat, Standing
from scorekeeper.session.evidence import Polygon


@dataclass(frozen=True)
class Exhibit:
    """The table at one moment."""

    caption: str
    diagram: object  # of cards or of a board; None if there is nothing to show
    evidence: int | None = None  # the number of the entry whose picture shows it
    marks: tuple[Polygon, ...] = ()


@dataclass(frozen=True)
class Line:
    seat: Seat | None
    text: str  # follows the player's name: "played GHOST"
    exhibit: Exhibit
    details: Mapping[str, object] = field(default_factory=dict)  # more fields for an export


@dataclass(frozen=True)
class Answer:
    label: str
    outcome: str


@dataclass(frozen=True)
class Case:
    """A question for the table. Yes leaves things as the referee has them."""

    question: str
    rule: str
    opinion: str  # the referee's own
    yes: Answer
    no: Answer
    move: int | None = None
    exhibits: tuple[Exhibit, ...] = ()
    # With a defendant, one yes from anyone else wins. With none it takes a majority to say no.
    defendant: Seat | None = None
    concession: str | None = None  # the button with which the defendant may give way, unpenalised

    def voters(self, standing: Standing) -> tuple[Seat, ...]:
        return tuple(seat for seat in standing.seated if seat != self.defendant)

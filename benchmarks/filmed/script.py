"""What a rendered game is made of."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, TypeAlias

from referee.core.game import Seat
from scorekeeper.decks.deck import Deck
from vision.capture.video import Frame
from vision.render.cards.table import CardSetting
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

NAMES = "Owl", "Fox", "Elk", "Hen", "Yak"
SMEAR = 0.012  # of a moving hand, as a share of the picture's width


@dataclass(frozen=True)
class Start:
    """A game is chosen on the page."""

    game: str
    players: int
    choices: Mapping[str, Any] = field(default_factory=dict)
    deck: Deck | None = None  # that has been taught for it


@dataclass(frozen=True)
class Moved:
    """What a player has just done, as the referee's action or the command that enters it."""

    action: Any
    seat: Seat | None
    _: KW_ONLY
    taps: int = 2  # that entering it takes
    unaided: int = 0  # the fewest that it takes with a camera that sees only face-up cards
    is_spoken: bool = False
    shows_later: bool = False  # the screen need not have it until a later move


Script: TypeAlias = Iterator[Start | Frame | Moved]


def card_table(rng: Rng, span: float = 56) -> CardSetting:
    pose = Pose(tilt=rng.uniform(5, 25), spin=rng.uniform(-5, 5))
    return replace(CardSetting(-rng.randrange(10**6), span, (1280, 720), pose), wear=0.3)

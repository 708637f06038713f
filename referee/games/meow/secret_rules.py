"""The secret rules of Meow, in words. Only the Chairman should read this file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.core.cards import RANKS, SUITS, Card, card_words, is_read, suit
from referee.core.game import Impossible, Seat

SKIP = "8"
LONGEST_RULE = 200

BUILT_IN = (
    "Nobody looks at their cards until you have said “The game of Meow has begun” and turned up"
    " the first card. The player on your left starts.",
    "A card must share its suit or its rank with the one under it. Whoever does not play draws"
    " one card, and may play that.",
    "An 8 makes the next player miss a turn.",
    "A player who is down to one card says “Meow”.",
    "A player who has put down their last card says “Chairman Meow”.",
    "For any slip, say “Penalty” and hand over one card. Never say why.",
)


@dataclass(frozen=True)
class Rule:
    """One that a Chairman added. Saved games hold it, field for field."""

    author: Seat
    text: str
    trigger: str = ""  # the rank or the suit that brings it into play, if any does
    arisen: bool = False  # these three are of one game only
    enforced: bool = False
    dropped: bool = False

    def concerns(self, card: Card) -> bool:
        return is_read(card) and self.trigger in (suit(card), card[:-1])

    def after(self, card: Card) -> "Rule":
        return replace(self, arisen=self.arisen or not self.trigger or self.concerns(card))

    @property
    def lapsing(self) -> bool:
        """Whether it would be gone, were the game to end now."""
        return self.dropped or (self.arisen and not self.enforced)


@dataclass(frozen=True)
class Cue:
    text: str
    player: Seat | None = None  # who has earned a penalty, or is about to
    broken: bool = False  # the cards alone show it; otherwise the Chairman must watch and listen
    returns: bool = False  # the top card should go back


PROLOGUE = Cue("Say “The game of Meow has begun”, then turn up a card. Penalise anyone who peeks.")


def written(author: Seat, text: str, trigger: str) -> Rule:
    text = " ".join(text.split())
    if not 1 <= len(text) <= LONGEST_RULE:
        raise Impossible(f"Write the rule in 1 to {LONGEST_RULE} characters.")
    if trigger not in ("", *RANKS, *SUITS):
        raise Impossible("A rule can be tied to one rank or to one suit.")
    return Rule(author, text, trigger)


def turn_cues(mover: Seat, seat: Seat | None, names: Sequence[str], did: str) -> tuple[Cue, ...]:
    if seat is None or seat == mover:
        return ()
    text = f"{names[seat]} {did} when it was {names[mover]}'s turn."
    return (Cue(text, seat, broken=True, returns=did == "played"),)


def mismatch(seat: Seat, card: Card, under: Card) -> Cue:
    text = f"{card_words(card)} shares neither suit nor rank with {card_words(under)}."
    return Cue(text.capitalize(), seat, broken=True, returns=True)


def call_cues(seat: Seat, held: int, names: Sequence[str]) -> tuple[Cue, ...]:
    if held == 1:
        return (Cue(f"{names[seat]} has one card left, and must say “Meow”.", seat),)
    if held == 0:
        return (Cue(f"That was {names[seat]}'s last card: listen for “Chairman Meow”.", seat),)
    return ()


def skip(seat: Seat, names: Sequence[str]) -> Cue:
    return Cue(f"An 8: {names[seat]} misses a turn, and must not play.", seat)

"""Whether one Uno card, or a pair that adds or subtracts, may go on the pile, and why."""

from dataclasses import dataclass

from referee.core.cards import UNKNOWN, WILDS, Card, card_words, is_read
from referee.core.game import Foul
from referee.core.shedding import Face, Force


@dataclass(frozen=True)
class PlayRuling:
    reason: str
    broken: str | None = None  # the rule's name

    @property
    def foul(self) -> Foul | None:
        return Foul(self.broken, self.reason) if self.broken else None


def face(card: Card) -> Face:
    """Return a card's colour and value. A wild has no colour."""
    if card == UNKNOWN:
        return None, None
    colour, _, value = card.partition("-")
    return (None, card) if card in WILDS else (colour, value)


def number(value: str | None) -> int | None:
    return int(value) if value and value.isdigit() else None


def pile_words(force: Force) -> str:
    if force.value in WILDS or force.value is None:
        card = card_words(force.value or UNKNOWN)
        return f"{card} that calls for {force.colour}" if force.colour else card
    return card_words(f"{force.colour}-{force.value}" if force.colour else force.value)


def rule_on(cards: tuple[Card, ...], force: Force) -> PlayRuling:
    """Judge a play of one card or two."""
    return _on_pair(cards, force) if len(cards) == 2 else _on_card(cards[0], force)


def partners(card: Card, force: Force) -> tuple[Card, ...]:
    """Return the cards that would make a good pair with this one."""
    colour, value = face(card)
    own, top = number(value), number(force.value)
    if own is None or top is None:
        return ()
    return tuple(f"{colour}-{n}" for n in range(10) if top in (own + n, abs(own - n)))


def _on_card(card: Card, force: Force) -> PlayRuling:
    (colour, value), played, pile = face(card), card_words(card).capitalize(), pile_words(force)
    if card in WILDS:
        return PlayRuling(f"{played} goes on any card.")
    if colour is None or force.colour is None:
        return PlayRuling(f"Nothing is known against {card_words(card)} on {pile}.")
    if force.allows(colour, value):
        alike = "colour" if colour == force.colour else "number" if _is_number(card) else "symbol"
        return PlayRuling(f"{played} goes on {pile}: the {alike} is the same.")
    reason = f"{played} does not go on {pile}."
    if others := partners(card, force):
        reason += f" It would as a pair with {' or '.join(map(card_words, others))}."
    return PlayRuling(reason, "no-match")


def _on_pair(cards: tuple[Card, ...], force: Force) -> PlayRuling:
    top = number(force.value)
    if top is None and force.value is not None:
        return PlayRuling(
            f"A pair goes only on a number, not on {pile_words(force)}.", "pair-numbers"
        )
    if odd := [card for card in cards if is_read(card) and not _is_number(card)]:
        reason = f"Both cards of a pair must be numbers, and {card_words(odd[0])} is not."
        return PlayRuling(reason, "pair-numbers")
    if not is_read(*cards):
        return PlayRuling("A card of the pair is unread, so it stands.")
    (colour, first), (other, second) = map(face, cards)
    if colour != other:
        return PlayRuling(f"A pair must be of one colour, not {colour} and {other}.", "pair-colour")
    if top is None:
        return PlayRuling("The card under the pair is unread, so it stands.")
    low, high = sorted(int(value or 0) for value in (first, second))
    added, subtracted = (
        f"{high} + {low} = {high + low}",
        f"{high} \N{MINUS SIGN} {low} = {high - low}",
    )
    if top not in (high + low, high - low):
        return PlayRuling(f"{added} and {subtracted}, but the pile is worth {top}.", "pair-value")
    working = added if top == high + low else subtracted
    return PlayRuling(f"{working}, so the pile is now a {colour} {top}.")


def _is_number(card: Card) -> bool:
    return number(face(card)[1]) is not None

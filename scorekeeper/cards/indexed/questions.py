"""What the referee asks in every house game, when it cannot trust what it has seen."""

from collections.abc import Iterator
from typing import Any

from referee.core.cards import UNKNOWN, Card, card_words
from scorekeeper.cards.commands import Correct, Strike
from scorekeeper.cards.indexed.commands import KeepSpare
from scorekeeper.cards.indexed.pieces import AnyHouseSession
from scorekeeper.session.asks import AskCard
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Group, Offer, Panel

_LATELY = 3  # moves; an older unread card waits in the history
_WHICH = (AskCard("card", "Which card is it?"),)


def doubts(session: AnyHouseSession) -> Iterator[Panel]:
    if session.standing.winners is not None:
        return
    judged = set(session.table.cards_judged(session.log.steps[-1])) if session.is_over else None
    for card in [card for card in session.table.cards.surplus if judged is None or card in judged][
        -1:
    ]:
        yield _too_many(session, card)
    for step in reversed(session.log.steps[0 if session.is_over else -_LATELY :]):
        if session.table.cards.is_unread(step):
            yield _unread(session, step)
            return


def _too_many(session: AnyHouseSession, card: Card) -> Panel:
    allowed = session.table.cards.copies(card)
    places = [
        (step.move.id, cards.index(card), len(cards))
        for step in reversed(session.log.steps)
        if card in (cards := session.table.cards_shown(step.move.action))
    ]
    offers = [
        Offer(f"The {which} one is another card", Correct(move, place, card), _WHICH)
        for which, (move, place, _) in zip(("latest", "earlier"), places, strict=False)
    ]
    offers += [Offer("It was counted twice", Strike(move)) for move, _, n in places[:1] if n == 1]
    times = session.table.cards.known.count(card)
    decks = "deck has" if session.table.cards.settings.packs == 1 else "decks have"
    words = card_words(card).capitalize()
    return Panel(
        "Is that card right?",
        (f"{words} has turned up {times} times, and your {decks} only {allowed}.",),
        (*offers, Offer("Yes, play on", KeepSpare(card))),
        (Group("", (card,)),),
    )


def _unread(session: AnyHouseSession, step: Step[Any, Any]) -> Panel:
    move, cards = step.move.id, session.table.cards_shown(step.move.action)
    place = cards.index(UNKNOWN)
    unsure = (one.card for one in session.table.evidence(step).sightings if not one.sure)
    guess = next((card for card in unsure if card != UNKNOWN and card not in cards), None)
    if guess is None:
        offer = Offer("Say which", Correct(move, place, UNKNOWN), _WHICH, "primary")
        return Panel("Which card was that?", offers=(offer,))
    return Panel(
        f"Was that {card_words(guess)}?",
        offers=(
            Offer("Yes", Correct(move, place, guess), weight="primary"),
            Offer("No, another", Correct(move, place, guess), _WHICH),
        ),
        groups=(Group("", (guess,)),),
    )

"""What Loonacy shows and offers: the piles, their fouls, and close races."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.game import Foul
from referee.core.picture_cards import UNSEEN, is_read
from referee.games.loonacy.rules import HAND, Land, Pile
from scorekeeper.cards.commands import Finish
from scorekeeper.cards.scene import going_out, whose_move
from scorekeeper.games.loonacy.commands import (
    ChallengeFoul,
    ChallengeOrder,
    DrawAll,
    LayCard,
    LetStand,
    Own,
    TakeCardBack,
)
from scorekeeper.games.loonacy.table import LoonacySession, LoonacyStep, fault, may_be_reordered
from scorekeeper.session.asks import AskCard
from scorekeeper.session.scene import Film, Group, Offer, Panel, Row, Scene, Viewer
from scorekeeper.wording import count, listed

_LATELY = 4  # moves for which a race stays on offer


def scene(session: LoonacySession, viewer: Viewer) -> Scene:
    state = session.log.state
    table = tuple(_pile(session, n, pile, viewer) for n, pile in enumerate(state.piles))
    if session.is_over:
        return Scene(Panel(""), table)
    fouls = [
        fault(foul, n) for n, pile in enumerate(state.piles) if pile and (foul := pile[-1].foul)
    ]
    if fouls:
        title = f"{'. '.join(fouls)}!"
    elif None in state.tops:
        title = f"Take {HAND} cards each, and turn up {count(len(table), 'pile')}"
    else:
        title = "Play!"
    out = tuple(
        going_out(
            session, seat, f"{name} is out of cards" if viewer.is_host else "I am out of cards"
        )
        for seat, name in enumerate(state.settings.players)
    )
    rows = tuple(_remarks(session, viewer))
    hands = state.hands if None not in state.tops else None
    return Scene(
        Panel(title, offers=out, rows=rows, tone="bad" if fouls else None),
        table,
        questions=(*_who_is_out(session), *whose_move(session, "Who laid that?", Own)),
        repairs=(Offer("Everyone drew a card", DrawAll()),) if hands else (),
        notes={seat: count(held, "card") for seat, held in enumerate(hands or ())},
    )


def _who_is_out(session: LoonacySession) -> Iterator[Panel]:
    if (seat := session.log.state.emptied) is not None:
        yes = Offer("Yes, and wins", Finish((seat,)), weight="primary")
        offers = yes, Offer("No, we drew a card", DrawAll())
        name = session.standing.players[seat]
        yield Panel(f"Is {name} out?", ("By my count that was the last card.",), offers)


def move_offers(session: LoonacySession, step: LoonacyStep, viewer: Viewer) -> Iterator[Offer]:
    if not isinstance(land := step.move.action, Land) or not step.before.tops[land.pile]:
        return
    yield from _whose(session, step, land, viewer)
    yield from _replay(session, step, viewer)
    if not session.is_over and may_be_reordered(step):
        yield Offer("It was first", ChallengeOrder(step.move.id, by=viewer.seat))
    if not session.is_over and step.verdict.fouls:
        yield Offer("Challenge the foul", ChallengeFoul(step.move.id, by=viewer.seat))


def _pile(session: LoonacySession, number: int, pile: Pile, viewer: Viewer) -> Group:
    label, onto = f"Pile {number + 1}", pile[-1].card if pile else None
    which = AskCard("card", f"A card for {label.lower()}", pictures=onto or ())
    deed, name = LayCard(number, UNSEEN, onto, viewer.seat), f"Lay a card on {label.lower()}"
    group = Group(label, offers=(Offer("Lay", deed, (which,), "small", name=name),))
    if onto is None:
        return group
    step, top = session.table.landing_of(number, onto), pile[-1]
    return replace(
        group,
        cards=(onto,),
        linked=tuple(sorted(top.link)),
        faulty=(0,) if top.foul else (),
        origins={0: session.table.origin(step)} if step else {},
    )


def _remarks(session: LoonacySession, viewer: Viewer) -> Iterator[Row]:
    state, unsure = session.log.state, []
    for number, pile in enumerate(state.piles):
        if not pile or not (step := session.table.landing_of(number, pile[-1].card)):
            continue
        if foul := pile[-1].foul:
            yield from _foul(session, step, foul, viewer)
        if not is_read(pile[-1].card) or session.table.cards.doubts(step):
            unsure.append(str(number + 1))
    races = (
        step for step in session.log.steps[: -_LATELY - 1 : -1] if session.table.evidence(step).film
    )
    race = next(races, None)
    if race and isinstance(land := race.move.action, Land) and land.pile not in state.faults:
        yield Row(f"It was close on pile {land.pile + 1}.", _replay(session, race, viewer))
    if unsure:
        doubt = f"A picture on pile {listed(unsure)} is in doubt, so no foul is called on it."
        yield Row(note=f"{doubt} Tap it to say what it is.")


def _foul(session: LoonacySession, step: LoonacyStep, foul: Foul, viewer: Viewer) -> Iterator[Row]:
    land = step.move.action
    assert isinstance(land, Land)
    move, replay = step.move.id, _replay(session, step, viewer)
    offers = [
        *replay,
        Offer("It is back in hand", TakeCardBack(land.pile, land.card), weight="small"),
    ]
    if step.verdict.fouls and viewer.is_host:
        offers.append(Offer("Let it stand", LetStand(move), weight="small"))
    elif step.verdict.fouls:
        offers.append(
            Offer("Challenge the foul", ChallengeFoul(move, by=viewer.seat), weight="small")
        )
    both = Group(
        "", tuple(one.card for one in session.log.state.piles[land.pile][-2:]), faulty=(1,)
    )
    yield Row(foul.text, cards=both, photo=None if replay else step.move.evidence, tone="bad")
    yield Row(offers=(*offers, *_whose(session, step, land, viewer)))


def _whose(
    session: LoonacySession, step: LoonacyStep, land: Land, viewer: Viewer
) -> Iterator[Offer]:
    for seat, name in enumerate(session.standing.players):
        label = f"{name}'s" if viewer.is_host else "It was mine"
        yield Offer(label, Own(step.move.id, seat), (), "small", seat, pressed=land.seat == seat)


def _replay(session: LoonacySession, step: LoonacyStep, viewer: Viewer) -> tuple[Offer, ...]:
    """Return the button that steps through a move's race, if it was filmed."""
    strip, land, photo = session.table.evidence(step).film, step.move.action, step.move.evidence
    if not strip or photo is None or not isinstance(land, Land):
        return ()
    first = step.before.tops[land.pile] or UNSEEN

    def caption(frame: int, time: int) -> str:
        event = (
            f"{session.table.cards.name(first)} is down"
            if frame >= strip.first
            else "neither is down"
        )
        if frame >= strip.second:
            event = f"{session.table.cards.name(land.card)} is on top of it"
        seconds = (time - strip.times[0]) / 1000
        return f"Frame {frame + 1} of {len(strip.times)}, at {seconds:.2f} s: {event}."

    panel = Panel(
        "The race, frame by frame",
        offers=(Offer("The other was first", ChallengeOrder(step.move.id, by=viewer.seat)),),
        groups=(Group("First", (first,)), Group(f"{strip.lead:.2f} s later", (land.card,))),
        film=Film(photo, strip.columns, tuple(caption(*one) for one in enumerate(strip.times))),
    )
    return (Offer("Replay the race", panel, weight="small"),)

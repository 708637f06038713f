"""What Rummy with playing cards shows, and its buttons."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.cards import UNKNOWN, card_words, is_read, rank, rank_words
from referee.core.melds import SHORTEST
from referee.games.house_rummy.actions import (
    ChooseWild,
    Discard,
    Draw,
    GoOut,
    Lay,
    PickUp,
    Regroup,
    SetTable,
    TurnUp,
)
from referee.games.house_rummy.rules import last_to_discard
from referee.games.house_rummy.state import State, judge_group
from scorekeeper.session.asks import WHICH_CARD, AskCards, AskChoice, Option, ask_counts, ask_seat
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.wording import count

_DISCARDS_SHOWN = 3


def wild_words(wild: int) -> str:
    return f"{rank_words(wild).capitalize()}s are wild."


def drawn(view: State) -> Iterator[Group]:
    yield Group("Draw pile", face_down=view.stock)
    discards = () if view.opening else view.discards[-_DISCARDS_SHOWN:]
    yield Group("Discards", discards, fanned=True)
    for index, group in enumerate(view.groups):
        cards, ruling = group.cards, judge_group(group.cards, view)
        half_laid = group.fresh and len(cards) < SHORTEST
        faulty = () if ruling.good or half_laid else tuple(range(len(cards)))
        wilds = tuple(
            at for at, card in enumerate(cards) if is_read(card) and rank(card) == view.wild
        )
        offers = [Offer("Add", Lay((), index), (AskCards("cards", "Which cards?"),), "small")]
        if not ruling.good:
            offers.append(Offer("Pick up", PickUp(cards), weight="small"))
        yield Group(
            f"Meld {index + 1}: {view.players[group.seat]}",
            cards,
            ruling.words,
            group.seat,
            fanned=True,
            marked=wilds if ruling.good else (),
            faulty=faulty,
            offers=tuple(offers),
        )


def scene(view: State, cards_held_back: int) -> Scene:
    return Scene(
        replace(_status(view), offers=tuple(_offers(view))),
        tuple(drawn(view)),
        questions=tuple(_questions(view, cards_held_back)),
        repairs=tuple(_repairs(view)),
        notes={seat: count(held, "card") for seat, held in enumerate(view.hands)},
    )


def _status(view: State) -> Panel:
    players, wild = view.players, wild_words(view.wild)
    name, held = players[view.mover], view.hands[view.mover]
    if view.winners is not None:
        if out := [players[seat] for seat in view.winners if not view.hands[seat]]:
            return Panel(f"{out[0]} is out", ("The closing hand is good.", wild), tone="good")
        return Panel("The game was ended", (wild,))
    if view.opening:
        return Panel("Turn up the first discard", (wild, f"{name} starts."))
    if not view.drawn:
        return Panel(f"{name} to draw", (wild,), seat=view.mover)
    doing = "to close" if held == 1 else "to meld, or to discard"
    return Panel(f"{name} {doing}", (wild,), seat=view.mover)


def _offers(view: State) -> Iterator[Offer]:
    seat = view.mover
    if not view.groups and len(view.discards) == 1 and not view.drawn and seat == 0:
        yield _choose_wild(view)
    if view.opening:
        yield Offer("Turn up a card", TurnUp(UNKNOWN), (WHICH_CARD,), "primary")
        return
    if view.top and not view.drawn:
        yield Offer(f"Take {card_words(view.top)}", Draw(discard=True))
    yield Offer("Lay a meld", Lay(()), (AskCards("cards", "Which cards?", fewest=SHORTEST),))
    yield Offer("Discard", Discard(UNKNOWN), (WHICH_CARD,), "primary")
    due = view.hands[seat] - bool(view.drawn)
    if due > 0:
        yield Offer("Go out", GoOut(seat), (_closing_hand(due),))
    else:
        yield Offer("Close with a card face down", GoOut(seat))


def _closing_hand(due: int) -> AskCards:
    return AskCards("cards", f"The {count(due, 'card')} shown, in any order", most=due)


def _choose_wild(view: State) -> Offer:
    ranks = (Option(f"{rank_words(one)}s".capitalize(), one) for one in view.settings.ranks)
    ask = AskChoice("rank", "Which rank is wild?", tuple(ranks))
    return Offer("Change the wild rank", ChooseWild(view.wild), (ask,))


def _questions(view: State, cards_held_back: int) -> Iterator[Panel]:
    players, last = view.players, last_to_discard(view)
    if cards_held_back:
        line = "They do not all make sets and runs. To see which fail, lay each meld by itself."
        yield Panel(f"Are those {cards_held_back} cards a closing hand?", (line,))
    if view.drawn == "assumed" and view.laid == view.hands[last] > 0 and len(view.discards) > 1:
        yield Panel(
            f"Is this {players[last]} going out?",
            (f"If the cards are {players[view.mover]}'s, play on.",),
            (Offer(f"Yes, {players[last]} is out", GoOut(last), seat=last),),
        )


def _repairs(view: State) -> Iterator[Offer]:
    players, last = view.players, last_to_discard(view)
    mover = ask_seat("mover", "Whose turn is it?", players)
    top = AskCards("cards", "What is on top of the discards?", fewest=1, most=1)
    yield Offer("Set the top discard and the turn", SetTable(view.mover), (top, mover))
    hands = ask_counts("hands", "As a turn begins", players, view.hands)
    yield Offer("Count the hands", SetTable(view.mover), (hands, mover))
    if (due := view.hands[last] - view.laid) > 0 and not view.opening:
        yield Offer(
            f"{players[last]}'s discard closed the hand", GoOut(last), (_closing_hand(due),)
        )
    if view.groups:
        cards = AskCards("cards", "Which cards?", among=view.on_table)
        melds = (Option(f"Meld {index + 1}", index) for index in range(len(view.groups)))
        where = AskChoice("group", "Where to?", (*melds, Option("A new meld", None)))
        yield Offer("Cards changed melds", Regroup(()), (cards, where))
        yield Offer("Cards went back to a hand", PickUp(()), (cards,))
    yield _choose_wild(view)

"""Rummy with playing cards and a wild rank. Melds may be half laid until the turn ends."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.core.cards import ACE, KING, UNKNOWN, Card, rank_words
from referee.core.common import End, plus, seats_with
from referee.core.game import Foul, Impossible, Seat, Standing, Verdict
from referee.core.house_game import Census, HouseGame
from referee.core.melds import split_into_melds
from referee.games.house_rummy import moves
from referee.games.house_rummy.actions import (
    Action,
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
from referee.games.house_rummy.state import HAND, Settings, State, judge_group

ONE_DRAW = Foul("one-draw", "Draw one card a turn: from the draw pile or from the discards.")
KEEP_A_DISCARD = Foul("keep-a-discard", "Keep one card to close with.")
TABLE_TO_HAND = Foul("table-to-hand", "A meld from an earlier turn stays on the table.")
BAD_CLOSE = Foul("bad-close", "Those cards cannot all be put into sets and runs.")


class Rummy(HouseGame[Settings, State, Action, State]):
    name = "house-rummy"
    title = "House Rummy"
    players = range(2, 4)
    tags: Mapping[str, type[Action]] = {
        "turn-up": TurnUp,
        "choose-wild": ChooseWild,
        "draw": Draw,
        "lay": Lay,
        "regroup": Regroup,
        "pick-up": PickUp,
        "discard": Discard,
        "go-out": GoOut,
        "set-table": SetTable,
    }
    after_the_end = (SetTable, End)

    def cards_needed(self, settings: Settings) -> int:
        return HAND * len(settings.players) + 2  # the first discard, and a card to draw

    def deal(self, settings: Settings) -> State:
        hands = (HAND,) * len(settings.players)
        stock = self.size(settings) - sum(hands) - 1
        return State(settings, _wild(settings.wild, settings), hands, stock, (UNKNOWN,))

    def play(self, state: State, action: Action) -> Verdict[State]:
        match action:
            case TurnUp(card):
                if not state.opening:
                    raise Impossible("The discards have been started.")
                return Verdict(replace(state, discards=(card,), opening=False))
            case ChooseWild(rank):
                return Verdict(replace(state, wild=_wild(rank, state.settings)))
            case Draw(discard, uncovered):
                took = moves.from_discards(state, uncovered) if discard else moves.from_stock(state)
                return Verdict(replace(took, opening=False), (ONE_DRAW,) if state.drawn else ())
            case Lay(cards, group):
                state = moves.onto_table(moves.from_hand(state, cards), cards, group, state.mover)
                return Verdict(replace(state, laid=state.laid + len(cards)))
            case Regroup(cards, group):
                for card in cards:
                    state = moves.off_table(state, card, state.mover)
                return Verdict(moves.tidied(moves.onto_table(state, cards, group, state.mover)))
            case PickUp(cards):
                return _pick_up(state, cards)
            case Discard(card, excused):
                return _discard(state, card, excused)
            case GoOut():
                return _go_out(state, action)
            case SetTable():
                return Verdict(moves.set_table(state, action))

    def with_turn(self, state: State, seat: Seat, action: Action) -> State:
        return state if seat == state.mover else moves.turn_of(state, seat)

    def leaders(self, state: State) -> tuple[Seat, ...]:
        return seats_with(state.hands, min(state.hands))

    def standing(self, state: State) -> Standing:
        return state.standing(state.mover)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        kinds: list[type[Action]] = [SetTable, TurnUp] if state.opening else [SetTable]
        if not state.groups:
            kinds.append(ChooseWild)
        if seat == state.mover:
            kinds += [Lay, Discard] if state.drawn else [Lay, Discard, Draw]
            kinds += [Regroup, PickUp] if state.groups else []
        if seat == state.mover or seat == last_to_discard(state):
            kinds.append(GoOut)
        if any(g.seat == seat and not judge_group(g.cards, state).good for g in state.groups):
            kinds.append(PickUp)
        return kinds

    def census(self, state: State) -> Census:
        return Census(state.discards + state.on_table, state.stock + sum(state.hands))


def last_to_discard(state: State) -> Seat:
    return (state.mover - 1) % len(state.hands)


def _wild(rank: int, settings: Settings) -> int:
    if not ACE <= rank <= KING:
        raise Impossible("The wild rank is one from ace to king.")
    if rank not in settings.ranks:
        raise Impossible(f"This deck has no {rank_words(rank)}s. Choose another wild rank.")
    return rank


def _pick_up(state: State, cards: tuple[Card, ...]) -> Verdict[State]:
    if not cards:
        raise Impossible("Which cards?")
    groups, fouls = state.groups, set()
    for card in cards:
        group = groups[moves.group_of(state, card)]
        good = judge_group(group.cards, state).good
        seat = state.mover if good else group.seat
        if good and not group.fresh:
            fouls.add(TABLE_TO_HAND)
        laid = max(0, state.laid - (seat == state.mover))
        state = moves.off_table(state, card, seat)
        state = replace(state, hands=plus(state.hands, seat, 1), laid=laid)
    return Verdict(moves.tidied(state), tuple(fouls))


def _discard(state: State, card: Card, excused: bool) -> Verdict[State]:
    seat = state.mover
    fouls = [KEEP_A_DISCARD] if state.drawn and not state.hands[seat] else []
    state = moves.from_hand(state, [card])
    closing = not state.hands[seat]
    fouls += _bad_melds(state, seat, closing)
    state = replace(state, discards=(*state.discards, card))
    if closing and (excused or not fouls):
        return Verdict(replace(state, winners=(seat,)))
    return Verdict(moves.turn_of(state, (seat + 1) % len(state.hands)), tuple(fouls))


def _go_out(state: State, out: GoOut) -> Verdict[State]:
    """Apply `GoOut`. A closing hand that fails is picked up again, so nothing changes."""
    seat, name, moving = out.seat, state.players[out.seat], out.seat == state.mover
    if not moving and seat != last_to_discard(state):
        raise Impossible(f"{name} can go out only on their own turn.")
    if len(out.cards) > HAND + 1:
        raise Impossible(f"A closing hand is {HAND} cards at most, without the closing card.")
    after = state if moving else replace(moves.handed_back(state, seat), mover=seat, drawn="stock")
    after = moves.from_hand(after, ())
    due = after.hands[seat] - moving
    melds = split_into_melds(out.cards, state.wild, state.settings.ranks)
    fouls = [BAD_CLOSE] if melds is None else []
    if due < 0:
        fouls.append(KEEP_A_DISCARD)
    elif due != len(out.cards):
        counts = f"{name} has {due} more to show, not {len(out.cards)}"
        fouls.append(Foul("cards-left", f"Every card but the closing one is melded. {counts}."))
    fouls += _bad_melds(after, seat, closing=True)
    if fouls and not out.excused:
        return Verdict(state, tuple(fouls))
    after = moves.from_hand(after, out.cards)
    for meld in (out.cards,) if melds is None else melds:
        after = moves.onto_table(after, meld, None, seat)
    if moving and after.hands[seat]:
        after = replace(moves.from_hand(after, [UNKNOWN]), discards=(*after.discards, UNKNOWN))
    return Verdict(replace(after, winners=(seat,)))


def _bad_melds(state: State, seat: Seat, closing: bool) -> list[Foul]:
    """Return a foul for each bad meld laid this turn, and for older ones too if going out."""
    return [
        Foul("bad-meld", f"Meld {number} is not good. {ruling.words}")
        for number, group in enumerate(state.groups, start=1)
        if group.seat == seat and (closing or group.fresh)
        if not (ruling := judge_group(group.cards, state)).good
    ]

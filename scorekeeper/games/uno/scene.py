"""What Uno shows and offers: the colour, value, direction and turn in force."""

from collections.abc import Iterator

from referee.core.cards import COLOURS, WILDS
from referee.core.game import Foul
from referee.core.shedding import Draw, SetTable, TakeBack
from referee.games.uno.plays import number, pile_words, rule_on
from referee.games.uno.state import Catch, Challenge, NameColour, Play, Regroup, State
from scorekeeper.layouts import shedding
from scorekeeper.session.asks import AskCards, ask_seat
from scorekeeper.session.scene import Group, Offer, Panel, Scene

_ONE = (AskCards("cards", "Which card?", fewest=1, most=1),)
_TWO = (AskCards("cards", "Which two cards?", fewest=2, most=2),)


def table(state: State, foul: Foul | None) -> Iterator[Group]:
    """Yield the piles. The last play lies on the card that it answered."""
    played, force = len(state.pile[-1].cards) if state.pile else 0, state.fair.force
    cards = state.cards[-played - 1 :]
    wrong = tuple(range(len(cards) - played, len(cards))) if foul else ()
    value = "" if force.value in (*WILDS, None) else pile_words(force).split(" ", 2)[-1]
    note = f"{force.colour or ''} {value}".strip().capitalize() if force.colour else ""
    yield Group("The pile", cards, note, fanned=True, faulty=wrong, colour=force.colour)
    yield Group("Draw pile", face_down=state.stock)


def scene(state: State, foul: Foul | None) -> Scene:
    fair, players = state.fair, state.players
    notes = {seat: "Uno!" for seat, held in enumerate(fair.hands) if held == 1}
    if fair.force.owed and state.winners is None:
        notes[fair.force.mover] = f"draws {fair.force.owed}"
    if state.winners is not None:
        now = Panel("The game is over", ("The numbers above are the cards left in each hand.",))
    elif not fair.pile:
        turn_up = Offer("Turn up a card", Play(()), _ONE, "primary")
        now = Panel("Turn up the first card", ("Deal 7 cards each first.",), (turn_up,))
    else:
        title = f"{players[fair.mover]} to play"
        if foul:
            title = "Out of turn" if foul.rule == "out-of-turn" else "That does not go"
        lines, offers = tuple(_lines(state)), tuple(_offers(state))
        now = Panel(title, lines, offers, tone="bad" if foul else None, seat=fair.mover)
    questions, repairs = shedding.who_is_out(state), tuple(_repairs(fair))
    return Scene(now, tuple(table(state, foul)), questions=questions, repairs=repairs, notes=notes)


def _lines(state: State) -> Iterator[str]:
    fair, last, players = state.fair, state.pile[-1], state.players
    force = fair.force
    if (
        len(last.cards) == 2
        and not state.foul
        and not (sum_ := rule_on(last.cards, last.before)).broken
    ):
        yield sum_.reason
    if force.owed and state.settings.stacking:
        yield f"Draw {force.owed}, or pass the debt on with the same kind of card."
    elif force.owed:
        yield f"{players[force.mover]} draws {force.owed}, and misses a turn."
    if force.colour is None and force.value in WILDS:
        yield "Tap the colour to have the next card checked, or just play on."
    if len(players) > 2:
        way = "left" if force.direction == 1 else "right"
        yield f"Play goes to the {way}: {players[fair.beyond(fair.mover)]} is next."


def _offers(state: State) -> Iterator[Offer]:
    fair, players = state.fair, state.players
    force, name = fair.force, players[fair.mover]
    if state.foul:
        yield Offer("It is taken back", TakeBack(), weight="primary")
    if state.colour_open and force.value in WILDS:
        for colour in COLOURS:
            pressed = colour == force.colour
            yield Offer(colour.capitalize(), NameColour(colour), colour=colour, pressed=pressed)
    yield Offer("Play a card", Play(()), _ONE)
    if force.value is None or number(force.value) is not None:
        yield Offer("Play a pair", Play(()), _TWO)
    if force.owed and state.settings.stacking:
        yield Offer(f"{name} draws {force.owed}", Draw(), seat=fair.mover)
    else:
        yield Offer(f"{name} draws", Draw(), seat=fair.mover)
        yield Offer(f"{name} draws and plays it", Draw(plays=True), seat=fair.mover)
    if state.challengeable:
        yield Offer("Challenged: the colour was held", Challenge(True), weight="small")
        yield Offer("Challenged: it was not", Challenge(False), weight="small")
    if plays := state.regrouped:
        label = "Those two were one pair" if len(plays) == 1 else "That was two turns"
        yield Offer(label, Regroup(), weight="small")
    if (seat := state.played) is not None:
        yield shedding.credit(players, seat)
        if state.hands[seat] == 1 and not state.foul:
            yield Offer(f"{players[seat]} did not say Uno", Catch(seat), weight="small")


def _repairs(state: State) -> Iterator[Offer]:
    players = state.players
    yield shedding.set_table(players)
    if not state.pile:
        return
    yield shedding.count_hands("Count the hands", state)
    if len(players) > 2:
        other_way = SetTable(state.cards[-1], direction=-state.force.direction)
        yield Offer(
            "Play goes the other way", other_way, (ask_seat("mover", "Who is to play?", players),)
        )
    yield Offer("Somebody did not say Uno", Catch(0), (ask_seat("player", "Who?", players),))
    who = ask_seat("seat", "Who played it?", players)
    yield Offer("A card was played out of turn", Play(()), (who, *_ONE))

"""What Mafia shows. Outside its secret panel, a phone looks the same whatever its role."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee.core.cards import Card
from referee.core.game import Seat
from referee.games.mafia.rules import Accuse, Banish, Dawn, Dusk, Leave, Pick, Role, StandIn, View
from scorekeeper.session.asks import AskChoice, Option, ask_seat
from scorekeeper.session.scene import Group, Offer, Panel, Scene
from scorekeeper.wording import count, listed

_CARDS: Mapping[Role, Card] = {"mafia": "JS", "doctor": "QS", "detective": "KS", "villager": "7S"}
_TITLES: Mapping[Role, str] = {
    "mafia": "You are mafia",
    "doctor": "You are the doctor",
    "detective": "You are the detective",
    "villager": "You are a villager",
}
_TASKS: Mapping[Role, str] = {
    "mafia": "Tap who is to die. If the mafia's taps tie, nobody does.",
    "doctor": "Tap who is to be saved. It may be you.",
    "detective": "Tap who is to be investigated. You will hear at dawn.",
    "villager": "Tap whom you suspect. It only hides who else is tapping.",
}


def scene(view: View, seat: Seat | None, players: Sequence[str]) -> Scene:
    if view.winners is not None:
        return Scene(_ending(view, players), tuple(cards(view, players)))
    now = view.now
    return Scene(
        replace(_status(view, seat, players), offers=tuple(_offers(view, seat, players))),
        tuple(_village(view, players)) if seat is None else (),
        secret=None if seat is None else _secret(view, seat, players),
        repairs=tuple(_repairs(view, players)) if seat is None else (),
        repairs_for="Someone cannot play",
        notes={one: _note(view, one, players) for one in range(len(players))},
        cover=f"{'night' if now.night else 'day'} {now.round}",
    )


def cards(view: View, players: Sequence[str]) -> Iterator[Group]:
    for seat, role in view.roles.items():
        note = role if seat in view.alive else f"{role}, ghost"
        yield Group(players[seat], (_CARDS[role],), note, seat)


def result(view: View, players: Sequence[str]) -> str:
    """Return the result of the last night or day. It never says why nobody died."""
    last = view.past[-1]
    who = "Nobody" if last.removed is None else players[last.removed]
    return f"{who} {'died in the night' if last.night else 'was voted out'}."


def _village(view: View, players: Sequence[str]) -> Iterator[Group]:
    votes = Counter(() if view.now.night else view.now.choices.values())
    for seat, name in enumerate(players):
        if seat in view.alive:
            note = count(votes[seat], "vote") if votes[seat] else ""
            yield Group(name, note=note, seat=seat, face_down=1)
        else:
            shown = (_CARDS[view.ghosts[seat]],) if seat in view.ghosts else ()
            yield Group(name, shown, "ghost", seat)


def _ending(view: View, players: Sequence[str]) -> Panel:
    mafia = tuple(seat for seat, role in view.roles.items() if role == "mafia")
    village = tuple(seat for seat in view.roles if seat not in mafia)
    titles = {mafia: "The mafia win", village: "The village wins"}
    lines = (result(view, players),) if view.past else ()
    named = f"The mafia: {listed(players[seat] for seat in mafia)}."
    return Panel(titles.get(view.winners or (), "The game was ended"), (*lines, named))


def _status(view: View, seat: Seat | None, players: Sequence[str]) -> Panel:
    now, lines = view.now, [result(view, players)] if view.past else []
    if seat is not None and seat not in view.alive:
        lines.append("You are a ghost: stay silent. You still win if your side does.")
    elif not now.night:
        lines.append("Everyone takes a look at their secret. Then talk it over, and vote.")
    elif seat is not None:
        lines.append("Hide your screen, then open your secret and tap a name.")
    elif view.past:
        lines.append("Everyone hides their screen, and taps a name.")
    else:
        lines.append("Invite a phone for each player. Everyone reads their role, and taps a name.")
    if len(view.alive) == 2:
        lines.append("Two can tie for ever. If you do, end the game with no winner.")
    if seat is None:  # On a phone it would move the buttons as it changed.
        lines.append(f"Waiting for {listed(players[one] for one in view.awaited)}.")
    title = f"{'Night' if now.night else 'Day'} {now.round}"
    return Panel(title, tuple(lines), tone="night" if now.night else None)


def _note(view: View, seat: Seat, players: Sequence[str]) -> str:
    if seat not in view.alive:
        return f"ghost, {view.ghosts[seat]}" if seat in view.ghosts else "ghost"
    if seat in view.awaited:
        return "to tap" if view.now.night else "to vote"
    if view.now.night:
        return "has tapped"
    target = view.now.choices[seat]
    return f"votes {'nobody' if target is None else players[target]}"


def _offers(view: View, seat: Seat | None, players: Sequence[str]) -> Iterator[Offer]:
    now = view.now
    if now.night:
        return
    if seat is None:
        whom = _ask_target("Who is voted out?", view, players)
        yield Offer("Vote by a show of hands", Banish(now.round), (whom,))
        if now.choices:
            yield Offer("Count the votes so far", Dusk(now.round))
        return
    for option in _ask_target("", view, players).options:
        pressed = seat in now.choices and now.choices[seat] == option.seat
        vote = Accuse(seat, now.round, option.seat)
        yield Offer(option.label, vote, seat=option.seat, pressed=pressed)


def _ask_target(title: str, view: View, players: Sequence[str]) -> AskChoice:
    living = ask_seat("target", title, players, view.alive).options
    return AskChoice("target", title, (*living, Option("Nobody", None)))


def _repairs(view: View, players: Sequence[str]) -> Iterator[Offer]:
    now, anyone = view.now, view.awaited[0]
    who = ask_seat("seat", "Who?", players, view.awaited)
    if now.night:
        whom = ask_seat("target", "Everyone else, look away. Tap a name.", players, view.alive)
        yield Offer("Tap here for a dead phone", StandIn(anyone, now.round, anyone), (who, whom))
        yield Offer("End the night without the rest", Dawn(now.round))
    else:
        whom = _ask_target("Who gets the vote?", view, players)
        yield Offer("Vote here for a dead phone", Accuse(anyone, now.round), (who, whom))
    leaver = ask_seat("seat", "Who becomes a ghost?", players, view.alive)
    yield Offer("A player has to leave", Leave(anyone), (leaver,))


def _secret(view: View, seat: Seat, players: Sequence[str]) -> Panel:
    now, role = view.now, view.roles[seat]
    lines, offers = list(_knowledge(view, seat, players)), []
    if now.night and seat in view.alive:
        lines.append(_TASKS[role])
        picked = now.choices.get(seat)
        offers = [
            Offer(players[one], Pick(seat, now.round, one), seat=one, pressed=one == picked)
            for one in view.alive
        ]
    return Panel(_TITLES[role], tuple(lines), tuple(offers), tone="night")


def _knowledge(view: View, seat: Seat, players: Sequence[str]) -> Iterator[str]:
    if view.roles[seat] != "mafia":
        yield "You win when all the mafia are gone."
        for suspect, is_mafia in view.findings.items():
            yield f"{players[suspect]} is {'mafia' if is_mafia else 'not mafia'}."
        return
    partners = [one for one, role in view.roles.items() if role == "mafia" and one != seat]
    yield f"With you: {listed(players[one] for one in partners) or 'nobody'}."
    for partner in (one for one in partners if view.now.night and one in view.alive):
        target = view.now.choices.get(partner)
        whom = "nobody yet" if target is None else players[target]
        yield f"{players[partner]} has tapped {whom}."

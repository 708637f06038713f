"""Mafia, with the referee as moderator.

Whether an action is open or refused never depends on a role, since anyone could try it and see.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from referee.core import house_game as game
from referee.core.common import check_seats
from referee.core.game import Impossible, Seat, Verdict

Role: TypeAlias = Literal["mafia", "doctor", "detective", "villager"]
Choices: TypeAlias = Mapping[Seat, Seat | None]  # whom each player has named

FAIR_FROM = 7  # With fewer players two Jacks are favoured, so one is allowed.
_JACKS_IN_A_DECK = 4


@dataclass(frozen=True)
class Settings(game.Settings):
    jacks: int = 2
    equal_wins: bool = False  # the mafia need only equal the rest
    open_ghosts: bool = False  # a ghost's role is told to all
    roles: tuple[Role, ...] = ()  # by seat. Secret.


@dataclass(frozen=True)
class Pick:
    """Everyone's tap at night. It can be changed until dawn."""

    seat: Seat
    round: int
    target: Seat


@dataclass(frozen=True)
class StandIn:
    """The tap of a player whose phone has failed. It cannot overrule one that is in."""

    seat: Seat
    round: int
    target: Seat


@dataclass(frozen=True)
class Dawn:
    """The night ends without the taps that are missing."""

    round: int


@dataclass(frozen=True)
class Accuse:
    """An open vote by day, for a player or for nobody. It can be changed until the last is in."""

    seat: Seat
    round: int
    target: Seat | None = None


@dataclass(frozen=True)
class Dusk:
    """The day ends on the votes cast so far."""

    round: int


@dataclass(frozen=True)
class Banish:
    """The day ends on a show of hands."""

    round: int
    target: Seat | None = None


@dataclass(frozen=True)
class Leave:
    """A player who cannot go on becomes a ghost."""

    seat: Seat


Action: TypeAlias = Pick | StandIn | Dawn | Accuse | Dusk | Banish | Leave


@dataclass(frozen=True)
class Phase:
    """A night or a day. Each round has one of each, the night first."""

    round: int = 1
    night: bool = True
    choices: Choices = field(default_factory=dict)
    removed: Seat | None = None


@dataclass(frozen=True)
class State(game.HouseState):
    settings: Settings
    alive: tuple[Seat, ...]
    now: Phase = field(default_factory=Phase)
    past: tuple[Phase, ...] = ()


@dataclass(frozen=True)
class View:
    alive: tuple[Seat, ...]
    awaited: tuple[Seat, ...]
    now: Phase  # here and in `past`, a night holds only the choices that the seat may know
    past: tuple[Phase, ...]
    roles: Mapping[Seat, Role]  # those that the seat knows
    ghosts: Mapping[Seat, Role]  # those that everyone knows, by a setting
    findings: Mapping[Seat, bool]  # the detective's: whether each is mafia
    winners: tuple[Seat, ...] | None


def roles_for(players: int, jacks: int) -> tuple[Role, ...]:
    """Return the roles to shuffle and deal."""
    fewest, most = 1 if players < FAIR_FROM else 2, min(_JACKS_IN_A_DECK, (players - 1) // 2)
    if not fewest <= jacks <= most:
        raise Impossible(f"With {players} players, deal {fewest} to {most} Jacks. How many?")
    counts: Counter[Role] = Counter(
        {"mafia": jacks, "doctor": 1, "detective": 1, "villager": players - jacks - 2}
    )
    return tuple(counts.elements())


def most_named(targets: Iterable[Seat | None]) -> Seat | None:
    """Return the target with the most votes, or None in a tie."""
    top = Counter(targets).most_common(2)
    return top[0][0] if top and (len(top) == 1 or top[0][1] > top[1][1]) else None


class Mafia(game.HouseGame[Settings, State, Action, View]):
    name = "mafia"
    title = "Mafia"
    players = range(5, 13)
    uses_cards = False
    tags: Mapping[str, type[Action]] = {
        "pick": Pick,
        "stand-in": StandIn,
        "dawn": Dawn,
        "accuse": Accuse,
        "dusk": Dusk,
        "banish": Banish,
        "leave": Leave,
    }

    def deal(self, settings: Settings) -> State:
        players = len(settings.players)
        if sorted(roles_for(players, settings.jacks)) != sorted(settings.roles):
            raise Impossible("The roles have not been dealt, one to each player.")
        return State(settings, tuple(range(players)))

    def play(self, state: State, action: Action) -> Verdict[State]:
        if isinstance(action, Leave):
            _check_alive(state, action.seat)
            return Verdict(_closed_if_complete(_without(state, action.seat)))
        night = isinstance(action, Pick | StandIn | Dawn)
        if (action.round, night) != (state.now.round, state.now.night):
            raise Impossible(f"It is not {'night' if night else 'day'} {action.round} now.")
        if isinstance(action, StandIn) and action.seat in state.now.choices:
            raise Impossible(f"{state.players[action.seat]} has tapped already.")
        if isinstance(action, Pick | StandIn | Accuse):
            _check_alive(state, action.seat, action.target)
            now = replace(state.now, choices={**state.now.choices, action.seat: action.target})
            return Verdict(_closed_if_complete(replace(state, now=now)))
        if isinstance(action, Banish):
            _check_alive(state, action.target)
            return Verdict(_closed(replace(state, now=Phase(action.round, False)), action.target))
        return Verdict(_closed(state, _doomed(state)))

    def view(self, state: State, seat: Seat | None) -> View:
        roles, over = state.settings.roles, state.winners is not None
        role = None if seat is None else roles[seat]
        ours = {s for s, its in enumerate(roles) if over or s == seat or its == role == "mafia"}
        ghosts = set(range(len(roles))) - set(state.alive) if state.settings.open_ghosts else set()

        def told(phase: Phase) -> Phase:
            known = sorted(s for s in phase.choices if s in ours or not phase.night)
            return replace(phase, choices={s: phase.choices[s] for s in known})

        nights = (phase for phase in state.past if phase.night and role == "detective")
        suspects = (target for night in nights for s, target in night.choices.items() if s == seat)
        return View(
            state.alive,
            () if over else _awaited(state),
            told(state.now),
            tuple(map(told, state.past)),
            {s: roles[s] for s in sorted(ours | ghosts)},
            {s: roles[s] for s in sorted(ghosts)},
            {s: roles[s] == "mafia" for s in suspects if s is not None},
            state.winners,
        )

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        if seat in state.alive:
            yield Pick if state.now.night else Accuse


def _check_alive(state: State, *seats: Seat | None) -> None:
    check_seats(state.players, *seats)
    for seat in seats:
        if seat is not None and seat not in state.alive:
            raise Impossible(f"{state.players[seat]} is a ghost.")


def _awaited(state: State) -> tuple[Seat, ...]:
    return tuple(seat for seat in state.alive if seat not in state.now.choices)


def _doomed(state: State) -> Seat | None:
    choices, roles = state.now.choices, state.settings.roles
    if state.now.night:
        named = most_named(target for s, target in choices.items() if roles[s] == "mafia")
        named = None if named == choices.get(roles.index("doctor")) else named
    else:
        named = most_named(choices.values())
    return named if named in state.alive else None


def _closed_if_complete(state: State) -> State:
    return state if _awaited(state) or state.winners is not None else _closed(state, _doomed(state))


def _closed(state: State, removed: Seat | None) -> State:
    now = state.now
    following = Phase(now.round, False) if now.night else Phase(now.round + 1)
    state = replace(state, now=following, past=(*state.past, replace(now, removed=removed)))
    return state if removed is None else _without(state, removed)


def _without(state: State, ghost: Seat) -> State:
    """Make a player a ghost. If that ends the game, a whole side wins, with its ghosts."""
    roles, alive = state.settings.roles, tuple(seat for seat in state.alive if seat != ghost)
    mafia = sum(roles[seat] == "mafia" for seat in alive)
    winners = None
    if not mafia or mafia + state.settings.equal_wins > len(alive) - mafia:
        winners = tuple(s for s, role in enumerate(roles) if (role == "mafia") == bool(mafia))
    choices = {seat: target for seat, target in state.now.choices.items() if seat != ghost}
    return replace(state, alive=alive, now=replace(state.now, choices=choices), winners=winners)

"""`python -m benchmarks.taps`: the taps that a game takes, with the camera watching.

The players look at the screen after each move. They answer its questions, and if it is wrong they
undo and tap the moves in. That is set against the fewest taps that the same game takes with a
camera that reads every face-up card and nothing else. What is only spoken counts in neither.
"""

import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from benchmarks.filmed import house, taught
from benchmarks.filmed.script import Moved, Script, Start
from benchmarks.filmed.watching import Referee, table
from referee.core.picture_cards import face
from scorekeeper.games.bluff.laying import NameValue, waiting
from scorekeeper.session.game_session import Undo
from vision.render.living_room import LivingRoom
from vision.render.rng import Rng

BAR = 0.5
# Each game's script, its players, and what the screen has to have right.
GAMES: dict[str, tuple[Callable[[int, Rng], Script], int, Callable[[Any], object]]] = {
    "bluff": (house.bluff, 3, lambda state: (state.hands, state.claim)),
    "skull": (house.skull, 3, lambda state: (state.down, state.wins)),
    "uno": (house.uno, 3, lambda state: (state.hands, state.cards[-1:], state.winners)),
    "merge-request": (house.merge_request, 3, lambda state: (state.piles, state.hands)),
    "go-fish": (taught.go_fish, 3, lambda state: ([lay.seat for lay in state.laid], state.winners)),
    "solitaire": (
        taught.solitaire,
        1,
        lambda state: ([sorted(map(face, pile.series)) for pile in state.piles], state.stock),
    ),
}


def played(script: Script, room: LivingRoom) -> Counter[str]:
    start, tally, pending = next(script), Counter[str](), list[Moved]()
    assert isinstance(start, Start)
    with table(start) as watched, table(start) as told:
        referee, truth = Referee(watched, start, room), Referee(told, start, room)
        shown, agreed = GAMES[start.game][2], 0

        def is_right() -> bool:
            return bool(shown(referee.session.log.state) == shown(truth.session.log.state))

        for event in script:
            if not isinstance(event, Moved | Start):
                referee.see(event)
            elif isinstance(event, Moved):
                truth.do(event.action)
                pending.append(event)
                tally.update(moves=1, unaided=event.unaided, taps=_answered(referee, event))
                if event.shows_later:
                    continue
                if not is_right():
                    taps = _entered(referee, agreed, pending)
                    tally.update(taps=taps)
                    print(f"  at {referee.time:.0f} s, {taps} for {event.action}")
                pending, agreed = [], len(referee.session.log.steps)
    return tally


def _answered(referee: Referee, moved: Moved) -> int:
    """Answer what the screen asks about a move, and return the taps that count."""
    taps, session, action = 0, referee.session, moved.action
    if moved.is_spoken:
        referee.do(action)
    if getattr(action, "rank", None) and waiting(session):
        referee.do(NameValue(action.rank))
    for offer in (offer for panel in referee.scene.questions for offer in panel.offers):
        if offer.seat is not None and offer.seat == moved.seat:
            referee.do(offer.deed)
            taps += 1
    last = referee.session.log.last_step
    for offer in (offer for row in referee.scene.now.footer for offer in row.offers):
        is_new = last and getattr(last.move.action, "seat", None) == moved.seat
        if is_new and not offer.pressed and offer.label == str(getattr(action, "count", "")):
            referee.do(offer.deed)
            taps += 1
    return taps


def _entered(referee: Referee, agreed: int, moves: list[Moved]) -> int:
    """Undo what the screen has wrong, tap these moves in, and return the taps."""
    taps = 0
    while len(referee.session.log.steps) > agreed:
        referee.do(Undo())
        taps += 1
    for moved in moves:
        referee.do(moved.action)
    return taps + sum(moved.taps for moved in moves if not moved.is_spoken)


@click.command()
@click.option("--seed", default="held out")
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
def main(seed: str, games: tuple[str, ...]) -> None:
    failed = False
    for game in games or GAMES:
        (script, players, _), rng = GAMES[game], Rng(f"{seed} {game}")
        tally = played(script(players, rng), LivingRoom(rng.randrange(10**6)))
        print(
            f"{game}: {tally['taps']} taps for {tally['moves']} moves, against {tally['unaided']}"
        )
        failed |= tally["taps"] > BAR * tally["unaided"]
    sys.exit(failed)


if __name__ == "__main__":
    main()

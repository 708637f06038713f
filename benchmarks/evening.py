"""`python -m benchmarks.evening`: whole games, on a wobbling stand and under shadows.

Nobody corrects anything. A question about whose a move was is answered, and counts against the
referee, except the first about each player in a game with no turns.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import cycle
from statistics import median
from typing import Any

import click

from benchmarks.filmed import lingo, loonacy, rat_slap
from benchmarks.filmed.script import Moved, Script, Start
from benchmarks.filmed.watching import Referee, table
from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from referee.core.picture_cards import face
from referee.core.tile_game import Placement
from referee.games.loonacy.rules import Land
from referee.games.rat_slap.rules import Flip, Slap
from scorekeeper.session.log import Step
from vision.render.living_room import LivingRoom
from vision.render.rng import Rng

MOVES_BAR, OWNERS_BAR = 0.99, 0.97
CAMERA_RATE = 30  # frames a second, over which the work is averaged
# Each game's script, and the bar for a frame in yardsticks.
GAMES = {
    "lingo": (lingo.script, 0.06),
    "loonacy": (loonacy.script, 0.15),
    "rat-slap": (rat_slap.script, 0.15),
    "taught-pack": (rat_slap.with_a_taught_pack, 0.2),
}


def _what(action: Any) -> object:
    """Return what an action did, without who did it or how it was seen."""
    match action:
        case Placement():
            return tuple(sorted(action.letters.values()))
        case Land():
            return face(action.card)
        case Flip():
            return action.card
    return type(action).__name__, getattr(action, "winners", None)


def _moves(referee: Referee) -> Iterator[tuple[Step[Any, Any], int | None]]:
    """Yield the logged moves that a script tells of, with their players."""
    session = referee.session
    for step in session.log.steps:
        action = step.move.action
        if isinstance(action, Placement):
            yield step, step.before.mover
        elif hasattr(session.table, "author") and not (
            isinstance(action, Land) and not step.before.tops[action.pile]
        ):
            yield step, session.table.author(step)


def played(
    script: Script, room: LivingRoom, until: float, between: Callable[[], object]
) -> Counter[str]:
    """Watch a game for at most so many seconds, and return the tallies."""
    start, truth, asked = next(script), list[Moved](), set[int]()
    assert isinstance(start, Start)
    with table(start) as manager:
        referee = Referee(manager, start, room)
        for event in script:
            if not isinstance(event, Moved | Start):
                referee.see(event)
            elif isinstance(event, Moved):
                truth.append(event)
                if _answered(referee, event):
                    asked.add(len(truth) - 1)
                between()
                if referee.time > until:
                    break
        return _tallies(referee, truth, asked)


def _answered(referee: Referee, moved: Moved) -> bool:
    """Answer a question about who made the last move, if there is one."""
    last = referee.session.log.last_step
    for offer in (offer for panel in referee.scene.questions for offer in panel.offers):
        if (
            last
            and offer.seat == moved.seat
            and getattr(offer.deed, "move", None) == last.move.id
            and offer.seat is not None
        ):
            referee.do(offer.deed)
            return True
    return False


def _tallies(referee: Referee, truth: Sequence[Moved], asked: set[int]) -> Counter[str]:
    logged = list(_moves(referee))
    ours, theirs = [_what(m.action) for m in truth], [_what(s.move.action) for s, _ in logged]
    tally: Counter[Any] = Counter(fouls=sum(bool(step.verdict.fouls) for step, _ in logged))
    tally.update({"work": referee.work, "seconds": referee.time})
    met: set[int | None] = set()
    for kind, start, end, at, to in SequenceMatcher(None, ours, theirs, False).get_opcodes():
        tally["moves"] += max(end - start, to - at)
        if kind != "equal":
            print(f"  move {start + 1}: {ours[start:end]} was taken for {theirs[at:to]}")
            continue
        tally["moves right"] += end - start
        for number, (_, seat) in enumerate(logged[at:to], start):
            moved = truth[number]
            is_introduction = isinstance(moved.action, Land) and moved.seat not in met
            met.add(moved.seat)
            if isinstance(moved.action, Placement | Land | Flip | Slap) and not (
                is_introduction and number in asked
            ):
                verdict = "asked" if number in asked else "right" if seat == moved.seat else "wrong"
                tally.update(("owners", f"owners {verdict}"))
                if verdict != "right":
                    print(f"  move {number + 1}: its owner was {verdict}")
    return tally


@click.command()
@click.option("--minutes", default=30.0, help="Of each game. One that ends is followed by another.")
@click.option("--seed", default="held out")
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
def main(minutes: float, seed: str, games: tuple[str, ...]) -> None:
    one_pass, failed, total = yardstick(), False, Counter[str]()
    for game in games or GAMES:
        (script, bar), tally, sticks = GAMES[game], Counter[str](), list[float]()
        rng, players = Rng(f"{seed} {game}"), cycle((3, 5, 2, 4))
        while (left := 60 * minutes - tally["seconds"]) > 0:
            room = LivingRoom(rng.randrange(10**6))
            timing = lambda sticks=sticks: sticks.append(seconds(one_pass))  # noqa: E731
            tally.update(played(script(next(players), rng), room, left, timing))
        right = tally["moves right"] / tally["moves"]
        a_frame = tally["work"] / tally["seconds"] / CAMERA_RATE / median(sticks)
        print(f"{game}: {right:.1%} of {tally['moves']} moves right (bar {MOVES_BAR:.0%})")
        print(f"  false fouls: {tally['fouls']}; a frame: {a_frame:.3f} yardsticks (bar {bar:g})")
        asked, wrong = tally["owners asked"], tally["owners wrong"]
        print(f"  of {tally['owners']} owners, {asked} were asked for and {wrong} wrong")
        failed |= right < MOVES_BAR or tally["fouls"] > 0 or a_frame > bar
        total.update(tally)
    owners = total["owners right"] / total["owners"]
    print(f"owners right without a question: {owners:.1%} (bar {OWNERS_BAR:.0%})")
    sys.exit(failed or owners < OWNERS_BAR)


if __name__ == "__main__":
    main()

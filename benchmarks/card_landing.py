"""`python -m benchmarks.card_landing`: naming a card that lands on a pile, in yardsticks."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import mean, median
from time import perf_counter

from benchmarks.card_game import grainy
from benchmarks.first_read import seconds
from benchmarks.yardstick import yardstick
from vision.faces.following import Follower
from vision.faces.names import NAMES
from vision.faces.reading import reader
from vision.faces.seen import Pack
from vision.scenes.cards.film import TOUCHES
from vision.scenes.dice import Dice
from vision.scenes.faces.film import TABLE, FaceFilm
from vision.scenes.film import FRAME_RATE

BAR = 1.5
FRAMES_BAR = 3  # after the one in which it touches: the hand must uncover it, and it must lie still
_TABLE = replace(TABLE, span=56, size=(1280, 720), wear=0.3)
_CARDS = 7


def landings(pack: Pack, one_pass: Callable[[], object]) -> Iterator[tuple[float, int] | None]:
    """For each card, all the work from its touching the pile to its name, and the frames seen."""
    film, follower = FaceFilm(pack, _TABLE), Follower(reader(pack))
    first, *names = Dice("a pile").sample(NAMES[pack], _CARDS + 1)
    film.cut_to([film.tossed(first)])
    for frame in grainy(film.wait(0.5)):
        follower.see_frame(frame)
    for turn, name in enumerate(names):
        costs, sticks, told = [], [], []
        for number, frame in enumerate(grainy(film.land(name, bearing=90 + 180 * turn))):
            began = perf_counter()
            look = follower.see_frame(frame)
            costs.append(perf_counter() - began)
            told += [(face.guess, face.sure, number) for face in look.landed] if look else []
            if number % 3 == 0:  # Taken in turns, so that a busy moment slows both alike.
                sticks.append(seconds(one_pass))
        if [landed[:2] for landed in told] == [(name, True)]:
            at = told[0][2]
            yield sum(costs[TOUCHES : at + 1]) / median(sticks), at - TOUCHES
        else:
            yield None


def main() -> None:
    one_pass = yardstick()
    played = [landing for pack in NAMES for landing in landings(pack, one_pass)]
    named = [landing for landing in played if landing]
    if not named:
        sys.exit("No card was named.")
    costs, waits = zip(*named, strict=True)
    print(f"from landing to name, on average: {mean(costs):.2f} yardsticks of work (bar {BAR:g})")
    print(f"the slowest: {max(costs):.2f}")
    print(
        f"frames waited for it to rest, at {FRAME_RATE} a second: "
        f"{mean(waits):.1f} on average, {max(waits)} at most (bar {FRAMES_BAR})"
    )
    print(f"missed, misread or told twice: {len(played) - len(named)} of {len(played)}")
    sys.exit(mean(costs) > BAR or max(waits) > FRAMES_BAR or len(named) < len(played))


if __name__ == "__main__":
    main()

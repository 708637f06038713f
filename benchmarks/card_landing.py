"""`python -m benchmarks.card_landing`: naming a card that lands on a pile, in yardsticks."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import mean, median
from time import perf_counter

import click

from benchmarks.card_game import grainy
from benchmarks.delays import Delay, floors_option
from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from vision.cards.indexed.names import NAMES, Pack
from vision.cards.indexed.reading import reader
from vision.cards.tracker import CardTracker
from vision.render.cards.film import TOUCHES
from vision.render.faces.film import TABLE, FaceFilm
from vision.render.film import FRAME_RATE
from vision.render.rng import Rng

BAR, WORK_BAR = 1.0, 1.5
FRAMES_BAR = 3  # after the one in which it touches: the hand must uncover it, and it must lie still
_TABLE = replace(TABLE, span=56, size=(1280, 720), wear=0.3)
_CARDS = 12


@dataclass(frozen=True)
class Landing:
    """From the frame in which a card touches the pile until it has its name."""

    frames: int
    work: float  # yardsticks
    delay: Delay


def landings(pack: Pack, hasty: bool, one_pass: Callable[[], object]) -> Iterator[Landing]:
    film, tracker = FaceFilm(pack, _TABLE), CardTracker(reader(pack), 0.03)
    first, *names = Rng("a pile").sample(NAMES[pack], _CARDS + 1)
    film.cut_to([film.tossed(first)])
    for frame in grainy(film.wait(0.5)):
        tracker.see_frame(frame)
    for turn, name in enumerate(names):
        costs, sticks, told = [], [], []
        for number, frame in enumerate(grainy(film.land(name, bearing=90 + 180 * turn))):
            began = perf_counter()
            look = tracker.see_frame(frame, hasty)
            costs.append(perf_counter() - began)
            told += [(face.guess, face.sure, number) for face in look.landed] if look else []
            if number % 3 == 0:  # Taken in turns, so that a busy moment slows both alike.
                sticks.append(seconds(one_pass))
        if [landed[:2] for landed in told] != [(name, True)]:
            sys.exit(f"{name} was missed, misread or told twice: {told}")
        at, unit = told[0][2], median(sticks)
        frames = max(0, at - TOUCHES)
        work = sum(costs[at - frames : at + 1])
        yield Landing(frames, work / unit, Delay(frames / FRAME_RATE, costs[at], unit))


@click.command()
@floors_option
def main(floors: tuple[float, float, float] | None) -> None:
    one_pass = yardstick()
    hasty = list(landings("standard", True, one_pass))
    delays = [one.delay.yardsticks for one in hasty]
    average = Delay.average([one.delay for one in hasty])
    print(f"from touching the pile to its name: {mean(delays):.2f} yardsticks (bar {BAR:g})")
    print(f"that is the mean, with {average.parts}")
    print(f"the median is {median(delays):.2f}, and the most {max(delays):.2f}")
    print(
        f"cards that waited for a later frame: {sum(one.frames > 0 for one in hasty)} of {_CARDS}"
    )
    rested = [landing for pack in NAMES for landing in landings(pack, False, one_pass)]
    work, waits = mean(one.work for one in rested), [one.frames for one in rested]
    print(
        f"in games that let a card come to rest: {work:.2f} yardsticks of work (bar {WORK_BAR:g})"
    )
    print(
        f"and frames waited for, at {FRAME_RATE} a second: "
        f"{mean(waits):.1f} on average, {max(waits)} at most (bar {FRAMES_BAR})"
    )
    if floors:
        sys.exit(work > floors[0] or average.exceeds(*floors[1:]) or max(waits) > FRAMES_BAR)
    sys.exit(mean(delays) > BAR or work > WORK_BAR or max(waits) > FRAMES_BAR)


if __name__ == "__main__":
    main()

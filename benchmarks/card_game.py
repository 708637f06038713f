"""`python -m benchmarks.card_game`: a fast game of Loonacy on four piles, in yardsticks."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean, median

import click
import cv2
import numpy as np

from benchmarks.delays import Delay, floors_option
from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from referee.core.picture_cards import face
from referee.games.loonacy.rules import Land
from scorekeeper.cards.taught.spec import Choices
from scorekeeper.decks.store import STARTER
from scorekeeper.games.loonacy import demo
from scorekeeper.games.loonacy import spec as loonacy
from scorekeeper.library import Library
from scorekeeper.session.manager import SessionManager
from scorekeeper.storage.store import Store
from vision.capture.video import Frame
from vision.render.cards.film import TOUCHES, CardFilm, Reach
from vision.render.cards.table import CardSetting, CardTable
from vision.render.film import FRAME_RATE
from vision.render.rng import Rng
from vision.render.starter.deck import CARDS
from vision.render.viewpoint import Pose

FRAME_BAR, LANDING_BAR = 1 / 3, 3.0
_TABLE = CardSetting(seed=-11, span=56, size=(1280, 720), pose=Pose(tilt=20, spin=3), wear=0.3)
_CARDS, _FRAMES_APART = 30, 8  # a card a second, with no pause to draw
_GRAIN = 3  # grey levels of noise, new in every frame


def plays() -> list[tuple[tuple[int, int], Reach]]:
    """Cards that match, each by the ids of its pictures and with the hand that lays it."""
    rng, tops = Rng("a fast game"), list(demo.DEALT)
    unplayed, chosen = [card for card in CARDS if card not in tops], []
    for number in range(_CARDS):
        pile, card = rng.choice(
            [(n, card) for n, top in enumerate(tops) for card in unplayed if {*card} & {*top}]
        )
        unplayed.remove(card)
        tops[pile] = card
        reach = demo.laying(pile, card, rng.randrange(2), number * _FRAMES_APART)
        chosen.append((face((card[0] + 1, card[1] + 1)), reach))
    return chosen


def grainy(frames: Iterator[Frame]) -> Iterator[Frame]:
    rng = np.random.default_rng(0)
    for frame in frames:
        grain = rng.integers(0, 2 * _GRAIN + 1, frame.picture.shape, np.uint8)
        yield Frame(cv2.add(frame.picture, grain), frame.time)


@click.command()
@floors_option
def main(floors: tuple[float, float, float] | None) -> None:
    one_pass, played = yardstick(), plays()
    dealt = [demo.laying(pile, card, 0).card for pile, card in enumerate(demo.DEALT)]
    film = CardFilm(CardTable(_TABLE), dealt)
    costs, sticks, ruled = [], [], dict[tuple[int, int], int]()
    with tempfile.TemporaryDirectory() as folder:
        spec = loonacy.spec(Library(Path(folder)))
        with closing(SessionManager(Store(Path(folder) / "games.sqlite"), [spec])) as manager:
            manager.start(spec.settings_for(Choices(demo.PLAYERS, STARTER)))
            watcher = spec.watcher(manager)
            for frame in grainy(film.wait(2)):
                watcher.see_frame(frame)
            reaches = (reach for _, reach in played)
            for number, frame in enumerate(grainy(film.play(*reaches))):
                costs.append(seconds(partial(watcher.see_frame, frame)))
                if number % 4 == 0:  # Taken in turns, so that a busy moment slows both alike.
                    sticks.append(seconds(one_pass))
                now = manager.snapshot.session
                for step in now.log.steps if now else ():
                    if isinstance(step.move.action, Land) and not step.verdict.fouls:
                        ruled.setdefault(face(step.move.action.card), number)

    unit, missed = median(sticks), sum(card not in ruled for card, _ in played)
    # From the frame in which the card touches the pile: the frames waited for, then the work.
    delays = [
        Delay(max(0, ruled[card] - reach.after - TOUCHES) / FRAME_RATE, costs[ruled[card]], unit)
        for card, reach in played
        if card in ruled
    ]
    a_frame, landing = mean(costs) / unit, Delay.average(delays)
    print(f"yardstick: {1000 * unit:.0f} ms")
    print(f"a frame, on average: {a_frame:.2f} yardsticks (bar {FRAME_BAR:.2f})")
    print(f"from landing to ruling, on average: {landing.yardsticks:.2f} (bar {LANDING_BAR:g})")
    print(f"that is {landing.parts}")
    print(f"the slowest: {max(delay.yardsticks for delay in delays):.2f}")
    print(f"missed, misread or called a foul: {missed} of {_CARDS}")
    if floors:
        sys.exit(a_frame > floors[0] or landing.exceeds(*floors[1:]) or missed > 0)
    sys.exit(a_frame > FRAME_BAR or landing.yardsticks > LANDING_BAR or missed > 0)


if __name__ == "__main__":
    main()

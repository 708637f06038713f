"""`python -m benchmarks.people_counter`: counting one picture's people, in yardsticks."""

import sys
from functools import partial
from statistics import median

from benchmarks.measuring import seconds
from benchmarks.yardstick import yardstick
from vision.people import find_people
from vision.render.starter.deck import PICTURES
from vision.render.starter.render import picture

BAR = 1.0


def main() -> None:
    one_pass, pictures = yardstick(), [picture(number) for number in range(len(PICTURES))]
    find_people(pictures[0])
    # Taken in turns, so that a busy moment on the machine slows both alike.
    typical = median(seconds(partial(find_people, one)) / seconds(one_pass) for one in pictures)
    print(f"a picture: {typical:.2f} yardsticks (bar {BAR:g})")
    sys.exit(typical > BAR)


if __name__ == "__main__":
    main()

"""`python -m benchmarks.theme_judge`: the judge's answer to one turn, in yardsticks."""

import sys
from functools import partial
from statistics import median

from benchmarks.measuring import memory_mb, seconds
from benchmarks.yardstick import yardstick
from scorekeeper.storage.home import home
from scorekeeper.themes.download import download, named_folder
from scorekeeper.themes.judge import Judge

BAR = 3.0
_REPEATS = 15
_TURNS = {
    "one word": ("Pirates", ["PARROT"]),
    "a word and three crossings": ("At the beach", ["BUCKET", "OX", "TIDES", "AT"]),
    "wildcards": ("Halloween", ["GH*ST", "*O*", "W**CH"]),
    "only wildcards": ("Things that fly", ["*******"]),
    "phonetic spellings": ("Fairy tales", ["DRAGIN", "WIZZERD", "NITE"]),
    "names and coinages": ("Drinks", ["GINFINITY", "PEPSI", "CERVEZA", "BORDEAUX"]),
    "a phrase": ("Animals", ["FASTCHEETAH"]),
    "seven tiles, all crossing": (
        "Things in a haunted house",
        ["MYSPOOKYOLDGH*ST", "KRAZEE", "BATS", "*X", "OOZE", "DARKROOM", "EEK", "SPYDER"],
    ),
}


def main() -> None:
    if not (folder := named_folder()):
        download(folder := home() / "judge", lambda _: None)
    before, judge = memory_mb(), Judge(folder)
    for turn in _TURNS.values():
        judge.opinions(*turn)
    print(f"the loaded judge adds {memory_mb() - before:.0f} MB")

    one_pass, slowest = yardstick(), 0.0
    one_pass()
    print(f"yardstick: {1000 * seconds(one_pass, _REPEATS):.0f} ms")
    for name, turn in _TURNS.items():
        answer = partial(judge.opinions, *turn)
        # Taken in turns, so that a busy moment on the machine slows both alike.
        typical = median(seconds(answer) / seconds(one_pass) for _ in range(_REPEATS))
        print(f"{name}: {typical:.2f}")
        slowest = max(slowest, typical)
    print(f"the slowest turn: {slowest:.2f} yardsticks (bar {BAR:g})")
    sys.exit(slowest > BAR)


if __name__ == "__main__":
    main()

"""`python -m scorekeeper.themes.teaching.checking`: the judge on themes it was not fitted to."""

import random
from collections.abc import Callable, Iterator
from statistics import fmean

from scorekeeper.storage.home import home
from scorekeeper.themes.download import download, named_folder
from scorekeeper.themes.judge import Judge, Opinion
from scorekeeper.themes.lists import built_in
from scorekeeper.themes.teaching.pairs import (
    CHECKS,
    FITS,
    RULINGS,
    SAMPLES,
    Plays,
    fitting,
    lessons,
    respellings,
    strays,
)

Disguise = Callable[[str, random.Random], str | None]
_OPENERS = ("MY", "BIG", "OLD", "NICE", "ONE", "THAT")
_SAMPLE = 6
_BY_EAR = respellings(CHECKS)


def _with_wildcard(word: str, rng: random.Random) -> str:
    at = rng.randrange(len(word))
    return f"{word[:at]}*{word[at + 1 :]}"


_DISGUISES: dict[str, Disguise] = {
    "plain": lambda word, _: word,
    "with a wildcard": _with_wildcard,
    "in a phrase": lambda word, rng: rng.choice(_OPENERS) + word,
    "spelled by ear": lambda word, _: _BY_EAR.get(word),
}


def _opinions(judge: Judge, plays: Plays, disguise: Disguise) -> list[tuple[str, Opinion]]:
    rng = random.Random(0)
    found: list[tuple[str, Opinion]] = []
    for theme, words in plays.items():
        played = {word: play for word in words if (play := disguise(word, rng))}
        found += zip(played, judge.opinions(theme, [*played.values()]), strict=True)
    return found


def _weak_themes(judge: Judge) -> Iterator[str]:
    """Yield the built-in themes of whose fitting plays the judge proposes half or fewer."""
    plays = fitting(RULINGS) | fitting(FITS) | fitting(CHECKS) | fitting(SAMPLES)
    for theme in built_in():
        sample = plays.get(theme, [])[:_SAMPLE]
        proposed = sum(opinion.related for opinion in judge.opinions(theme, sample))
        if 2 * proposed <= len(sample):
            yield f"{theme} ({proposed} of {len(sample)})"


def main() -> None:
    if not (folder := named_folder()):
        download(folder := home() / "judge", lambda _: None)
    judge, taught = Judge(folder), {pair.theme for pair in lessons()}
    fits = {theme: plays for theme, plays in fitting(CHECKS).items() if theme not in taught}
    for label, plays in (("fits", fits), ("strays", strays(fits, times=1, seed=1))):
        for name, disguise in _DISGUISES.items():
            found = _opinions(judge, plays, disguise)
            print(
                f"{len(found)} {label}, {name}: {fmean(o.related for _, o in found):.1%} proposed,",
                f"{fmean(o.confident for _, o in found):.1%} paid with no claim,",
                f"{fmean(word in o.reading.split() for word, o in found):.1%} read as meant",
            )
    print("Built-in themes to reword:", ", ".join(_weak_themes(judge)) or "none")


if __name__ == "__main__":
    main()

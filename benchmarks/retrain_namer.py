"""Whether retraining mends the naming of a deck in which every picture has a look-alike.

The deck is as its owner leaves it once the twins have been split. It is trained through the
command, and tested on cards printed afresh, in poor light, with their outlines given. They are
far off, some 65 pixels long, since the shipped nets name nearly all of those that are nearer.
Look-alikes that were never taught are counted too, since fewer refusals must not be paid for
with more of those named.
"""

import tempfile
from pathlib import Path
from typing import TypeAlias

import click

from benchmarks.retraining import STRICT, hold_to, train
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import teach_picture
from scorekeeper.library import Library
from scorekeeper.retraining.card_labelling import crop_to_cards
from vision.cards.inputs import panels
from vision.cards.taught.finding import Outline
from vision.render.cards.table import CardScene, CardSetting, CardTable, Laid
from vision.render.cards.tricky import LookAlikes
from vision.render.rng import Rng
from vision.render.viewpoint import Pose

_PICTURES, _SPREADS, _TESTS, _UNTAUGHT_TESTS = 24, 4, 30, 10
_PLACES = [(x, y) for x in (-12, -4, 4, 12) for y in (-10.5, 0, 10.5)]
_Spread: TypeAlias = tuple[CardScene, list[int]]


def _spread(design: LookAlikes, setting: CardSetting, rng: Rng, first: int = 0) -> _Spread:
    """Return a dozen cards that show the pictures from `first` on, and those in order."""
    pictures = rng.sample(range(first, first + _PICTURES), _PICTURES)
    faces = map(design.face, pictures[::2], pictures[1::2])
    laid = [Laid(face, *at, rng.gauss(0, 4)) for face, at in zip(faces, _PLACES, strict=True)]
    return CardTable(setting).photograph(laid), pictures


def _far_off(rng: Rng) -> CardSetting:
    pose, span = Pose(rng.uniform(0, 45)), rng.uniform(110, 150)
    return CardSetting(-rng.getrandbits(32), span, (960, 720), pose, 0.9)


def _teach(library: Library, design: LookAlikes, rng: Rng) -> dict[int, int]:
    """Save the deck with its photos as examples, and return the id of each picture."""
    deck, ids, photos = Deck("Twins"), dict[int, int](), []
    for _ in range(_SPREADS):
        setting = CardSetting(-rng.getrandbits(32), 46, pose=Pose(rng.uniform(0, 25)), wear=0.2)
        scene, pictures = _spread(design, setting, rng)
        halves = (half for card in scene.corners for half in panels(card, 2))
        for picture, half in zip(pictures, halves, strict=True):
            deck = teach_picture(deck, scene.picture, half, same_as=ids.get(picture))
            ids.setdefault(picture, deck.pictures[-1].id)
        clear = scene.under[0]
        cards = [Outline(corners, True, clear, clear, 1) for corners in scene.corners]
        photos.append(crop_to_cards(scene.picture, cards))
    library.decks.save(deck)
    for photo in photos:
        library.workshop.deck(deck.name).add_teaching_photo(photo)
    return ids


def _errors(library: Library, tests: list[_Spread], ids: dict[int, int]) -> int:
    """Count the taught pictures misnamed or not named, and the untaught ones named."""
    gallery = library.decks.open("Twins").gallery(library.workshop.deck("Twins").models())
    return sum(
        gallery.name(scene.picture, half).picture != ids.get(picture)
        for scene, pictures in tests
        for picture, half in zip(
            pictures, (half for card in scene.corners for half in panels(card, 2)), strict=True
        )
    )


@click.command()
@click.option("--seed", default=1)
def main(seed: int) -> None:
    """Needs the bench extra."""
    rng, design = Rng(-seed), LookAlikes(-seed, _PICTURES // 2)
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        ids = _teach(library, design, rng)
        tests = [_spread(design, _far_off(rng), rng) for _ in range(_TESTS)]
        untaught = [_spread(design, _far_off(rng), rng, _PICTURES) for _ in range(_UNTAUGHT_TESTS)]
        before, named = (_errors(library, spreads, ids) for spreads in (tests, untaught))
        train(Path(folder), "deck", "Twins", STRICT)
        after, named_now = (_errors(library, spreads, ids) for spreads in (tests, untaught))
        count = _PICTURES * _UNTAUGHT_TESTS
        click.echo(f"Named, of {count} untaught look-alikes: {named} before, {named_now} after")
        hold_to(STRICT, f"Errors, with {_PICTURES * _TESTS} pictures", before, after)


if __name__ == "__main__":
    main()

"""`python -m benchmarks.card_naming`: teach most of a rendered deck, then read piles of it."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import click
import numpy as np

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import PoorPhoto, teach_spread
from vision.arrays import Picture, Points
from vision.assets import MODELS
from vision.cards import inputs
from vision.cards.taught.models import CardModels, load_card_models
from vision.cards.taught.reading import SeenCard
from vision.render.cards.art import Art
from vision.render.cards.designs import TwoPictures
from vision.render.cards.table import CardSetting, CardTable, Laid
from vision.render.cards.tricky import LookAlikes, Miniatures
from vision.render.rng import Rng
from vision.render.starter.render import card_face
from vision.render.viewpoint import Pose

Face: TypeAlias = Callable[[int, int], Picture]
Truth: TypeAlias = list[tuple[int, Points]]  # each showing picture, and where its middle is

BAR = 0.02  # of top cards, not found

_TAUGHT, _PICTURES, _SPREADS, _TABLES = 20, 30, 3, 5
_SPREAD = [(x, y) for x in (-12, -4, 4, 12) for y in (-10.5, 0, 10.5)]
_PILES = [(x, y) for x in (-11, 11) for y in (-7.5, 7.5)]


def table(face: Face, rng: Rng, piles: bool, pale: bool = False) -> tuple[Picture, Truth]:
    span = rng.uniform(44, 70 if piles else 55)
    pose = Pose(rng.uniform(0, 45 if piles else 25), rng.gauss(0, 5))
    setting = CardSetting(-rng.getrandbits(32), span, (1280, 960), pose, rng.uniform(0.1, 0.6))
    setting = replace(setting, pale=pale)
    cards, tops = [], []
    for x, y in _PILES if piles else _SPREAD:
        for _ in range(rng.randint(1, 5) if piles else 1):
            pair = rng.sample(range(_PICTURES if piles else _TAUGHT), 2)
            slip, twist = (0.7, 40) if piles else (0.15, 3)
            degrees = rng.gauss(rng.choice([0, 180]), twist)
            cards.append(Laid(face(*pair), rng.gauss(x, slip), rng.gauss(y, slip), degrees))
        tops.append((len(cards) - 1, pair))
    scene = CardTable(setting).photograph(cards)
    return scene.picture, [
        (picture, panel.mean(axis=0))
        for top, pair in tops
        for picture, panel in zip(pair, inputs.panels(scene.corners[top], 2), strict=True)
    ]


def readings(seen: list[SeenCard], truth: Truth) -> Iterator[tuple[int, int | None, bool]]:
    """Each true picture, the id given to it, and whether it was found at all."""
    for picture, middle in truth:
        there = [
            half.picture
            for card in seen
            if card.on_top and card.face_up
            for half in card.halves
            if np.linalg.norm(half.corners.mean(axis=0) - middle) < 0.15 * card.length
        ]
        yield picture, there[0] if there else None, bool(there)


def outcomes(face: Face, rng: Rng, models: CardModels, pale: bool = False) -> Counter[str]:
    deck, tally = Deck("Trial"), Counter[str]()
    spreads = [table(face, rng, piles=False) for _ in range(_SPREADS)]
    for photo, _ in spreads:
        try:
            deck = teach_spread(deck, photo, "A spread", models).deck
        except PoorPhoto:
            tally["spreads refused"] += 1
    reader = deck.reader(models)
    votes = Counter(
        (id, picture)
        for photo, truth in spreads
        for picture, id, _ in readings(reader.read_photo(photo), truth)
        if id is not None
    )
    meaning = dict(key for key, _ in reversed(votes.most_common()))
    tally["spare gallery entries"] = len(deck.pictures) - len(set(meaning.values()))
    for _ in range(_TABLES):
        photo, truth = table(face, rng, piles=True, pale=pale)
        for picture, id, found in readings(reader.read_frame(photo), truth):
            kind = "taught" if picture in meaning.values() else "untaught"
            said = "unknown" if id is None else "right" if meaning.get(id) == picture else "wrong"
            tally[f"{kind}: {said}" if found else "not found"] += 1
    return tally


@click.command()
@click.option("--decks", default=8, help="The starter deck, and then made-up ones.")
@click.option("--art", type=click.Path(exists=True, path_type=Path), help="As for training.")
@click.option("--models", "folder", default=MODELS, type=click.Path(exists=True, path_type=Path))
def main(decks: int, art: Path | None, folder: Path) -> None:
    supplies, total = Art.in_folder(art) if art else Art(), Counter[str]()
    for seed in range(decks):
        face: Face = partial(card_face, pixels_per_mm=4)
        if seed:
            face = TwoPictures(-seed, supplies).face
        trials = {f"deck {seed}": face}
        if seed % 2:
            trials[f"miniatures {seed}"] = Miniatures(-seed, supplies).face
            trials[f"look-alikes {seed}"] = LookAlikes(-seed, _TAUGHT, supplies).face
        for name, face in trials.items():
            is_pale = name.startswith("miniatures")
            tally = outcomes(face, Rng(-seed), load_card_models(folder), is_pale)
            print(f"{name}: {dict(sorted((+tally).items()))}", flush=True)
            total += tally
    print(f"all: {dict(sorted(total.items()))}")
    lost = total["not found"] / (total["not found"] + sum(total[k] for k in total if ":" in k))
    wrong = total["taught: wrong"] + total["untaught: wrong"]
    print(f"not found: {lost:.1%} (bar {BAR:.0%}); named wrong: {wrong} (bar 0)")
    sys.exit(lost >= BAR or wrong > 0)


if __name__ == "__main__":
    main()

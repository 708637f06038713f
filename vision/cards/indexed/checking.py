"""A second opinion on each card, from all of its face: whether it is a card, and which."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.cards import Card
from vision.cards.indexed.corners import PLAIN
from vision.cards.indexed.inputs import KINDS, kinds_in, log_softmax, odds_in
from vision.cards.indexed.models import FaceModels
from vision.cards.indexed.names import JOKER, READABLE, WILDS, Pack
from vision.cards.inputs import on_card, overlap
from vision.cards.seen import Face

_NO_CARD, _STRANGER, _BACK = map(KINDS.index, (None, "stranger", "back"))
_SURE, _SURE_WITH_NO_INDEX = 0.8, 0.97  # the probability of the best name
# One blur misleads all the indices of a card alike, so together they count for less than their sum.
_TOGETHER = 0.6
_FACE_WEIGHT = {True: 0.8, False: 0.1}  # by whether the card is whole
_UNHEARD_OF = 0.002  # the least that the checker gives a name, since packs differ more than indices
_NO_FACE = {True: 0.99, False: 0.65}  # the chance that overrules indices, by whether they are plain
_A_FACE = 0.9  # the checker's belief, where no index was read
_FIGURES = np.array([name[0] in "JQK" or name == JOKER for name in READABLE["standard"]])
_ANY_FIGURE = 0.3
_ITS_OWN = np.log(0.02)  # the least that an index of a card gives to its name


def named(picture: Picture, cards: list[Card], pack: Pack, models: FaceModels) -> list[Face]:
    """Return the faces of those that prove to be cards."""
    answers = zip(cards, _ask(picture, [card.outline for card in cards], models), strict=True)
    real = {card: said for card, said in answers if _no_face(said) < _NO_FACE[card.support > PLAIN]}
    faces: list[Face] = []
    for card, said in real.items():
        whole = card.is_whole_among(list(real))
        guess, chance = _best(_odds(card, said, whole, pack), pack)
        is_sure = chance > _SURE and not (whole and _may_be_foreign(card, guess, said, pack))
        # A sliver of the card beneath may have been joined to it, and would make it seem to move.
        own = [c.index.odds[READABLE[pack].index(guess)] > _ITS_OWN for c in card.corners]
        index = card.centres[own] if any(own) else card.centres
        face = Face(guess, is_sure, card.outline, index, whole)
        if pack == "uno" or not _echoes(face, faces):
            faces.append(face)
    return faces


def _may_be_foreign(card: Card, guess: str, said: Array, pack: Pack) -> bool:
    """Return whether a whole card may be none of the pack's, whatever its indices say."""
    kinds = kinds_in(said)
    # Shuffle Hands and the like have a wild's index.
    is_odd_wild = guess in WILDS and kinds[_STRANGER] > 0.5
    # An open card shows two indices. One doubtful one may be a logo, unless the face is plain.
    may_be_logo = card.support < PLAIN and kinds[KINDS.index(pack)] < _SURE_WITH_NO_INDEX
    return bool(is_odd_wild or may_be_logo)


def faces_among(picture: Picture, outlines: Sequence[Points], models: FaceModels) -> list[Points]:
    """Return those that are of cards lying face up."""
    answers = zip(outlines, _ask(picture, outlines, models), strict=True)
    return [outline for outline, said in answers if _no_face(said) < 1 - _A_FACE]


def without_indices(
    picture: Picture, outlines: Sequence[Points], pack: Pack, models: FaceModels
) -> list[Face]:
    """Return the faces of these cards, each named from both of its ends."""
    ways = (outlines, [np.roll(outline, 2, axis=0) for outline in outlines])
    faces = []
    for outline, *both in zip(outlines, *(_ask(picture, way, models) for way in ways), strict=True):
        said = np.mean(both, axis=0)
        guess, chance = _best(odds_in(said, pack), pack)
        is_sure = chance * kinds_in(said)[KINDS.index(pack)] > _SURE_WITH_NO_INDEX
        # Anything that is strange enough looks like a joker.
        is_joker = guess == JOKER
        guess = _best(odds_in(said, pack)[:-1], pack)[0] if is_joker else guess
        index = on_card(outline, inputs.USUAL_SPOT[None])
        faces.append(Face(guess, bool(is_sure) and not is_joker, outline, index, True))
    return faces


def _no_face(said: Array) -> float:
    return float(kinds_in(said)[[_NO_CARD, _BACK]].sum())


def _ask(picture: Picture, outlines: Sequence[Points], models: FaceModels) -> list[Array]:
    views = [inputs.cut_face(picture, outline) for outline in outlines]
    return list(models.checker(np.array(views))) if views else []


def _odds(card: Card, said: Array, whole: bool, pack: Pack) -> Array:
    each = [corner.index.belief**3 * corner.index.odds for corner in card.corners]
    indices = np.sum(each, axis=0) / len(each) ** (1 - _TOGETHER)
    face = np.exp(odds_in(said, pack))
    if pack == "standard":  # Each maker draws its own figures, so one may be any of them.
        face[_FIGURES] += _ANY_FIGURE * face[_FIGURES].sum()
    trust = _FACE_WEIGHT[whole] * kinds_in(said)[KINDS.index(pack)]
    return log_softmax(indices + trust * np.log(face + _UNHEARD_OF))


def _best(odds: Array, pack: Pack) -> tuple[str, float]:
    return READABLE[pack][odds.argmax()], float(np.exp(odds.max()))


def _echoes(face: Face, surer: Sequence[Face]) -> bool:
    """A sliver of an index beside a whole one is read as that one, and a pack has no twins."""
    return any(o.guess == face.guess and overlap(o.outline, face.outline) > 0.5 for o in surer)

"""From a picture to its playing cards or Uno cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from vision.arrays import Picture
from vision.cards.indexed import checking
from vision.cards.indexed.mirrors import is_more_as_printed, may_be_mirrored, mirrored
from vision.cards.indexed.models import FaceModels, load_face_models
from vision.cards.indexed.names import Pack
from vision.cards.indexed.search import search
from vision.cards.seen import Box, Face, Namer, is_buried, lowest_first
from vision.halving import read_only


def reader(pack: Pack, models: FaceModels | None = None) -> Namer[Face]:
    """Return the namer of a pack. Threads may share it."""
    return partial(_read, pack, models or load_face_models())


def _read(
    pack: Pack,
    models: FaceModels,
    picture: Picture,
    box: Box | None = None,
    lying: Sequence[Face] = (),
    effort: int = 0,
) -> tuple[Face, ...]:
    """Read a picture, or its mirror image if the cards are more as printed in that."""
    corner = np.zeros(2, int) if box is None else box[0]
    part = picture if box is None else picture[box[0, 1] : box[1, 1], box[0, 0] : box[1, 0]]
    # Cards that show two indices have settled whether the camera is mirrored.
    settled = {face.is_mirrored for face in lying if face.sure and len(face.index) > 1}
    is_open = len(settled) != 1 or effort > 0
    in_mirror = not is_open and settled == {True}
    sight = search(read_only(cv2.flip(part, 1) if in_mirror else part), pack, models)
    if is_open and (sight.is_unexplained or may_be_mirrored(sight, pack, models.namer)):
        other = search(read_only(cv2.flip(part, 1)), pack, models)
        if in_mirror := is_more_as_printed(other.cards, sight.cards, pack):
            sight = other
    faces = checking.named(sight.picture, sight.cards, pack, models)
    faces += checking.without_indices(sight.picture, sight.unread, pack, models)
    if in_mirror:
        faces = [mirrored(face, part.shape[1]) for face in faces]
    if box is not None:  # A covered card that is doubtful, or cannot show, is a scrap of the pile.
        faces = [f for f in faces if f.whole or (f.sure and not is_buried(f, faces))]
    return lowest_first(
        replace(f, outline=f.outline + corner, index=f.index + corner) for f in faces
    )

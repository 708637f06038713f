"""Halving a picture, once however many crops are cut from it."""

import weakref

import cv2

from vision.arrays import Picture

_halves: dict[int, Picture] = {}


def read_only(picture: Picture) -> Picture:
    """Return a view whose halves are kept, for a picture that will not change meanwhile."""
    view = picture.view()
    view.flags.writeable = False
    return view


def halved(picture: Picture) -> Picture:
    """Return the picture at half size. That of a read-only one is kept for as long as it is."""
    if (half := _halves.get(id(picture))) is None:
        half = cv2.pyrDown(picture)
        if not picture.flags.writeable:
            half.flags.writeable = False
            _halves[id(picture)] = half
            weakref.finalize(picture, _halves.pop, id(picture), None)
    return half

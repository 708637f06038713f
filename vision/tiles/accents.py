"""Choosing among one edition's letters, by a tile's base letter, accent and printed value."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.net import Net
from vision.tiles.inputs import AT_BLANK, BLANK, EMPTY

ACCENT_PIXELS = 56  # more than the letters net has, since dots and digits are small
_STROKE = "\N{COMBINING SHORT SOLIDUS OVERLAY}"
# What the accents net tells apart: no mark, an acute, two dots, one dot, a tail, a tilde, a stroke.
MARKS = ("", "\u0301", "\u0308", "\u0307", "\u0328", "\u0303", _STROKE)
VALUES = range(11)  # that it reads, where 0 is none printed
# The least odds that either is given, so that a plain letter outweighs a smudge, or a wrong table.
_LEAST_MARK, _LEAST_VALUE = 0.002, 0.03
_UNREADABLE = 0.02  # the odds of a mark that the net does not know, or of a base that it lacks
_SHAPE_FLOOR = 1e-4  # so that a letter that the edition lacks comes out unsure, as any of its own


def parts(letter: str) -> tuple[str, str]:
    """Return a letter's base and its marks. Unicode does not take the stroke off Ł and Ø."""
    spelled = {"Ł": f"L{_STROKE}", "Ø": f"O{_STROKE}"}.get(letter, letter)
    apart = unicodedata.normalize("NFD", spelled)
    return apart[0], apart[1:]


@dataclass(frozen=True, eq=False)
class Language:
    """An edition's letters, with the value printed on each, and the net that reads those."""

    values: Mapping[str, int]
    net: Net

    @property
    def symbols(self) -> str:
        return "".join(self.values) + BLANK + EMPTY

    def chosen(self, odds: Array, symbols: str, crops: Array) -> Array:
        """Return odds over its own symbols, given a letters net's over `symbols`.

        Whether a square holds a letter at all stays as that net has it.
        """
        logits = np.exp(np.clip(self.net(crops), -30, 30))
        marks, values = (p / p.sum(axis=1, keepdims=True) for p in np.hsplit(logits, [len(MARKS)]))
        known, columns = symbols[:AT_BLANK], []
        lettered = odds[:, :AT_BLANK].sum(axis=1, keepdims=True)
        shapes = odds[:, :AT_BLANK] / (lettered + 1e-9)
        for letter, value in self.values.items():
            columns.append(
                self._by_shape(letter, known, shapes, marks)
                * (values[:, 0] + (values[:, value] if value in VALUES[1:] else 0) + _LEAST_VALUE)
            )
        letters = np.column_stack(columns)
        letters /= letters.sum(axis=1, keepdims=True)
        bases = {one for letter in self.values for one in (letter, parts(letter)[0])}
        foreign = shapes[:, [one not in bases for one in known]].sum(axis=1, keepdims=True)
        letters += np.clip(2 * foreign - 1, 0, 0.5) * (1 / len(self.values) - letters)
        return np.column_stack([letters * lettered, odds[:, AT_BLANK:]])

    def _by_shape(self, letter: str, known: str, shapes: Array, marks: Array) -> Array:
        """Return how well each tile's shape fits the letter. A retrained net may know it whole."""
        base, mark = parts(letter)
        named = letter if letter in known else base
        fit = shapes[:, known.index(named)] if named in known else np.full(len(shapes), _UNREADABLE)
        rivals = [one for one in self.values if parts(one)[0] == base]
        if all(one in known for one in rivals):
            return np.asarray(fit + _SHAPE_FLOOR)
        # A mark only shares out its base's odds, so that a speck over an E cannot make it an Ä.
        seen = {one: _mark_odds(parts(one)[1], marks) for one in rivals}
        return np.asarray((fit + _SHAPE_FLOOR) * _mark_odds(mark, marks) / sum(seen.values()))


def _mark_odds(mark: str, marks: Array) -> Array:
    if mark not in MARKS:
        return np.asarray(1 - marks[:, 0] + _UNREADABLE)
    return np.asarray(marks[:, MARKS.index(mark)] + _LEAST_MARK)

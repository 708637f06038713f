"""A small vocabulary of outlined shapes. Drawings are vectors, to be filmed or printed."""

from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array, Points
from vision.render.starter.palette import INK

WIDTH, HEIGHT = 100, 80  # of a picture, with y downwards
_OUTLINE = 0.7


@dataclass(frozen=True)
class Mark:
    """A closed shape if it has a fill, and otherwise a line with round ends."""

    points: Points
    fill: str | None
    stroke: str | None
    width: float


@dataclass(frozen=True)
class Pen:
    """Shapes take their colour first. A path is written "x,y x,y ..."."""

    marks: list[Mark] = field(default_factory=list)
    matrix: Array = field(default_factory=lambda: np.eye(3))
    outline: str | None = INK

    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False
    ) -> "Pen":
        """A pen whose origin is there, turned clockwise by so many degrees."""
        cos, sin = scale * np.cos(np.radians(turn)), scale * np.sin(np.radians(turn))
        side = -1 if flip else 1
        step = np.array([[cos * side, -sin, x], [sin * side, cos, y], [0, 0, 1]])
        return Pen(self.marks, self.matrix @ step, self.outline)

    def mirrored(self, x: float = 0, y: float = 0) -> tuple["Pen", "Pen"]:
        return self.at(x, y), self.at(x, y, flip=True)

    @property
    def flat(self) -> "Pen":
        """The same pen, drawing no outlines."""
        return Pen(self.marks, self.matrix, None)

    def shape(self, colour: str, path: str) -> None:
        self._fill(colour, points(path))

    def blob(self, colour: str, path: str) -> None:
        """A smooth shape through the points. Repeat a point for a corner."""
        through = points(path)
        self._fill(colour, _spline(np.vstack([through[-1:], through, through[:2]])))

    def oval(self, colour: str, x: float, y: float, across: float, down: float) -> None:
        self._fill(colour, _arc(0, 360)[:-1] * (across, down) + (x, y))

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x, y, radius, radius)

    def discs(self, colour: str, radius: float, path: str) -> None:
        for x, y in points(path):
            self.disc(colour, x, y, radius)

    def dome(self, colour: str, x: float, y: float, across: float, up: float) -> None:
        """Half an oval, which is a bowl if `up` is negative."""
        self._fill(colour, _arc(180, 360) * (across, up) + (x, y))

    def box(self, colour: str, x: float, y: float, w: float, h: float, corner: float = 0) -> None:
        self._fill(colour, rounded_box(x, y, w, h, corner))

    def star(
        self, colour: str, x: float, y: float, r: float, rays: int = 5, dip: float = 0.45
    ) -> None:
        angles = np.linspace(0, 2 * np.pi, 2 * rays, endpoint=False)
        radii = np.tile([r, r * dip], rays)
        self._fill(colour, np.c_[x + radii * np.sin(angles), y - radii * np.cos(angles)])

    def line(self, path: str, colour: str = INK, width: float = _OUTLINE) -> None:
        """A smooth line through the points."""
        through = points(path)
        if len(through) > 2:
            through = _spline(np.vstack([through[:1], through, through[-1:]]))
        scale = float(np.hypot(*self.matrix[:2, 0]))
        self.marks.append(Mark(self._placed(through), None, colour, width * scale))

    def tube(self, colour: str, width: float, path: str) -> None:
        """A thick line with an outline."""
        scale = float(np.hypot(*self.matrix[:2, 0]))
        self.line(path, INK, width + 2 * _OUTLINE / scale)
        self.line(path, colour, width)

    def _fill(self, colour: str, outline: Points) -> None:
        self.marks.append(Mark(self._placed(outline), colour, self.outline, _OUTLINE))

    def _placed(self, local: Points) -> Points:
        placed: Points = local @ self.matrix[:2, :2].T + self.matrix[:2, 2]
        return placed


def points(path: str) -> Points:
    return np.array([pair.split(",") for pair in path.split()], float)


def rounded_box(x: float, y: float, w: float, h: float, corner: float) -> Points:
    left, top, right, bottom = x + corner, y + corner, x + w - corner, y + h - corner
    centres = (right, bottom), (left, bottom), (left, top), (right, top)
    if not corner:
        return np.array(centres, float)
    return np.vstack([_arc(90 * n, 90 * n + 90) * corner + at for n, at in enumerate(centres)])


def _arc(start: int, end: int) -> Points:
    angles = np.radians(np.linspace(start, end, (end - start) // 9 + 1))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _spline(knots: Points) -> Points:
    """Catmull-Rom, through all the knots but the first and the last."""
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    weights = np.vander(np.linspace(0, 1, 8, endpoint=False), 4, increasing=True) @ basis
    spans = [
        knots[n + 1] if np.array_equal(knots[n + 1], knots[n + 2]) else weights @ knots[n : n + 4]
        for n in range(len(knots) - 3)
    ]
    return np.vstack([*spans, knots[-2]])

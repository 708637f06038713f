"""Scenery and small things that several pictures share."""

from vision.render.starter import palette as c
from vision.render.starter.pen import HEIGHT, WIDTH, Pen, points


def backdrop(p: Pen, colour: str, top: float = -2) -> None:
    p.box(colour, -2, top, WIDTH + 4, HEIGHT + 4)


def hill(p: Pen, colour: str, left: float, middle: float, right: float) -> None:
    p.blob(colour, f"-20,{left} 45,{middle} 120,{right} 120,100 -20,100")


def waves(p: Pen, colour: str, y: float, start: float = -8) -> None:
    crests = " ".join(f"{start + 7 * n},{y + 1.5 * (-1) ** n}" for n in range(19))
    p.blob(colour, f"{crests} 120,100 -20,100")


def sunburst(p: Pen, colour: str, rays: str) -> None:
    backdrop(p, colour)
    for turn in range(0, 360, 30):
        p.flat.at(50, 42, turn=turn).shape(rays, "0,0 -10,-80 10,-80")


def sun(p: Pen, x: float, y: float, radius: float = 6) -> None:
    p.flat.star(c.GOLD, x, y, radius * 1.6, 12, 0.7)
    p.disc(c.YELLOW, x, y, radius)


def cloud(p: Pen, x: float, y: float, scale: float = 1, colour: str = c.WHITE) -> None:
    q = p.flat.at(x, y, scale)
    q.box(colour, -11, -2, 22, 6, 3)
    q.disc(colour, -3, -2, 5)
    q.disc(colour, 4, -1, 4)


def stars(p: Pen, path: str, colour: str = c.YELLOW) -> None:
    for n, (x, y) in enumerate(points(path)):
        p.flat.star(colour, x, y, 2 + n % 3 * 0.7)


def flowers(p: Pen, colour: str, path: str, scale: float = 1) -> None:
    for x, y in points(path):
        q = p.flat.at(x, y, scale)
        q.discs(colour, 1.4, "0,-2 1.9,-.6 1.2,1.6 -1.2,1.6 -1.9,-.6")
        q.disc(c.GOLD, 0, 0, 1.1)


def leaf(p: Pen, colour: str = c.GREEN) -> None:
    p.blob(colour, "0,0 0,0 -4,-7 0,-16 0,-16 4,-7")
    p.line("0,0 0,-11", c.PINE, 0.4)


def fir(p: Pen, colour: str = c.PINE) -> None:
    p.box(c.BROWN, -1.5, -5, 3, 5)
    p.shape(colour, "0,-30 6,-20 3,-20 8,-12 5,-12 10,-4 -10,-4 -5,-12 -8,-12 -3,-20 -6,-20")


def bunting(p: Pen, y: float) -> None:
    colours = c.RED, c.YELLOW, c.TEAL, c.PURPLE, c.ORANGE
    for n in range(10):
        q = p.at(5 + 10 * n, y - (n - 4.5) ** 2 / 5, turn=(4.5 - n) * 2.3)
        q.line("-5,0 5,0")
        q.shape(colours[n % 5], "-3.5,0 3.5,0 0,7")


def eye(p: Pen, x: float, y: float, radius: float) -> None:
    p.flat.disc(c.INK, x, y, radius)
    p.flat.disc(c.WHITE, x + radius * 0.3, y - radius * 0.35, radius * 0.35)


def smile(p: Pen) -> None:
    """Eyes, cheeks and a mouth, about ten units across."""
    for side in p.mirrored():
        eye(side, 2.4, -0.6, 0.85)
        side.flat.oval(c.ROSE, 3.9, 1.8, 1.1, 0.75)
    p.line("-1.8,2.2 0,3.3 1.8,2.2", width=0.55)

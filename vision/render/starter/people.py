"""The pictures that have people in them."""

from vision.render.starter import figure as f
from vision.render.starter import palette as c
from vision.render.starter import props
from vision.render.starter.figure import Person
from vision.render.starter.pen import Pen, points


def kite(p: Pen) -> None:
    props.backdrop(p, c.SKY)
    props.cloud(p, 16, 12)
    props.cloud(p, 60, 50, 0.8)
    props.hill(p, c.LIME, 64, 64, 78)
    props.flowers(p, c.WHITE, "8,73 52,73 66,76")
    p.line("43,29 58,28 75,19")
    p.line("70,36 76,44 87,46 91,58")
    for x, y in points("75,43 85,45 90,53"):
        p.at(x, y, turn=y * 9).shape(c.PURPLE, "-3,-2 3,2 3,-2 -3,2")
    sail = p.at(77, 16, turn=20)
    sail.shape(c.RED, "0,-13 12,0 0,21 -12,0")
    sail.shape(c.YELLOW, "0,-13 12,0 -12,0 0,21")
    Person(f.OLIVE, c.BROWN, c.RED, None, "bunches").draw(p.at(29, 76, 1.1), f.WAVE, f.STRIDE)


def baker(p: Pen) -> None:
    props.backdrop(p, c.MINT)
    props.backdrop(p, c.WHITE, 64)
    for n in range(0, 22, 2):
        p.flat.box(c.TEAL, n % 11 * 10, 64.4 + n // 11 * 8, 10, 8)
    p.box(c.BROWN, 4, 26, 26, 2.5)
    for x, jam in (6, c.RED), (14, c.GOLD), (22, c.PURPLE):
        p.box(jam, x, 17, 6, 9, 1.5)
        p.box(c.WHITE, x, 15, 6, 2.5)
    p.box(c.SLATE, 5, 43, 24, 25, 2)
    p.box(c.ORANGE, 9, 52, 16, 11, 2)
    p.discs(c.WHITE, 1.4, "11,47 17,47 23,47")
    q = p.at(50, 77, 1.2)
    Person(f.BRONZE, c.INK, c.WHITE, c.NAVY).draw(q, ("-11,-27 -6,-22", "11,-28 19,-31"))
    q.shape(c.RED, "-4,-35 4,-35 0,-29")
    q.discs(c.WHITE, 4, "-4.5,-55 4.5,-55 0,-57")
    q.box(c.WHITE, -5.5, -53, 11, 6, 1)
    p.dome(c.TAN, 78, 33, 12, 7)
    p.shape(c.RED, "64,32 92,32 89,38 67,38")
    for x in 72, 78, 84:
        p.line(f"{x},22 {x - 2},18 {x + 1},14 {x - 1},10", c.WHITE, 1.3)


def juggler(p: Pen) -> None:
    props.sunburst(p, c.PURPLE, "#a07adb")
    p.oval(c.GOLD, 50, 78, 38, 9)
    for side in p.mirrored(50):
        side.blob(c.RED, "28,-4 28,-4 35,24 46,44 46,44 42,84 42,84 60,84 60,-4")
        side.line("40,0 42,22 48,42")
        side.box(c.YELLOW, 44, 42, 9, 3.5, 1)
    Person(f.FAIR, c.ORANGE, c.YELLOW, c.TEAL, "curls").draw(p.at(50, 76, 1.1), f.WIDE, f.STRIDE)
    balls = c.WHITE, c.LIME, c.ORANGE, c.SKY, c.PINK
    for colour, at in zip(balls, ["29,30", "35,14", "50,7", "65,14", "71,30"], strict=True):
        p.discs(colour, 4, at)


def seesaw(p: Pen) -> None:
    props.backdrop(p, c.CREAM)
    props.sun(p, 13, 12, 5)
    props.cloud(p, 48, 14, 1, c.SKY)
    props.backdrop(p, c.GREEN, 66)
    props.flowers(p, c.WHITE, "66,74 80,71 92,75")
    p.shape(c.BLUE, "50,53 60,73 40,73")
    p.at(50, 55, turn=-12).box(c.RED, -44, -2, 88, 4, 2)
    p.disc(c.YELLOW, 50, 56, 2.4)
    p.tube(c.GREY, 1.4, "32,57 31,51")
    p.tube(c.GREY, 1.4, "67,49 66,39")
    Person(f.DARK, c.INK, c.ORANGE, c.NAVY, "curls").draw(p.at(19, 76, 0.95), f.REACH, f.SIT)
    Person(f.FAIR, c.GOLD, c.TEAL, c.PURPLE, "long").draw(
        p.at(81, 63, 0.95, flip=True), f.CHEER, f.SIT
    )


def rainy_day(p: Pen) -> None:
    props.backdrop(p, "#7f9cc4")
    for n in range(56):
        p.at(n * 29 % 101, n * 1.12).line("0,0 -1.5,4", c.ICE, 0.9)
    props.backdrop(p, c.SLATE, 68)
    p.oval(c.SKY, 50, 74, 42, 4.5)
    p.tube(c.BROWN, 1, "50,3 50,52")
    for colour, across in (c.RED, 33), (c.WHITE, 22), (c.RED, 9):
        p.dome(colour, 50, 21, across, 17)
    Person(f.OLIVE, c.INK, c.YELLOW, None, "long").draw(
        p.at(36, 76, 1.02), ("-8,-27 -9,-20", "9,-27 14,-30")
    )
    Person(f.FAIR, c.BROWN, c.GREEN, c.RED).draw(p.at(66, 76, 0.88), f.WAVE, f.STRIDE)


def skaters(p: Pen) -> None:
    props.backdrop(p, c.LILAC)
    props.hill(p, c.WHITE, 38, 42, 34)
    for x, y in points("6,44 35,42 66,42 95,42"):
        props.fir(p.at(x, y, 0.8))
    p.flat.discs(c.WHITE, 1.2, "8,8 22,13 33,5 44,11 60,6 72,12 84,5 94,13")
    p.oval(c.SKY, 50, 69, 62, 19)
    p.line("4,72 20,77 42,74", c.WHITE, 1)
    p.line("60,76 80,77 96,70", c.WHITE, 1)
    for x, y, person in (
        (18, 68, Person(f.FAIR, c.GOLD, c.RED, None, "long")),
        (49, 74, Person(f.DARK, c.INK, c.YELLOW, c.NAVY)),
        (80, 68, Person(f.OLIVE, c.BROWN, c.BLUE, c.ROSE, "bunches")),
    ):
        q = p.at(x, y, 0.88, 6)
        person.draw(q, f.WIDE, f.GLIDE)
        q.line("0,1.3 8,1.3", width=1)
        q.line("-20,-6.7 -12,-6.7", width=1)
        q.disc(c.WHITE, 0, -53, 2)
        q.dome(person.top, 0, -46, 6.4, 6)


def band(p: Pen) -> None:
    props.sunburst(p, c.ORANGE, c.GOLD)
    props.backdrop(p, c.BROWN, 68)
    for x, y in points("8,14 33,12 63,14 88,11"):
        p.at(x, y).shape(c.INK, "1.6,0 1.6,-8 6,-6 2.2,-6 2.2,0")
        p.oval(c.INK, x, y, 2.2, 1.6)
    guitarist, drummer, singer = p.at(17, 75), p.at(51, 73), p.at(83, 75)
    Person(f.BRONZE, c.INK, c.TEAL, c.NAVY).draw(
        guitarist, ("-10,-27 -6,-23", "9,-25 12,-29"), f.STRIDE
    )
    guitar = guitarist.at(-2, -20, turn=62)
    guitar.box(c.BROWN, -1.2, -21, 2.4, 17, 0.5)
    guitar.blob(c.RED, "0,-7 4,-5 3.5,-1 5.5,4 0,7.5 -5.5,4 -3.5,-1 -4,-5")
    guitar.disc(c.INK, 0, -1, 1.5)
    Person(f.FAIR, c.BROWN, c.WHITE, c.PINE).draw(drummer, ("-11,-29 -10,-35", "11,-29 10,-35"))
    drummer.box(c.BLUE, -8, -23, 16, 10, 1)
    drummer.shape(c.YELLOW, "-8,-23 -4,-13 0,-23 4,-13 8,-23")
    drummer.oval(c.CREAM, 0, -23, 8, 2)
    for side in drummer.mirrored():
        side.tube(c.TAN, 0.7, "10,-35 3,-26")
    Person(f.DARK, c.INK, c.PURPLE, None, "curls").draw(singer, ("-9,-26 -10,-32", f.WAVE[1]))
    singer.line("-10,-35 -11,0", width=1)
    singer.disc(c.GREY, -9.5, -37, 2)


def tug_of_war(p: Pen) -> None:
    props.backdrop(p, c.ICE)
    props.bunting(p, 9)
    props.backdrop(p, c.LIME, 52)
    p.oval(c.BROWN, 50, 73, 9, 3)
    left, right = p.mirrored(50)
    for side, x, person in (
        (left, -34, Person(f.FAIR, c.ORANGE, c.BLUE, c.NAVY)),
        (left, -14, Person(f.DARK, c.INK, c.BLUE, None, "bunches")),
        (right, -34, Person(f.BRONZE, c.INK, c.RED, None, "long")),
        (right, -14, Person(f.OLIVE, c.BROWN, c.RED, c.SLATE, "curls")),
    ):
        person.draw(side.at(x, 72, 0.92, -9), f.REACH, f.STRIDE)
    p.tube(c.TAN, 1, "2,60 7,51 22,49 50,49 78,49 93,51 98,60")
    p.shape(c.YELLOW, "47,50 53,50 50,59")


def beach(p: Pen) -> None:
    props.backdrop(p, c.SKY)
    props.sun(p, 88, 11, 5)
    props.backdrop(p, c.BLUE, 32)
    props.waves(p, c.TEAL, 42)
    props.hill(p, c.SAND, 54, 50, 56)
    ball = p.at(48, 14, turn=25)
    for colour, across in (c.RED, 9), (c.WHITE, 6), (c.YELLOW, 2.5):
        ball.oval(colour, 0, 0, across, 9)
    Person(f.DARK, c.INK, c.WHITE, c.RED).draw(p.at(13, 73, 0.98), f.WAVE)
    Person(f.BRONZE, c.INK, c.ROSE, None, "bunches").draw(p.at(38, 76, 0.78), f.CHEER, f.STRIDE)
    Person(f.OLIVE, c.BROWN, c.YELLOW, c.BLUE).draw(p.at(63, 71, 0.8), f.CHEER, f.STRIDE)
    Person(f.OLIVE, c.BROWN, c.ORANGE, None, "long").draw(p.at(87, 76, 0.96))
    p.star(c.ORANGE, 53, 75, 3.5)


def parade(p: Pen) -> None:
    props.backdrop(p, c.PINK)
    props.backdrop(p, c.CREAM, 64)
    marchers = (
        Person(f.OLIVE, c.INK, c.GREEN, c.NAVY),
        Person(f.FAIR, c.ORANGE, c.BLUE, None, "bunches"),
        Person(f.DARK, c.INK, c.YELLOW, c.PURPLE, "curls"),
        Person(f.FAIR, c.GREY, c.RED, c.SLATE),
        Person(f.BRONZE, c.BROWN, c.TEAL, None, "long"),
    )
    for n, person in enumerate(marchers):
        q = p.at(10 + 19 * n, 73 + n % 2 * 3, 0.84 - n % 2 * 0.06)
        q.line("11,-33 11,-50 8,-62")
        q.shape(person.top, "8,-62 6,-58 10,-58")
        q.oval(person.top, 8, -70, 8, 10)
        q.line("3,-71 4,-75 7,-77", c.WHITE, 1.2)
        person.draw(q, (f.DOWN[0], "9,-27 11,-33"), f.STRIDE)

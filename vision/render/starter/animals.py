"""The pictures of animals."""

from vision.render.starter import palette as c
from vision.render.starter import props
from vision.render.starter.pen import Pen, points


def owl(p: Pen) -> None:
    props.backdrop(p, c.NAVY)
    p.flat.disc(c.CREAM, 85, 16, 10)
    p.flat.disc(c.NAVY, 80, 13, 9)
    props.stars(p, "10,10 20,26 8,42 92,40 80,50 28,7")
    p.tube(c.BROWN, 4, "-2,72 40,69 75,70 102,62")
    for x, turn in (12, -20), (20, 30), (86, 15):
        props.leaf(p.at(x, 69 - x / 25, 0.9, turn))
    p.blob(c.TAN, "50,15 68,8 68,8 71,32 70,54 50,68 30,54 29,32 32,8 32,8")
    p.oval(c.CREAM, 50, 53, 13, 13)
    for x, y in points("45,48 55,48 50,53 44,57 56,57 50,62"):
        p.at(x, y).line("-2,0 0,2 2,0", c.BROWN, 0.9)
    for side in p.mirrored(50):
        side.blob(c.BROWN, "19,36 25,48 20,63 20,63 14,50")
        side.disc(c.WHITE, 9.5, 29, 9.5)
        side.disc(c.GOLD, 9, 29, 6)
        props.eye(side, 9, 29, 4)
        for x in 4, 7, 10:
            side.oval(c.GOLD, x, 68, 1.5, 3)
    p.shape(c.ORANGE, "46,35 54,35 50,43")


def cat(p: Pen) -> None:
    props.backdrop(p, c.PINK)
    for x in range(4, 100, 14):
        p.flat.box("#ffdce7", x, -2, 7, 70)
    props.backdrop(p, c.TEAL, 64)
    p.tube(c.SLATE, 5, "34,69 17,65 13,51 18,42")
    p.blob(c.SLATE, "44,34 57,46 61,70 44,74 27,70 31,46")
    p.oval(c.WHITE, 44, 55, 7, 12)
    for side in p.mirrored(44):
        side.shape(c.SLATE, "4,15 17,4 18,24")
        side.flat.shape(c.ROSE, "9,15 15.3,9 15.6,19")
        side.oval(c.WHITE, 6, 72, 5.5, 3.5)
    p.box(c.RED, 33, 38, 22, 6, 3)
    p.oval(c.SLATE, 44, 27, 19, 15)
    p.disc(c.YELLOW, 44, 45, 2.6)
    for side in p.mirrored(44):
        side.oval(c.LIME, 8, 24, 4, 4.4)
        props.eye(side, 8, 24, 2.5)
        side.oval(c.WHITE, 3.6, 34, 4.2, 3.3)
        side.line("10,32 25,29")
        side.line("10,35 25,37")
    p.shape(c.ROSE, "41,30 47,30 44,33.5")
    p.line("80,73 72,77 66,73 62,77", c.YELLOW, 1.1)
    p.disc(c.YELLOW, 82, 64, 10)
    for strand in "73,60 82,60 91,67", "72,65 80,65 88,72", "77,55 85,56 92,62":
        p.line(strand)


def fox(p: Pen) -> None:
    props.backdrop(p, c.MINT)
    for x, y in points("8,60 24,48 92,52"):
        props.fir(p.at(x, y, 1.4), c.TEAL)
    props.hill(p, c.PINE, 60, 62, 56)
    p.blob(c.ORANGE, "48,72 22,70 11,54 14,34 14,34 30,44 38,58")
    p.blob(c.WHITE, "14,34 14,34 24,39 29,44 29,44 21,45 21,45 19,51 19,51 11,51 11,51")
    p.blob(c.ORANGE, "60,34 72,50 74,72 58,75 42,72 47,50")
    p.blob(c.WHITE, "52,40 68,40 66,54 60,63 60,63 54,54")
    for side in p.mirrored(60):
        side.box(c.INK, 2.5, 64, 6, 12, 2.5)
        side.shape(c.ORANGE, "3,17 16,3 18,24")
        side.flat.shape(c.INK, "9,16 14.6,8.5 15.5,19")
    p.blob(c.ORANGE, "60,14 75,19 82,32 82,32 60,45 60,45 38,32 38,32 45,19")
    for side in p.mirrored(60):
        side.blob(c.WHITE, "22,32 22,32 12,41 0,45 0,45 4,35 11,30")
        props.eye(side, 8, 27, 2.2)
    p.oval(c.INK, 60, 43, 3, 2.3)
    props.flowers(p, c.YELLOW, "86,70 93,64 8,74")


def whale(p: Pen) -> None:
    props.backdrop(p, c.CREAM)
    props.cloud(p, 66, 10, 1, c.PEACH)
    props.waves(p, c.SKY, 48)
    for side in p.mirrored(34):
        side.tube(c.SKY, 2, "0,28 2,13 8,8 13,13")
        side.discs(c.SKY, 1.5, "16,18 10,20")
    p.blob(c.BLUE, "83,34 72,28 70,18 70,18 82,24 82,24 96,17 96,17 94,29")
    p.blob(c.BLUE, "8,48 17,30 38,26 58,36 73,45 80,31 80,31 87,31 87,31 82,57 58,69 22,67")
    p.blob(c.ICE, "9,54 9,54 28,57 48,61 56,69 56,69 22,67")
    p.blob(c.NAVY, "45,52 53,50 60,61 60,61 49,59")
    props.eye(p, 30, 45, 2.5)
    p.flat.oval(c.PINK, 35, 51, 3, 2)
    p.flat.discs(c.SKY, 1.2, "44,35 50,38 46,41")
    props.waves(p, c.TEAL, 71, -4)


def bee(p: Pen) -> None:
    props.backdrop(p, c.GOLD)
    for n in range(42):
        p.flat.star("#ffe594", n % 7 * 17 + n // 7 % 2 * 8.5, n // 7 * 14.7, 9, 3, 1)
    q = p.at(48, 48, turn=-10)
    q.at(-6, -12, turn=-28).oval(c.ICE, 0, -13, 9, 15)
    q.at(0, -12, turn=14).oval(c.WHITE, 0, -13, 8, 15)
    q.shape(c.INK, "-25,-3 -36,1 -25,4")
    for x in -11, -1, 9:
        q.line(f"{x},14 {x - 1},22 {x + 2},24", width=1.3)
    q.oval(c.YELLOW, 0, 0, 27, 17)
    q.blob(c.INK, "-19,-12 -19,-12 -13,-15 -13,-15 -16,0 -13,15 -13,15 -19,12 -19,12 -22,0")
    q.blob(c.INK, "-4,-17 -4,-17 3,-17 3,-17 0,0 3,17 3,17 -4,17 -4,17 -7,0")
    for side in q.mirrored(23):
        side.line("3,-13 5,-21 9,-24", width=1)
        side.disc(c.INK, 9, -24, 1.7)
    q.disc(c.YELLOW, 23, -2, 13)
    props.smile(q.at(24, -3, 2))


def snail(p: Pen) -> None:
    props.backdrop(p, c.LIME)
    for x, turn in (5, 10), (14, -8), (94, -12):
        props.leaf(p.at(x, 70, 3.2, turn))
    props.hill(p, c.BROWN, 70, 66, 70)
    for side in p.mirrored(76):
        side.tube(c.PEACH, 1.5, "3,34 6,20")
        side.disc(c.WHITE, 6, 18, 4)
        props.eye(side, 6, 18, 2)
    p.blob(c.PEACH, "8,71 8,71 30,61 62,57 67,38 76,30 85,38 84,60 72,72 40,72")
    p.dome(c.RED, 76.5, 41, 4.5, -4.5)
    p.flat.discs(c.PINK, 1.8, "70,39 82.5,39")
    p.disc(c.PURPLE, 43, 41, 24)
    p.line("47,63 27,55 24,35 41,23 57,31 58,48 44,54 33,45 37,34 47,35 48,43 43,44", c.PINK, 2.4)
    props.flowers(p, c.WHITE, "26,9 56,8 92,74", 1.3)


def penguin(p: Pen) -> None:
    props.backdrop(p, c.ICE)
    p.shape(c.SKY, "-4,56 10,26 17,36 24,30 36,56 66,56 84,18 104,56")
    p.shape(c.WHITE, "84,18 91,32 85,29 82,35 78,31")
    props.backdrop(p, c.BLUE, 55)
    p.shape(c.WHITE, "10,69 26,60 76,60 92,68 80,77 22,77")
    for side in p.mirrored(50):
        side.blob(c.INK, "13,32 25,41 30,52 30,52 16,48")
        side.oval(c.ORANGE, 9, 70, 7, 3)
    p.blob(c.INK, "50,6 63,13 67,36 69,58 50,69 31,58 33,36 37,13")
    p.flat.oval(c.WHITE, 50, 50, 14, 17)
    for side in p.mirrored(50):
        side.flat.oval(c.WHITE, 5.5, 22, 6.5, 8)
        props.eye(side, 5.5, 20, 1.9)
    p.shape(c.ORANGE, "45.5,24 54.5,24 50,30")
    p.tube(c.RED, 4.5, "59,36 61,44 60,51")
    p.tube(c.RED, 4, "35,32 50,35 65,32")
    p.flat.discs(c.WHITE, 1, "38,33 44,34.4 50,35 56,34.4 62,33 61,43 60,49")


def frog(p: Pen) -> None:
    props.backdrop(p, c.TEAL)
    for x, y in points("6,16 13,26 92,22"):
        p.line(f"{x},{y - 8} {x},70", c.PINE, 1.2)
        p.oval(c.BROWN, x, y, 2.2, 7)
    p.oval(c.PINE, 50, 68, 40, 10)
    for side in p.mirrored(50):
        side.at(21, 56, turn=30).oval(c.GREEN, 0, 0, 8, 13)
        side.tube(c.GREEN, 3, "18,67 27,68")
        side.discs(c.GREEN, 1.9, "29,65 31,68 29,71")
    p.oval(c.LIME, 50, 52, 17, 17)
    p.oval(c.CREAM, 50, 55, 10, 12)
    p.oval(c.LIME, 50, 32, 24, 14)
    for side in p.mirrored(50):
        side.tube(c.LIME, 3.4, "13,51 11,60 9,68")
        side.discs(c.LIME, 1.9, "5,70 9,72 13,70")
        side.disc(c.LIME, 14, 19, 8)
        side.disc(c.WHITE, 14, 19, 5.5)
        props.eye(side, 13, 19, 3)
        side.flat.oval(c.ROSE, 17, 34, 3, 2)
    p.dome(c.RED, 50, 33, 11, -8)
    p.shape(c.YELLOW, "44,18 42,7 47,11 50,5 53,11 58,7 56,18")


def crab(p: Pen) -> None:
    props.backdrop(p, c.SAND)
    props.waves(p.at(0, 80, turn=180, flip=True), c.WHITE, 64)
    props.waves(p.at(0, 80, turn=180, flip=True), c.BLUE, 69, -5)
    for side in p.mirrored(50):
        for leg in "18,50 31,49 38,56", "18,55 29,58 33,66", "14,59 22,65 23,72":
            side.tube(c.RED, 2.4, leg)
        side.tube(c.RED, 3, "17,45 28,40 31,32")
        side.blob(c.RED, "31,36 22,28 26,15 26,15 31,26 31,26 38,16 38,16 41,29")
        side.tube(c.RED, 2, "7,40 8,30")
        side.disc(c.WHITE, 8, 28, 4.6)
        props.eye(side, 7.5, 28, 2.3)
    p.oval(c.RED, 50, 51, 23, 14)
    p.dome(c.WHITE, 50, 51, 8, -6)
    p.flat.discs(c.PEACH, 1.2, "35,46 39,43 40,47 65,46 61,43 60,47")
    p.star(c.PURPLE, 9, 71, 6)
    p.discs(c.WHITE, 1.7, "88,73 93,68 52,74")


def butterfly(p: Pen) -> None:
    props.backdrop(p, c.PINE)
    props.flowers(p, c.WHITE, "7,9 8,62 20,74 93,50 88,72 60,76 92,8", 1.4)
    q = p.at(50, 42, turn=12)
    for side in q.mirrored():
        side.blob(c.ROSE, "1,0 20,1 30,14 23,28 9,23")
        side.blob(c.ORANGE, "1,0 9,-20 28,-30 38,-20 31,-2 15,3")
        side.disc(c.YELLOW, 24, -16, 8)
        side.disc(c.NAVY, 24, -16, 4)
        side.disc(c.WHITE, 18, 15, 5.5)
        side.disc(c.PURPLE, 18, 15, 2.5)
        side.flat.discs(c.WHITE, 1.4, "11,-6 13,-14 20,-3 9,7")
        side.line("1,-17 4,-27 9,-31", c.CREAM, 1)
        side.disc(c.YELLOW, 9, -31, 1.8)
    q.oval(c.NAVY, 0, 5, 3.6, 18)
    q.disc(c.LILAC, 0, -14, 5.5)
    props.smile(q.at(0, -14.5, 0.9))

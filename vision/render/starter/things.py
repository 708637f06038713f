"""The pictures of things."""

from vision.render.starter import palette as c
from vision.render.starter import props
from vision.render.starter.pen import Pen, points


def rocket(p: Pen) -> None:
    props.backdrop(p, "#2d1f4e")
    props.stars(p, "8,36 38,8 46,73 92,34 66,70 92,8 6,52", c.WHITE)
    p.disc(c.TEAL, 18, 17, 8)
    p.tube(c.YELLOW, 1.2, "10,16 5,22 19,20 31,12 25,12")
    p.disc(c.GREY, 88, 70, 15)
    p.discs(c.SLATE, 2.4, "82,64 92,69 83,74")
    q = p.at(53, 38, turn=45)
    q.blob(c.ORANGE, "-7,20 7,20 8,31 0,48 0,48 -8,31")
    q.flat.blob(c.YELLOW, "-4,20 4,20 4,29 0,38 0,38 -4,29")
    for side in q.mirrored():
        side.shape(c.RED, "10,2 20,16 20,28 8,19")
    q.blob(c.WHITE, "0,-38 0,-38 10,-22 13,-2 9,21 9,21 -9,21 -9,21 -13,-2 -10,-22")
    q.blob(c.RED, "0,-38 0,-38 10,-22 10,-22 -10,-22 -10,-22")
    q.disc(c.GOLD, 0, -8, 7.5)
    q.disc(c.SKY, 0, -8, 5)
    q.box(c.RED, -1.5, 7, 3, 19, 1.5)


def sailing_boat(p: Pen) -> None:
    props.backdrop(p, c.PEACH)
    props.sun(p, 14, 15)
    props.cloud(p, 84, 18)
    props.waves(p, c.BLUE, 56)
    q = p.at(52, 56, turn=-5)
    q.tube(c.BROWN, 1.4, "0,0 0,-51")
    q.shape(c.RED, "1,-52 12,-49 1,-46")
    q.shape(c.WHITE, "2,-45 30,-5 2,-5")
    q.shape(c.RED, "2,-27 17.4,-23 21.6,-17 2,-21")
    q.shape(c.TEAL, "2,-15 25.8,-11 30,-5 2,-9")
    q.shape(c.YELLOW, "-2,-42 -2,-5 -28,-5")
    q.star(c.ORANGE, -10, -14, 5)
    q.shape(c.RED, "-34,-1 34,-1 24,14 -23,14")
    q.discs(c.WHITE, 2.4, "-14,5 0,5 14,5")
    props.waves(p, c.NAVY, 70, -4)


def lighthouse(p: Pen) -> None:
    props.backdrop(p, c.SLATE)
    props.stars(p, "8,42 66,46 90,46 58,5", c.WHITE)
    p.flat.shape(c.YELLOW, "38,18 102,2 102,36")
    p.flat.shape(c.YELLOW, "38,18 -2,8 -2,30")
    props.waves(p, c.BLUE, 62)
    p.blob(c.GREEN, "4,84 14,68 40,63 72,67 86,84")
    p.box(c.CREAM, 50, 56, 18, 13)
    p.shape(c.NAVY, "48,56 50,48 66,48 71,56")
    p.box(c.YELLOW, 58, 59, 5, 5)
    for n in range(5):
        y, half = 25 + 9 * n, 7 + n
        band = f"{-half},0 {half},0 {half + 1},9 {-half - 1},9"
        p.at(38, y).shape(c.WHITE if n % 2 else c.RED, band)
    p.dome(c.NAVY, 38, 70, 3.5, 8)
    p.disc(c.SKY, 38, 38.5, 2.2)
    p.box(c.CREAM, 32, 13, 12, 10)
    p.disc(c.GOLD, 38, 18, 3)
    p.box(c.NAVY, 28, 22.5, 20, 3, 1)
    p.shape(c.RED, "29,13 38,4 47,13")


def hot_air_balloon(p: Pen) -> None:
    props.backdrop(p, c.SKY)
    for x, y in points("13,18 87,34 18,48"):
        props.cloud(p, x, y)
    props.hill(p, c.GREEN, 62, 78, 60)
    props.fir(p.at(10, 76, 0.55))
    props.fir(p.at(88, 76, 0.6))
    for side in p.mirrored(50):
        side.line("7,54 5,65")
    for colour, w in (c.RED, 25), (c.ORANGE, 19), (c.YELLOW, 12), (c.WHITE, 4.5):
        right = f"{w * 0.75},9 {w},24 {w * 0.78},40 {w * 0.28},54 {w * 0.28},54"
        left = " ".join(f"-{point}" for point in reversed(right.split()))
        p.at(50, 0).blob(colour, f"0,3 {right} {left}")
    p.box(c.PURPLE, 42, 52, 16, 4, 1)
    p.shape(c.TAN, "43,64 57,64 55,74 45,74")
    p.line("44,69 56,69")
    p.box(c.BROWN, 42, 63, 16, 2.5, 1)


def teapot(p: Pen) -> None:
    props.backdrop(p, c.YELLOW)
    props.backdrop(p, c.WHITE, 60)
    for n in range(39):
        if n % 2:
            p.flat.box(c.RED, n % 13 * 8, 60.4 + n // 13 * 7, 8, 7)
    p.tube(c.BLUE, 3.6, "23,34 10,33 8,47 23,56")
    p.blob(c.BLUE, "58,42 66,37 70,26 70,26 79,25 79,25 73,45 60,58")
    p.box(c.NAVY, 29, 62, 26, 6, 2)
    p.oval(c.BLUE, 42, 45, 23, 20)
    p.disc(c.WHITE, 42, 17, 3)
    p.dome(c.NAVY, 42, 28, 14, 9)
    props.flowers(p, c.WHITE, "42,46", 2.8)
    props.flowers(p, c.PINK, "27,44 57,44 33,57 51,57")
    p.oval(c.CREAM, 82, 71, 13, 3)
    p.tube(c.TEAL, 1.5, "90,60 95,61 93,66 88,67")
    p.dome(c.TEAL, 82, 58, 10, -13)
    p.oval(c.BROWN, 82, 58, 10, 2.2)
    p.line("78,20 76,15 81,11 79,5", c.WHITE, 1.6)
    p.line("85,52 83,47 87,43 85,38", c.WHITE, 1.6)


def cake(p: Pen) -> None:
    props.backdrop(p, c.LILAC)
    props.stars(p, "9,10 20,26 7,44 91,12 80,26 93,44", c.PURPLE)
    p.flat.discs(c.WHITE, 1.5, "24,8 8,28 76,8 92,29 10,60 91,60")
    p.oval(c.WHITE, 50, 71, 39, 6)
    for colour, icing, half, top in (c.BROWN, c.CREAM, 30, 49), (c.ROSE, c.WHITE, 20, 29):
        p.box(colour, 50 - half, top, 2 * half, 21, 2)
        for x in range(55 - half, 50 + half, 10):
            p.dome(icing, x, top + 3, 5, -6)
            p.disc(c.YELLOW, x, top + 15, 1.5)
        p.box(icing, 49 - half, top - 1, 2 * half + 2, 4.5, 2)
    p.discs(c.RED, 2.8, "24,45.5 76,45.5")
    for x, colour in (38, c.TEAL), (50, c.BLUE), (62, c.GREEN):
        p.box(colour, x - 1.7, 16, 3.4, 12)
        p.at(x, 15).blob(c.GOLD, "0,0 -2.8,-3 0,-10 0,-10 2.8,-3")


def ice_cream(p: Pen) -> None:
    props.sunburst(p, c.TEAL, c.MINT)
    q = p.at(48, 42, turn=16)
    q.shape(c.TAN, "-15,2 15,2 0,36")
    for side in q.mirrored():
        for crease in "-12,9 4.5,26", "-4,4 8,18", "6,4 11.5,10":
            side.line(crease, c.BROWN)
    for colour, x, y in (c.BROWN, -10, -6), (c.CREAM, 10, -6), (c.ROSE, 0, -20):
        q.at(x, y).blob(colour, "0,-12 10,-7 12,3 13,8 8,9 4,8 0,11 -4,8 -9,9 -13,7 -12,2 -10,-7")
    for n, (x, y) in enumerate(points("-6,-24 1,-21 6,-26 -3,-16 7,-17 -15,-5 -9,-2 -16,0")):
        q.at(x, y, turn=n * 70).line("-1,0 1,0", c.WHITE if n % 2 else c.YELLOW, 1.1)
    q.flat.discs(c.BROWN, 0.9, "9,-3 16,-7 15,0 4,-1")
    q.disc(c.RED, 0, -34, 4)


def sunflower(p: Pen) -> None:
    props.backdrop(p, c.BLUE)
    props.cloud(p, 13, 14)
    props.cloud(p, 88, 30, 0.8)
    p.box(c.CREAM, -2, 66, 104, 4)
    for x in range(5, 100, 10):
        p.at(x, 56).shape(c.WHITE, "0,0 3,4 3,26 -3,26 -3,4")
    p.tube(c.GREEN, 3, "50,40 52,62 50,82")
    props.leaf(p.at(51, 76, 1.7, -65))
    props.leaf(p.at(52, 73, 1.7, 65))
    for colour, start in (c.GOLD, 15), (c.YELLOW, 0):
        for turn in range(start, 360, 30):
            p.at(50, 32, turn=turn).blob(colour, "0,-10 -4.5,-19 0,-29 0,-29 4.5,-19")
    p.disc(c.BROWN, 50, 32, 13)
    for n in range(1, 56):
        p.flat.at(50, 32, turn=n * 137.5).disc(c.TAN, 1.52 * n**0.5, 0, 0.75)


def steam_train(p: Pen) -> None:
    props.backdrop(p, c.ICE)
    props.hill(p, c.LIME, 36, 52, 42)
    for x, y, scale in (66, 14, 0.7), (47, 9, 0.9), (21, 8, 1):
        props.cloud(p, x, y, scale, c.GREY)
    props.backdrop(p, c.TAN, 71)
    p.tube(c.SLATE, 1.4, "-2,72 102,72")
    p.shape(c.SLATE, "67,38 64,21 78,21 75,38")
    p.dome(c.GOLD, 53, 37, 5, 8)
    p.disc(c.YELLOW, 84, 44, 4)
    p.box(c.PINE, 36, 36, 47, 21, 6)
    for x in 46, 59, 72:
        p.box(c.GOLD, x, 36, 2.4, 21)
    p.box(c.RED, 13, 25, 26, 33)
    p.box(c.CREAM, 19, 30, 14, 11, 2)
    p.box(c.NAVY, 9, 21, 34, 5, 2)
    p.shape(c.RED, "82,56 95,69 80,69")
    p.box(c.NAVY, 9, 55, 75, 5, 1)
    for x, radius in (27, 12), (53, 7), (70, 7):
        p.disc(c.SLATE, x, 71 - radius, radius)
        p.star(c.YELLOW, x, 71 - radius, radius - 1.5, 8, 0.3)
    p.tube(c.WHITE, 1.3, "29,63 70,65")


def toadstool(p: Pen) -> None:
    props.backdrop(p, c.CREAM)
    for x, turn in (8, -10), (15, 12), (93, 5):
        props.leaf(p.at(x, 70, 1.7, turn), c.LIME)
    props.hill(p, c.GREEN, 70, 65, 70)
    p.at(64, 16, turn=12).box(c.GREY, -3, -10, 6, 14)
    p.blob(c.WHITE, "35,34 61,34 66,68 48,74 30,68")
    p.blob(c.RED, "48,7 71,15 84,36 70,42 48,42 26,42 12,36 25,15")
    p.discs(c.WHITE, 4.6, "31,22 52,16 69,28 46,32")
    p.discs(c.WHITE, 2.4, "22,34 58,36 41,13 59,25 34,35")
    p.dome(c.BLUE, 43, 73, 6.5, 20)
    p.disc(c.YELLOW, 46, 65, 1)
    p.disc(c.YELLOW, 57, 53, 4)
    p.line("53,53 61,53")
    p.line("57,49 57,57")
    p.box(c.WHITE, 79, 63, 5, 11, 2)
    p.dome(c.ORANGE, 81.5, 65, 8, 8)
    props.flowers(p, c.PINK, "10,74 22,72 70,76")

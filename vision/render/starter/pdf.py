"""The deck as a PDF. It is written by hand because Pillow's would hold pixels, not shapes."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import ImageColor

from vision.arrays import Points
from vision.render.starter.deck import (
    BACK,
    CARD_MM,
    CARDS,
    CORNER,
    MM_PER_UNIT,
    PICTURES,
    PICTURES_AT_MM,
    Drawing,
)
from vision.render.starter.pen import rounded_box

_PAGE_MM = 210, 279  # as narrow as A4 and as short as Letter, so neither shrinks it
_POINTS_PER_MM = 72 / 25.4
_ACROSS = _DOWN = 3
_DRAWINGS = (*PICTURES, BACK)
_ADVICE = "Tableside starter deck. Print at actual size: each card is 56 x 87 mm."


def write_pdf(path: Path) -> None:
    """Twelve pages of faces, then one of backs to print on the reverse of each."""
    per_page = _ACROSS * _DOWN
    pages = [_page(CARDS[n : n + per_page], _ADVICE) for n in range(0, len(CARDS), per_page)]
    backs = [(_DRAWINGS.index(BACK),)] * per_page
    pages.append(_page(backs, "Backs. Print this page on the reverse of each of the others."))

    # Objects are numbered from 1: the catalogue, the page tree, the drawings, then the pages.
    first_page = 3 + len(_DRAWINGS)
    page_ids = range(first_page, first_page + 2 * len(pages), 2)
    forms = " ".join(f"/D{n} {3 + n} 0 R" for n in range(len(_DRAWINGS)))
    width, height = (side * _POINTS_PER_MM for side in _PAGE_MM)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{n} 0 R' for n in page_ids)}]"
        f" /MediaBox [0 0 {width:.2f} {height:.2f}] /Resources << /XObject << {forms} >>"
        " /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>".encode(),
        *map(_form, _DRAWINGS),
    ]
    for number, page in zip(page_ids, pages, strict=True):
        objects += [f"<< /Type /Page /Parent 2 0 R /Contents {number + 1} 0 R >>".encode(), page]
    path.write_bytes(_document(objects))


def _page(cards: Sequence[Sequence[int]], advice: str) -> bytes:
    (width, height), unit = CARD_MM, MM_PER_UNIT
    left, top = (_PAGE_MM[0] - _ACROSS * width) / 2, (_PAGE_MM[1] - _DOWN * height) / 2
    lines = [
        f"{_POINTS_PER_MM:.5f} 0 0 {-_POINTS_PER_MM:.5f} 0 {_PAGE_MM[1] * _POINTS_PER_MM:.2f} cm",
        f"BT /F 3 Tf 0 -1 -1 0 {left - 9} {top + _DOWN * height} Tm ({advice}) Tj ET",
        f"1 0 0 1 {left} {top} cm 0.15 w",
        *_cut_marks(),
    ]
    for place, card in enumerate(cards):
        row, column = divmod(place, _ACROSS)
        for drawing, (x, y) in zip(card, PICTURES_AT_MM, strict=False):
            at = f"{column * width + x:.2f} {row * height + y:.2f}"
            lines.append(f"q {unit} 0 0 {unit} {at} cm /D{drawing} Do Q")
    return _stream(lines)


def _cut_marks() -> Iterator[str]:
    """A cross at every corner, whose arms are long where they point off the cards."""
    for row in range(_DOWN + 1):
        for column in range(_ACROSS + 1):
            x, y = column * CARD_MM[0], row * CARD_MM[1]
            left, right = (5 if column == edge else 1 for edge in (0, _ACROSS))
            up, down = (4 if row == edge else 1 for edge in (0, _DOWN))
            yield f"{x - left} {y} m {x + right} {y} l {x} {y - up} m {x} {y + down} l S"


def _form(drawing: Drawing) -> bytes:
    width, height = drawing.size
    lines = [f"1 J 1 j {_path(rounded_box(0, 0, width, height, CORNER))} h W n"]
    for mark in drawing.marks():
        fill = f"{_colour(mark.fill)} rg " if mark.fill else ""
        stroke = f"{_colour(mark.stroke)} RG {mark.width:.2f} w " if mark.stroke else ""
        paint = "b*" if fill and stroke else "f*" if fill else "S"
        lines.append(f"{fill}{stroke}{_path(mark.points)} {paint}")
    return _stream(lines, f"/Subtype /Form /BBox [0 0 {width} {height}] ")


def _path(points: Points) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))


def _colour(name: str) -> str:
    return " ".join(f"{level / 255:.3f}" for level in ImageColor.getrgb(name))


def _stream(lines: Sequence[str], entries: str = "") -> bytes:
    data = zlib.compress("\n".join(lines).encode(), 9)
    head = f"<< {entries}/Filter /FlateDecode /Length {len(data)} >>"
    return b"%b\nstream\n%b\nendstream" % (head.encode(), data)


def _document(objects: Sequence[bytes]) -> bytes:
    body, index = b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    return b"%bxref\n0 %d\n%b%b" % (body, size, index, trailer)

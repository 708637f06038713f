"""Parsing video containers for what OpenCV does not tell: playlists, and files cut short."""

import os
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import BinaryIO

_PROBE_BYTES = 2**20  # as far as FFmpeg looks for a format's signature
# Text that names other files or addresses: M3U and HLS, ffconcat, PLS, SDP, and those in XML.
_PLAYLIST = re.compile(
    rb"\A(\xef\xbb\xbf)?\s*(#EXTM3U|ffconcat |\[playlist\])|^c=IN IP"
    rb"|<(\w+:)?(MPD|CompositionPlaylist|playlist|asx|smil)\b",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_MP4_BOXES = b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip"
_MATROSKA, _SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
_TS_PACKET, _TS_SYNC = 188, b"\x47"


@dataclass(frozen=True)
class Extent:
    """What a container says of its own length."""

    is_whole: bool | None = None  # whether it ends where it should; None if it cannot tell
    seconds: float = inf  # of picture, once an editor's cuts are taken out


def is_playlist(file: BinaryIO) -> bool:
    """Return whether the file is a list of other files, which FFmpeg might go on to open."""
    start = 0
    while (tag := _read(file, start, 10)).startswith(b"ID3") and len(tag) == 10:
        # FFmpeg skips ID3 tags. Their size has seven bits a byte, and a flag adds a footer.
        size = sum((byte & 0x7F) << (7 * n) for n, byte in enumerate(reversed(tag[6:])))
        start += size + (20 if tag[5] & 0x10 else 10)
    return bool(_PLAYLIST.search(_read(file, start, _PROBE_BYTES).partition(b"\0")[0]))


def extent_of(file: BinaryIO) -> Extent:
    """Return the extent of an MP4, MOV, Matroska, WebM, FLV or MPEG-TS file."""
    size, head = file.seek(0, os.SEEK_END), _read(file, 0, 3 * _TS_PACKET)
    if head[4:8] in _FIRST_MP4_BOXES:
        return _mp4_extent(file, size)
    if head.startswith(_MATROSKA):
        return Extent(_matroska_is_whole(file, size))
    if head.startswith(b"FLV"):
        # Each tag is followed by its own length, which counts its header of 11 bytes.
        length = int.from_bytes(_read(file, size - 4, 4))
        tag = _read(file, max(0, size - 4 - length), 4)
        return Extent(int.from_bytes(tag[1:]) + 11 == length)
    if head[::_TS_PACKET] == _TS_SYNC * 3:
        return Extent(size % _TS_PACKET == 0)
    return Extent()


def _read(file: BinaryIO, start: int, length: int) -> bytes:
    file.seek(start)
    return file.read(length)


def _boxes(file: BinaryIO, start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Yield each MP4 box's type, and where its contents start and end."""
    while start + 8 <= end and len(header := _read(file, start, 16)) >= 8:
        size, contents = int.from_bytes(header[:4]), start + 8
        if size == 1:
            size, contents = int.from_bytes(header[8:]), start + 16
        start = max(contents, start + size) if size else end
        yield header[4:8], contents, start


def _found(file: BinaryIO, start: int, end: int, *path: bytes) -> Iterator[tuple[int, int]]:
    """Yield where the contents of the boxes at a path of types start and end."""
    for kind, first, last in _boxes(file, start, end):
        if kind == path[0] and last <= end:
            yield from _found(file, first, last, *path[1:]) if path[1:] else [(first, last)]


def _mp4_extent(file: BinaryIO, size: int) -> Extent:
    def contents(within: tuple[int, int], *path: bytes) -> bytes:
        first, last = next(_found(file, *within, *path), (0, 0))
        return _read(file, first, min(last - first, _PROBE_BYTES))

    # Phones append data of their own, which is no box, so only these kinds count.
    boxes = _boxes(file, 0, size)
    if any(kind in (b"moov", b"moof", b"mdat") and end > size for kind, _, end in boxes):
        return Extent(is_whole=False)
    header = contents((0, size), b"moov", b"mvhd")
    ticks_a_second = int.from_bytes(header[20:24] if header[:1] == b"\1" else header[12:16])
    for track in _found(file, 0, size, b"moov", b"trak"):
        if contents(track, b"mdia", b"hdlr")[8:12] == b"vide" and ticks_a_second:
            ticks = _edited_length(contents(track, b"edts", b"elst"))
            return Extent(seconds=ticks / ticks_a_second or inf)
    return Extent()


def _edited_length(edit_list: bytes) -> int:
    """Return the ticks that an edit list plays. An edit that starts at -1 is only a delay."""
    entry = struct.Struct(">Qq4x" if edit_list[:1] == b"\1" else ">Ii4x")
    starts = range(8, len(edit_list) - entry.size + 1, entry.size)
    edits = (entry.unpack_from(edit_list, start) for start in starts)
    return sum(length for length, media_start in edits if media_start != -1)


def _matroska_is_whole(file: BinaryIO, size: int) -> bool:
    """Step from element to element, and into the segment and any whose size was left open."""
    at, end = 0, 0
    while at < (end or size):
        # An id and a size each give their own length, by the leading zeros of their first byte.
        header = _read(file, at, 12).ljust(12, b"\0")
        id_bytes = 9 - header[0].bit_length()
        size_bytes = 9 - header[id_bytes].bit_length()
        if id_bytes > 4 or size_bytes > 8:
            return False
        left_open = (1 << 7 * size_bytes) - 1
        length = int.from_bytes(header[id_bytes : id_bytes + size_bytes]) & left_open
        at += id_bytes + size_bytes
        if length == left_open:
            continue
        if at + length > size:
            return False
        if header.startswith(_SEGMENT):
            end = at + length
        else:
            at += length
    return True

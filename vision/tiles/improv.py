"""Reading a crossword that lies on no board, again and again, in the game's rows and columns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Picture, Points, Square
from vision.tiles.chains import TOLERANCE, Chain
from vision.tiles.crosswords import Crossword, boxed, mask_of, surveyed
from vision.tiles.grid import Orientation
from vision.tiles.joining import without_loose_tiles
from vision.tiles.locate import Search
from vision.tiles.matching import Pattern
from vision.tiles.memory import Memory
from vision.tiles.models import Models
from vision.tiles.reading import (
    Reading,
    credibility,
    first_sight_bias,
    read_afresh,
    read_squares,
    upright_votes,
    with_flips_weighed,
)
from vision.tiles.survey import survey
from vision.tiles.symmetry import moved_by, pooled, possible_flips

Letters = Mapping[Square, str]

# In log odds, like a match's evidence.
_UNMOVED = 4.0
_FLIPPED = 4.0
_WORTH_TRYING = 9.0  # how far an orientation may trail in the letters' votes
_CLEAR_LEAD = 1.0
_VOTE_WEIGHT = 0.5

_CONVINCING = 0.8  # of the evidence that a perfect reading would give
_EXTENSIONS = 3
_RACK = 7
_RACKS_FROM = 0.7  # of the way from the picture's middle to its edge
_CROWDING = (0.6, 1.5)  # squares from a word's nearest tile
_PLAIN_OPENING = 2  # the merit of three clear letters near the middle


@dataclass(frozen=True, eq=False)
class _Placing:
    """One way in which tiles in view could be the played ones."""

    reading: Reading
    spots: Points
    merit: float
    convincing: bool


class CrosswordFollower:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._last: Memory | None = None

    def read(self, picture: Picture, played: Letters) -> Reading | None:
        """Return the crossword in the game's rows and columns, or None if it cannot be placed."""
        if self._last and played and not self._last.is_of(played):
            self._last = None
        reading = self._follow(picture, played) if played else self._open(picture)
        if reading is None:
            return self._where_it_lay(picture, played)
        if not reading.survey.hidden.any():
            if self._last and self._last.covered(picture, reading):
                return None
            self._last = Memory(picture, reading, played)
        flips = possible_flips(played.values())
        reading = with_flips_weighed(picture, reading, flips, self._models.letters)
        if reading.needs_flip:
            self._last = None
        return reading

    def _follow(self, picture: Picture, played: Letters) -> Reading | None:
        last = self._last.reading if self._last else None
        pattern = Pattern(played, last.symbols if last else {}, self._models.letters.symbols)
        # To follow new tiles through one of these would leave the old words backwards.
        flips = [flip for flip in possible_flips(played.values()) if moved_by(flip, played)]
        placings: list[_Placing] = []
        fewest = max(2, (len(played) - _RACK) // 3)
        pitch = last.grid.pitch if last else None
        for look in Search(picture, self._models).crosswords(pitch, fewest):
            for found in look:
                placings += self._placings(picture, found, pattern, flips)
            if any(placing.convincing for placing in placings):
                break
        best = _clear_winner(placings)
        return self._extended(picture, best.reading, best.spots, played) if best else None

    def _open(self, picture: Picture) -> Reading | None:
        """Return the first turn, which keeps its rows and columns as it grows."""
        best, most = None, 0.0
        for look in Search(picture, self._models).crosswords():
            for found in look:
                word = read_afresh(picture, boxed(found), self._models)
                if (merit := _opening_merit(picture, word, found.spots)) > most:
                    best, most = (found, word), merit
            if most > _PLAIN_OPENING:
                break
        if best is None:
            return None
        found, word = best
        if self._last:
            pattern = Pattern(self._last.tiles, {}, word.alphabet)
            if placing := _clear_winner(list(self._placings(picture, found, pattern))):
                return self._extended(picture, placing.reading, found.spots, {})
            if (before := self._as_before(picture)) and before.survey.hidden.any():
                return None  # The word is under a hand, and these are other tiles.
        rows, cols = word.shape
        centred = replace(word, origin=(-(rows // 2), -(cols // 2)))
        return self._extended(picture, centred, found.spots, {})

    def _placings(
        self,
        picture: Picture,
        found: Crossword,
        pattern: Pattern,
        flips: Sequence[Orientation] = (),
    ) -> Iterator[_Placing]:
        net = self._models.letters
        votes = pooled(upright_votes(picture, boxed(found), net), flips)
        for way, vote in votes.items():
            if (lag := max(votes.values()) - vote) > _WORTH_TRYING:
                continue
            upright = read_squares(picture, found.survey.oriented(way), net)
            for match in pattern.matches(upright):
                reading = replace(upright, origin=match.origin)
                unmoved = self._last is not None and self._last.unmoved(reading)
                evidence = match.evidence + _UNMOVED * unmoved
                if evidence >= match.needed:
                    bias = first_sight_bias(reading.grid, way)
                    if self._last:
                        bias = -_FLIPPED * (way.mirrored != self._last.mirrored)
                    ours = without_loose_tiles(picture, reading, pattern.squares, net)
                    merit = evidence + bias - _VOTE_WEIGHT * (lag - credibility(ours))
                    yield _Placing(ours, found.spots, merit, match.share > _CONVINCING)

    def _extended(
        self, picture: Picture, seen: Reading, spots: Points, played: Letters
    ) -> Reading | None:
        """Read again on a grid that follows this crossword alone, and reaches all of it."""
        for _ in range(_EXTENSIONS):
            if not (before := seen.tiles):
                break
            anchors = played.keys() or {min(before)}
            chain = _chain_of(seen, spots).grown(spots, played)
            found = surveyed(picture, chain, spots, self._models.squares, anchors)
            if found is None:
                return None
            whole = read_squares(picture, found.survey, self._models.letters)
            whole = replace(whole, origin=found.origin)
            seen = without_loose_tiles(picture, whole, anchors, self._models.letters)
            if seen.tiles.keys() <= before.keys():
                break
        return seen if seen.tiles else None

    def _where_it_lay(self, picture: Picture, played: Letters) -> Reading | None:
        """Return a reading on the last grid, if few tiles are played and the table is as it was."""
        reading = self._as_before(picture) if len(played) <= _RACK else None
        if self._last is None or reading is None:
            return None
        anchors = played or self._last.tiles
        if not anchors.keys() <= reading.symbols.keys():
            return None
        reading = without_loose_tiles(picture, reading, anchors, self._models.letters)
        if reading.survey.hidden.any():
            return None if played else reading  # With nothing played, None means a bare table.
        at = mask_of(anchors, reading.origin, reading.survey)
        sure = reading.confidence[at].min() > 0.9
        return reading if sure and self._last.same_table(picture) else None

    def _as_before(self, picture: Picture) -> Reading | None:
        if self._last is None:
            return None
        last = self._last.reading
        found = survey(picture, last.grid, self._models.squares)
        return replace(read_squares(picture, found, self._models.letters), origin=last.origin)


def _chain_of(reading: Reading, spots: Points) -> Chain:
    """Return the reading's tiles as a chain, at the finder's truer points where it has them."""
    points = {}
    for square in reading.tiles:
        top = reading.survey.tops[tuple(np.subtract(square, reading.origin))]
        misses = np.linalg.norm(spots - top, axis=1) / reading.grid.pitch
        points[square] = spots[misses.argmin()] if misses.min() < TOLERANCE else top
    return Chain(points, np.median(reading.grid.axes, axis=(0, 1))[::-1])


def _clear_winner(placings: list[_Placing]) -> _Placing | None:
    """Return the best placing, or None if a close rival would put other tiles in the game."""
    if not placings:
        return None
    best = max(placings, key=lambda placing: placing.merit)
    rivals = (placing for placing in placings if placing.merit > best.merit - _CLEAR_LEAD)
    return best if all(_agree(best.reading, rival.reading) for rival in rivals) else None


def _agree(one: Reading, other: Reading) -> bool:
    ours, theirs = one.tiles, other.tiles
    shared = ours.keys() & theirs.keys()
    return len(shared) == min(len(ours), len(theirs))


def _opening_merit(picture: Picture, word: Reading, spots: Points) -> float:
    """Return how much a word looks like the first turn, or 0 if it cannot be.

    Tiles in a heap line up by chance, but others crowd them. A rack lies near the edge.
    """
    tops = word.survey.tops[word.occupied > 0.5]
    gaps = np.linalg.norm(spots[:, None] - tops, axis=-1).min(axis=1, initial=1e9) / word.grid.pitch
    worth = credibility(word) - int(((gaps > _CROWDING[0]) & (gaps < _CROWDING[1])).sum())
    middle = word.grid.centres.mean(axis=(0, 1))
    outness = min(1, float(np.linalg.norm(2 * middle / picture.shape[1::-1] - 1)))
    if len(tops) < 2 or worth < 1 or (min(word.shape) == 1 and outness > _RACKS_FROM):
        return 0
    return worth * (1.1 - outness) ** 2

"""The work of `cards` and `match`, and the records that `--json` prints."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.matching import settle
from scorekeeper.decks.packs import face_reader, pack_named
from scorekeeper.decks.store import DeckStore
from scorekeeper.retraining.trainable_deck import TrainableDeck
from tableside._printing import Record
from vision.arrays import Picture
from vision.capture.photos import NotAPhoto, open_photo
from vision.capture.video import Frame, video_frames
from vision.cards.seen import Face, Namer
from vision.cards.taught.namer import TaughtNamer
from vision.cards.taught.reading import SeenCard
from vision.cards.tracker import CardTracker
from vision.errors import VisionError
from vision.motion.registration import steadied

_NO_RULING: Record = {"match": None, "shared": [], "cards": [], "doubt": None}


def card_records(inputs: Sequence[Path], name: str) -> Iterator[Record]:
    """Yield a record for each photo, or for each landing in a single video."""
    deck_store = DeckStore()
    namer: Namer[Any]
    if pack := pack_named(deck_store, name):
        namer = face_reader(deck_store, pack, None)

        def in_photo(photo: Picture) -> list[Record]:
            return [*map(_face, namer(photo))]

        described: Callable[[Any], Record] = _face
    else:
        deck, reader = deck_store.open(name), TrainableDeck(deck_store, name).reader()
        namer, described = TaughtNamer(reader), lambda face: _card(deck, face.card)

        def in_photo(photo: Picture) -> list[Record]:
            return [_card(deck, card) for card in reader.read_photo(photo) if card.face_up]

    for path in inputs:
        try:
            try:
                yield {"file": str(path), "cards": in_photo(open_photo(path, str(path)))}
            except NotAPhoto:
                if len(inputs) > 1:
                    raise
                for time, faces in _landings(video_frames(path), namer):
                    yield {"file": str(path), "cards": [*map(described, faces)], "time": time}
        except VisionError as error:
            yield {"file": str(path), "cards": [], "error": str(error)}


def _landings(frames: Iterable[Frame], namer: Namer[Face]) -> Iterator[tuple[float, list[Face]]]:
    """Yield the cards that land, and when. One that is only moved about is told once."""
    tracker, told = CardTracker(namer), set[tuple[int, str]]()
    for frame in steadied(frames):
        look = tracker.see_frame(frame)
        named = (face for face in look.faces if face.sure) if look else ()
        faces = dict.fromkeys((*(look.landed if look else ()), *named))
        names = {face: (face.track, face.guess if face.sure else "") for face in faces}
        if new := [face for face in faces if names[face] not in told]:
            told.update(names.values())
            yield round(frame.time, 2), new


def match_records(photos: Sequence[Path], name: str) -> Iterator[Record]:
    deck_store = DeckStore()
    deck, reader = deck_store.open(name), TrainableDeck(deck_store, name).reader()

    for path in photos:
        try:
            ruling = settle(reader.read_photo(open_photo(path, str(path))))
        except VisionError as error:
            yield {"file": str(path), **_NO_RULING, "error": str(error)}
            continue
        yield {
            "file": str(path),
            "match": ruling.match,
            "shared": [deck.picture(id).name for id in ruling.shared],
            "cards": [_card(deck, card) for card in ruling.cards],
            "doubt": ruling.doubt,
        }


def _face(face: Face) -> Record:
    name = face.guess if face.sure else None
    corners = face.outline.round().astype(int).tolist()
    return {"name": name, "pictures": [name], "corners": corners, "guess": face.guess}


def _card(deck: Deck, card: SeenCard) -> Record:
    names = [None if id is None else deck.picture(id).name for id in card.pictures]
    return {
        "name": " + ".join(filter(None, names)) if all(names) else None,
        "pictures": names,
        "corners": card.corners.round().astype(int).tolist(),
    }

import io

import msgspec
import numpy as np
from PIL import Image

from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.session.evidence import SavedEvidence
from scorekeeper.storage.album import Album
from tests.card_games.support import cloth, laid


def test_evidence_shows_the_cards_played_and_no_others(players):
    cards = laid("Owl/Cat", -10), laid("Band/Fox"), laid("Bee/Frog", 10)
    picture, reader = (
        cloth().photograph(cards).picture,
        players.library.decks.open("Starter").reader(),
    )
    left, _, right = sorted(reader.read_frame(picture), key=lambda card: card.centre[0])
    evidence = photographed(picture, [left, right], [(7, -8)])
    grey = np.asarray(Image.open(io.BytesIO(evidence.jpeg)).convert("L"), float)
    sharp, secret, _ = (np.abs(np.diff(third)).mean() for third in np.array_split(grey, 3, axis=1))
    assert secret < sharp / 3

    saved = msgspec.json.decode(msgspec.json.encode(evidence), type=SavedEvidence)
    assert saved == evidence
    assert [one.card for one in saved.sightings] == [card_of(left), card_of(right)]
    assert saved.places == ((7, -8),)


def test_the_album_mends_a_damaged_picture_and_gives_out_nothing_else(tmp_path):
    album = Album(tmp_path / "album")
    digest = album.keep(b"picture")
    (tmp_path / "album" / f"{digest}.jpg").write_bytes(b"pic")
    (tmp_path / "other.jpg").write_bytes(b"private")
    assert album.picture(album.keep(b"picture")) == b"picture"
    assert album.picture("../other") is album.picture("0" * 20) is None

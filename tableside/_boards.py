"""Reading a board in one photo."""

from functools import partial

from scorekeeper.storage.home import home
from tableside._pictures import drawn, kept, picture_of
from tableside._results import BoardReading, Photo
from vision.annotate import annotated
from vision.tiles.aim import is_cut_off
from vision.tiles.models import load_models
from vision.tiles.reading import read_picture


class BoardReader:
    def __init__(self, tiles: str | None, language: str | None) -> None:
        """Each of the two is imported only if it is named, so that a plain read starts sooner."""
        self.models, self.edition = load_models(), None
        if tiles is not None:
            from scorekeeper.retraining.tile_sets import TileSets

            self.models = TileSets(home() / "tiles").open(tiles).models()
        if language is not None:
            from scorekeeper.layouts.board.spec import for_edition
            from scorekeeper.words.editions import Editions

            self.edition = Editions(home() / "editions").open(language)
            self.models = for_edition(self.models, self.edition)

    def read(self, photo: Photo) -> BoardReading:
        picture = picture_of(photo)
        reading = read_picture(picture, self.models)
        confidence = tuple(tuple(round(p, 3) for p in row) for row in reading.confidence.tolist())
        return BoardReading(
            rows=reading.rows,
            unsure=reading.unsure,
            confidence=confidence,
            cut_off=is_cut_off(picture, reading),
            grid_in_doubt=reading.may_be_shifted,
        )._drawn_by(partial(drawn, kept(photo, picture), partial(annotated, reading=reading)))

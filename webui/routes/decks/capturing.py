"""Taking a still, and teaching from it or settling a match on it."""

import time
from functools import partial
from typing import Literal

import msgspec
from flask import Blueprint, Response

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.editor import Editor
from scorekeeper.decks.matching import settle
from scorekeeper.decks.sheets import ORDERS
from scorekeeper.decks.stills import Shutter, Still, Stills
from scorekeeper.decks.teaching import Taught, teach_card, teach_picture, teach_sheet, teach_spread
from scorekeeper.errors import Refused
from scorekeeper.retraining.card_labelling import crop_to_cards
from scorekeeper.retraining.collecting import logging_failures
from vision.capture.photos import as_jpeg, fitted
from vision.capture.video import Frame
from webui.present.decks import outline, present_deck, present_ruling
from webui.routes.exchange import as_json, as_picture, body, file_label, uploaded_photo
from webui.services import Services

_PREVIEW_SIDE = 960
# Between spreads a box or a coaster may pass for a card or two, and a checked cloth for dozens.
_FEWEST, _MOST = 4, 30


class _Pause(msgspec.Struct):
    paused: bool


class _Take(msgspec.Struct):
    when: Literal["now", "still", "changed"]  # "changed": still, and unlike the last one taken


class _OfStill(msgspec.Struct):
    still: str


class _Teach(_OfStill):
    name: str | None = None  # of the one card in it
    unasked: bool = False  # the camera took it by itself


class _Unknown(_OfStill, rename="camel"):
    place: int
    name: str | None = None
    same_as: int | None = None
    people: int | None = None


def routes(services: Services, editor: Editor, stills: Stills) -> Blueprint:
    routes, shutter = Blueprint("capturing", __name__), Shutter()
    camera_loop, workshop = services.camera_loop, services.library.workshop

    def read(key: str, deck: Deck, still: str) -> Still:
        picture, models = stills.find(still).picture, workshop.deck(key).models()
        return stills.keep(Still(picture, tuple(deck.reader(models).read_photo(picture))))

    @routes.get("/pause")
    def is_paused() -> Response:
        return as_json({"paused": camera_loop.status.paused})

    @routes.post("/pause")
    def pause() -> Response:
        camera_loop.pause(body(_Pause).paused)
        return is_paused()

    @routes.post("/stills/photo")
    def from_photo() -> Response:
        picture = uploaded_photo()
        return as_json({"still": stills.keep(Still(picture)).key})

    @routes.post("/stills/camera")
    def from_camera() -> Response:
        """Take a still of the camera's latest frame, or else of the game's last photo."""
        when, status = body(_Take).when, camera_loop.status
        if status.picture is None:
            raise Refused(
                status.failure or "There is no picture yet: choose a camera, or add a photo."
            )
        if when == "still":
            shutter.forget()
        if wait := shutter.wait(Frame(status.picture, time.monotonic()), at_once=when == "now"):
            return as_json({"wait": wait})
        sharper = camera_loop.full_size_still()
        still = Still(status.picture if sharper is None else sharper)
        return as_json({"still": stills.keep(still).key})

    @routes.get("/stills/<still>")
    def preview(still: str) -> Response:
        return as_picture(as_jpeg(fitted(stills.find(still).picture, _PREVIEW_SIDE)))

    @routes.get("/stills/<still>/unknown/<int:place>")
    def unknown_picture(still: str, place: int) -> Response:
        return as_picture(stills.find(still).snapshot_of(place).jpeg)

    @routes.post("/decks/<key>/teach")
    def teach(key: str) -> Response:
        asked, label = body(_Teach), file_label()
        still = stills.find(asked.still)
        trainable, results = workshop.deck(key), list[Taught]()

        def taught(deck: Deck) -> Deck:
            if deck.order:
                order = ORDERS[deck.order]
                results.append(teach_sheet(deck, still.picture, label, order, trainable.models()))
            elif asked.name is None:
                results.append(teach_spread(deck, still.picture, label, trainable.models()))
            elif deck.pictures_per_card == 1:
                results.append(
                    teach_card(deck, still.picture, label, asked.name, trainable.models())
                )
            else:
                raise Refused(f"{deck.name} has two pictures a card: name them in its gallery.")
            if asked.unasked and not _FEWEST <= len(results[0].cards) <= _MOST:
                raise Refused(f"Spread from {_FEWEST} to {_MOST} cards, or press Take it now.")
            return results[0].deck

        editor.change(key, "the last spread", taught)
        with logging_failures():
            example = crop_to_cards(still.picture, results[0].cards)
            if trainable.add_teaching_photo(example):
                editor.undo_also(key, results[0].deck, partial(trainable.examples.drop, example[0]))
        cards = [outline(card.corners, still) for card in results[0].cards]
        return as_json({"deck": present_deck(editor, key), "cards": cards, "new": results[0].new})

    @routes.post("/decks/<key>/match")
    def match(key: str) -> Response:
        asked, deck = body(_OfStill), editor.deck_store.open(key)
        still = read(key, deck, asked.still)
        return as_json(present_ruling(key, deck, still, settle(still.cards)))

    @routes.post("/decks/<key>/find-unknown")
    def find_unknown(key: str) -> Response:
        asked = body(_OfStill)
        still = read(key, editor.editable(key), asked.still)
        deck = present_deck(editor, key)
        return as_json({"deck": deck, "still": still.key, "unknown": len(still.unknown)})

    @routes.post("/decks/<key>/teach-unknown")
    def teach_unknown(key: str) -> Response:
        asked = body(_Unknown)
        still = stills.find(asked.still)
        corners = still.unknown_at(asked.place).corners

        def taught(deck: Deck) -> Deck:
            deck = teach_picture(deck, still.picture, corners, asked.name, asked.same_as)
            if asked.same_as is None and asked.people is not None:
                return deck.with_people(deck.pictures[-1].id, asked.people, confirmed=True)
            return deck

        editor.change(key, "the teaching", taught)
        return as_json(present_deck(editor, key))

    return routes

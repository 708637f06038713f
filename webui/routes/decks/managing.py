"""Listing, making, renaming, deleting and exchanging decks."""

import io
import re
from typing import Literal

import msgspec
from flask import Blueprint, Response, request, send_file

from scorekeeper.decks.deck_file import SUFFIX, BadDeckFile
from scorekeeper.decks.editor import Editor
from scorekeeper.errors import Refused, StoreError
from webui.access import open_to
from webui.present.decks import present_deck, present_decks
from webui.routes.exchange import as_json, body, file_label

_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]|^\.')


class _Name(msgspec.Struct):
    name: str


class _NewDeck(_Name, rename="camel"):
    pictures_per_card: Literal[1, 2] = 2


def routes(editor: Editor) -> Blueprint:
    routes, deck_store = Blueprint("managing", __name__), editor.deck_store

    @routes.get("/decks")
    @open_to("remote")
    def listed() -> Response:
        return as_json(present_decks(deck_store))

    @routes.post("/decks")
    def create() -> Response:
        asked = body(_NewDeck)
        deck_store.create(asked.name, asked.pictures_per_card)
        return as_json(present_deck(editor, asked.name))

    @routes.post("/deck-file")
    def import_() -> Response | tuple[Response, int]:
        try:
            deck = deck_store.import_(request.get_data(), file_label(), request.args.get("name"))
        except (BadDeckFile, StoreError):
            raise
        except Refused as error:
            return as_json({"error": str(error), "needsName": True}), 422
        return as_json(present_deck(editor, deck.name))

    @routes.get("/decks/<key>")
    def one(key: str) -> Response:
        return as_json(present_deck(editor, key))

    @routes.post("/decks/<key>/rename")
    def rename(key: str) -> Response:
        return as_json(present_deck(editor, deck_store.rename(key, body(_Name).name).name))

    @routes.post("/decks/<key>/delete")
    def delete(key: str) -> Response:
        editor.delete(key)
        return as_json({})

    @routes.get("/decks/<key>/export")
    def export(key: str) -> Response:
        # Even in four-byte characters, the name must fit a file system's 255 bytes.
        name = _NOT_IN_FILE_NAMES.sub("_", deck_store.entry(key).name)[:55] + SUFFIX
        file = io.BytesIO(deck_store.export(key))
        return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)

    return routes

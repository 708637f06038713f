"""The text in a file that a user brings."""

import re
import unicodedata

from bs4 import UnicodeDammit

from scorekeeper.errors import Refused

# Notepad's, after any byte order mark. The second holds all the letters of GCG's ISO 8859-1.
_ENCODINGS = ["utf-8", "windows-1252"]
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]|\A(%PDF-|\{\\rtf)")


def text_of(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup
    if text is None or _NOT_TEXT.search(text):
        raise Refused("That file cannot be read as text: save it as plain text, in UTF-8.")
    return unicodedata.normalize("NFC", text)

"""The text in a file that a user brings."""

import unicodedata

from charset_normalizer import from_bytes

from scorekeeper.errors import Refused

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Notepad's; the last holds all of ISO 8859-1's letters


def text_of(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise Refused("That file cannot be read as text: save it as plain text, in UTF-8.")
    return unicodedata.normalize("NFC", str(match))

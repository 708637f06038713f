"""The text in a file that a user brings."""

import unicodedata
from math import inf

from charset_normalizer import from_bytes

from scorekeeper.errors import Refused

# Notepad's, best first. The last holds all the letters of ISO 8859-1, which is GCG's default.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(data: bytes) -> str:
    # The library's own ranking goes by prose, and takes rows of tiles in UTF-8 for Windows-1252.
    fitting = from_bytes(data, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not fitting:
        raise Refused("That file cannot be read as text: save it as plain text, in UTF-8.")
    best = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding))
    return unicodedata.normalize("NFC", str(best))

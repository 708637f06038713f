"""The words in a list, as its publisher or Notepad saves it."""

import re

from scorekeeper.errors import Refused
from scorekeeper.plain_text import text_of

LARGEST_LIST = 50 * 2**20  # bytes: room for the three million words of Polish
# A line's first entry, without a row number or quotes, and whatever follows it.
_LINE = re.compile(r"""[\s,;]*(?:\d+[.)]?[\s,;]+)?"?([^\s,;"]*)["\s,;]*(.*)""")
_UNPLAYABLE = re.compile(r"[-.'\u2019]")  # A word with one of these is passed over.
_MARKS = "*+#$"  # after a word, to say that it is new or in one dictionary only
_MOST_STRAYS, _STRAY_SHARE = 3, 0.01


def words_in(data: bytes) -> list[str]:
    """Return a file's words in capitals: the first of each line, since a definition may follow.

    Where most lines are one word, a line of several is a title or a notice, and is passed over.
    """
    if len(data) > LARGEST_LIST:
        raise Refused(f"A word list can be {LARGEST_LIST // 2**20} MB at most.")
    lines = text_of(data).upper().strip("\x1a").splitlines()
    if sum(bool(line.strip()) for line in lines) == 1:
        lines = re.split(r"[\s,;]+", " ".join(lines))
    alone, followed, strays = list[str](), list[str](), list[int]()
    for number, line in enumerate(lines, 1):
        if line.isalpha():
            alone.append(line)
        elif match := _LINE.match(line):
            word = match[1].rstrip(_MARKS)
            if word.isalpha():
                (followed if match[2] else alone).append(word)
            elif word and not _UNPLAYABLE.sub("", word).isalpha():
                strays.append(number)
    words = alone if len(alone) > len(followed) else [*alone, *followed]
    if len(strays) > max(_MOST_STRAYS, _STRAY_SHARE * len(words)):
        raise Refused(
            f"Line {strays[0]} does not start with a word, and nor do {len(strays) - 1:,} others:"
            " put each word on a line of its own, and save the list in UTF-8."
        )
    if not words:
        raise Refused("That file holds no words: put each word on a line of its own.")
    return list(dict.fromkeys(words))

"""Roughly how a spelling sounds, so that KRAZEE finds CRAZY and DRAGIN finds DRAGON."""

import re
from collections.abc import Sequence

# A sound is one character: a digit for CH, SH or TH, and a capital for a long vowel.
_VOWELS = "aeiouAEIOUWY"
_CONSONANT = "[b-df-hj-np-tv-xz1-3]"
_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"\b(?:[gkp](?=n)|w(?=r)|p(?=s))|(?<=m)b\b|(?<=w)h", ""),
        (r"ph|gh(?:(?<=laugh|cough|tough|nough)|(?<=\brough))", "f"),
        (r"eigh", "A"),
        (r"igh", "I"),
        (r"(?<=\w)gh", ""),
        (r"gh", "g"),
        (r"(?:t|ss?|c)i(?=on|ous|a[ln])|sh", "2"),
        (r"ch(?:(?=[lr])|(?<=sch))", "k"),
        (r"t?ch|t(?=ure)", "1"),
        (r"th", "3"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu", "kw"),
        (r"[cq]", "k"),
        (r"x", "ks"),
        (r"dg|g(?=e\b)", "j"),
        (rf"le(?<={_CONSONANT}le)(?<!lle)(?=s?\b)", "el"),
        (r"a[eiy]", "A"),
        (r"e[ae]|ie|ey\b|[iy]\b", "E"),
        (r"o[ae]|o[hw]?\b", "O"),
        (r"oo|ew|u[ei]", "U"),
        (r"o[uw]", "W"),
        (r"o[iy]", "Y"),
        (r"a[uw]", "o"),
        (r"\By", "i"),
        *((rf"{vowel}({_CONSONANT})e(?=s?\b)", vowel.upper() + r"\1") for vowel in "aeiou"),
        (rf"(?<=\w\w{_CONSONANT})e\b", ""),
        (r"(?<=\w\w)(?:[aeiouW]r|[au]h)\b", "a"),
        (r"(\w)(?=\1)", ""),
    ]
]
_BLUR = str.maketrans(_VOWELS + "j", "a" * len(_VOWELS) + "g")


def sounds(spellings: Sequence[str]) -> list[str]:
    """Return a phonetic key for each lower-case word. One pass over all is many times quicker."""
    text = " ".join(spellings)
    for pattern, sound in _RULES:
        text = pattern.sub(sound, text)
    return text.split(" ") if spellings else []


def skeleton(sound: str) -> str:
    """Blur the sounds that vary with accent, so that FUSH and FISH come out the same."""
    return sound.translate(_BLUR)

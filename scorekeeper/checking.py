"""Settling one meld, one Uno play or one slap, with no game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, TypeAlias

import msgspec

from referee.core.cards import ACE, KING, PACKS, UNKNOWN, WILDS, Card, Pack, card_words, is_read
from referee.core.melds import SHORTEST, judge_meld
from referee.core.shedding import Force
from referee.games.rat_slap.slaps import USUAL, PatternName, rule_on_slap
from referee.games.uno.plays import face, rule_on
from scorekeeper.errors import Refused
from scorekeeper.layouts.melds import gap
from vision.cards.indexed.seen import Face


@dataclass(frozen=True)
class Finding:
    good: bool | None  # None if it cannot be told from these cards
    title: str
    reason: str
    doubt: str = ""


class _Check(msgspec.Struct, frozen=True, tag_field="kind"):
    pack: ClassVar[Pack] = "standard"
    cards: tuple[Card, ...]  # from the bottom up

    def finding(self) -> Finding:
        known = Counter(card for card in self.cards if card != UNKNOWN)
        if known.keys() - PACKS[self.pack].keys():
            raise Refused("There is no such card in this game.")
        found = self._finding()
        for card in known - PACKS[self.pack]:
            words = card_words(card).capitalize()
            doubt = f"{words} is here {known[card]} times, which takes more than one deck."
            return replace(found, doubt=f"{doubt} Is it read right?")
        return found

    def _finding(self) -> Finding:
        raise NotImplementedError


_UNREAD = Finding(None, "Cannot tell yet", "Tap each question mark, and say which card it is.")


class MeldCheck(_Check, frozen=True, tag="meld"):
    wild: Annotated[int, msgspec.Meta(ge=ACE, le=KING)] | None = None

    def _finding(self) -> Finding:
        ruling = judge_meld(self.cards, self.wild)
        if len(self.cards) < SHORTEST:
            return Finding(None, "Show the meld", ruling.words)
        if not ruling.good:
            return Finding(False, "No meld", ruling.words)
        return Finding(True, "A good meld", ruling.words) if is_read(*self.cards) else _UNREAD


class UnoCheck(_Check, frozen=True, tag="uno"):
    pack = "uno"
    colour: Literal["red", "yellow", "green", "blue"] | None = None  # called for by a wild on top

    def _finding(self) -> Finding:
        if len(self.cards) not in (2, 3):
            title = "Show the play" if len(self.cards) < 2 else "Too many cards"
            return Finding(None, title, "The pile's top card comes first, then one card or a pair.")
        if not is_read(*self.cards):
            return _UNREAD
        top, played = self.cards[0], self.cards[1:]
        colour, value = face(top)
        ruling = rule_on(played, Force(0, colour or self.colour, value))
        if ruling.broken:
            return Finding(False, "Not allowed", ruling.reason)
        if top in WILDS and self.colour is None and played[0] not in WILDS:
            return Finding(None, "Cannot tell yet", "Say which colour the wild called for.")
        proviso = " It is fair only from a hand with none of the pile's colour."
        reason = ruling.reason + (proviso if played == ("wild-draw4",) else "")
        return Finding(True, "A good pair" if len(played) == 2 else "A good play", reason)


class SlapCheck(_Check, frozen=True, tag="slap"):
    patterns: tuple[PatternName, ...] = USUAL

    def _finding(self) -> Finding:
        if len(self.cards) < 2:
            return Finding(None, "Show the pile", "A slap takes two cards or more.")
        ruling = rule_on_slap(self.cards, self.patterns)
        if ruling.good is None:
            return _UNREAD
        return Finding(ruling.good, "Good slap" if ruling.good else "No slap", ruling.reason)


Check: TypeAlias = MeldCheck | UnoCheck | SlapCheck


def in_order(faces: Sequence[Face]) -> list[Face]:
    """Heap by heap from the left. Within a heap they stay as given, which is lowest first."""
    heaps: list[list[Face]] = []
    for one in faces:
        touched = [heap for heap in heaps if any(gap(one, other) <= 0 for other in heap)]
        heaps = [heap for heap in heaps if heap not in touched]
        heaps.append([one, *(other for heap in touched for other in heap)])
    lefts = {one: min(other.centre[0] for other in heap) for heap in heaps for one in heap}
    return sorted(faces, key=lefts.__getitem__)

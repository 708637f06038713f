"""Watching Loonacy: the piles are found once they lie still, and then followed frame by frame."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import dist, inf

from referee.core.common import End
from referee.core.picture_cards import UNSEEN, Card, face, is_read
from referee.games.loonacy.rules import Action, Draw
from scorekeeper.cards.leftovers import Leftovers
from scorekeeper.cards.taught.decks import GameDecks
from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.loonacy import seeing
from scorekeeper.games.loonacy.race import PileFilm
from scorekeeper.games.loonacy.table import LoonacySession
from scorekeeper.session.evidence import Evidence
from scorekeeper.session.spec import SessionOwner
from scorekeeper.session.watching import Sight, Unclear
from vision.capture.video import Frame
from vision.cards.seen import Look
from vision.cards.taught.namer import TaughtFace, TaughtNamer
from vision.cards.taught.reading import CardReader, SeenCard, is_top
from vision.cards.tracker import CardTracker

_A_RACE = 0.9  # seconds between two landings
_STUCK_FOR, _DRAWING_TAKES, _PLAY_HAS_STOPPED = 3.0, 4.0, 5.0  # seconds
_ON_THE_PILE = 0.6  # card lengths from its top card
_COMING_DOWN = 0.15  # of a top card has changed, so the next may be buried before it rests


class LoonacyWatcher(CardWatcher[LoonacySession]):
    def __init__(self, manager: SessionOwner, decks: GameDecks) -> None:
        super().__init__(manager, decks)
        self._tops: dict[int, TaughtFace] = {}  # of the piles that are being followed
        self._films = defaultdict[int, PileFilm](PileFilm)
        self._reached_at = self._drew_at = self._played_at = -inf

    def tracker_for(self, reader: CardReader) -> CardTracker[TaughtFace]:
        self._tops.clear()
        return CardTracker(TaughtNamer(reader, in_piles=True), _COMING_DOWN)

    def watch(self, session: LoonacySession, frame: Frame, news: Look[TaughtFace] | None) -> None:
        for pile, top in self._tops.items():
            self._films[pile].add(frame, top)
        if session.disputes or (news and self._has_shifted(session, news)):
            self._tops.clear()  # The piles are found afresh, by their cards.
            self.look_again()
        elif news:
            self._follow(news)
        if not session.disputes:
            self._count_hands(session, news, frame.time)
        found, wanted = len(self._tops), len(session.log.state.piles)
        outlines = tuple(card.corners for card in self.in_view())
        if found == wanted:
            self.sight = Sight(blind=False, cards=outlines)
            return
        super().watch(session, frame, news)
        note = f"{found} of {wanted} piles in view." if wanted > 1 else "No pile is in view."
        self.sight = replace(self.sight, note=note, cards=outlines)

    def in_view(self) -> list[SeenCard]:
        return [top.card for top in self._tops.values()]

    def followed(self, look: CardsInView) -> Iterable[SeenCard]:
        return look.tops

    def took(self, session: LoonacySession, look: CardsInView) -> LoonacySession:
        """Takes up the piles that are not being followed: in a photo, all of them."""
        leftovers: dict[int, Evidence[Card]] = {}
        for pile, card in sorted(self._placed(session, look).items()):
            if not look.is_photo:
                self._tops[pile] = next(one for one in self._tracker.faces if one.card is card)
            read, top = face(card_of(card)), session.log.state.tops[pile]
            if read != face(seeing.lying(session)[pile]) or (read == UNSEEN and top != UNSEEN):
                # A photo is taken after each card, but a camera may have missed several.
                evidence = photographed(look.picture, [card])
                filmed = None if look.is_photo else self._tops[pile]
                session = seeing.after_seeing(
                    session, pile, evidence, gap=not look.is_photo, filmed=filmed
                )
            elif top is None:
                leftovers[pile] = photographed(look.picture, [card])
        return _asking_about(session, leftovers) if leftovers else session

    def _placed(self, session: LoonacySession, look: CardsInView) -> dict[int, SeenCard]:
        followed, dealt = self._tops, session.log.state.tops
        tops = [card for card in look.tops if self._pile_under(card) is None]
        # With no picture known it may be a back or a coaster, so it only makes up the number.
        strangers = [card for card in tops if card_of(card) == UNSEEN]
        tops = sorted(set(tops) - set(strangers), key=lambda card: float(card.centre[0]))
        free = set(range(len(dealt))) - followed.keys()
        known = seeing.known_piles(session, [card_of(card) for card in tops], free)
        placed = {pile: tops[place] for pile, place in known.items()}
        new, free = [card for card in tops if card not in placed.values()], free - known.keys()
        if not free:
            return placed
        if len(new) > len(free):
            wanted = "one pile" if len(dealt) == 1 else f"{len(dealt)} piles"
            raise Unclear(f"Too many cards lie face up for {wanted}: take the others away.")
        if look.is_photo and all(dealt):
            new += strangers if len(new) + len(strangers) == len(free) else []
            if len(new) < len(free):
                raise Unclear("A pile is missing from that picture: show them all.")
        order = seeing.likeliest_piles(session, [card_of(card) for card in new], free)
        return placed | dict(zip(order, new, strict=True))

    def _count_hands(
        self, session: LoonacySession, news: Look[TaughtFace] | None, now: float
    ) -> None:
        """Log a round of drawing, and end the game once play has stopped on an empty hand."""
        if not all(session.log.state.tops):  # The dealer is at the draw pile, and nobody is stuck.
            self._played_at = now
        if news and news.drawn_from and len(self._tops) == len(session.log.state.piles):
            # Everybody draws once nobody can play. A lone hand in mid-play was only passing.
            is_second = self._played_at < self._reached_at > now - _DRAWING_TAKES
            self._reached_at = now
            if is_second or len(news.drawn_from) > 1 or now - self._played_at > _STUCK_FOR:
                if now - self._drew_at > _DRAWING_TAKES or self._played_at > self._drew_at:
                    self.change(partial(_after, action=Draw(), label="the draw"))
                self._drew_at, self._played_at = now, -inf
        if -inf < self._played_at < now - _PLAY_HAS_STOPPED:
            self._played_at, state = -inf, session.log.state
            # With no draw pile in view, the count may be short of a draw: the page asks instead.
            if state.emptied is not None and any(one.is_back for one in self._tracker.faces):
                self.change(partial(_after, action=End((state.emptied,)), label="the end"))

    def _pile_under(self, card: SeenCard) -> int | None:
        gaps = {
            pile: dist(card.centre, top.centre) / top.length for pile, top in self._tops.items()
        }
        return min(
            (pile for pile in gaps if gaps[pile] < _ON_THE_PILE), key=gaps.__getitem__, default=None
        )

    def _has_shifted(self, session: LoonacySession, look: Look[TaughtFace]) -> bool:
        """Return whether a good top card lies elsewhere, as when the camera is knocked."""
        tracks, faults = {one.track for one in look.landed}, session.log.state.faults
        return any(top.track in tracks and pile not in faults for pile, top in self._tops.items())

    def _follow(self, look: Look[TaughtFace]) -> None:
        """Log the cards that have landed on the piles, and then any that have come to light."""
        for card in (*look.landed, *(one for one in look.faces if one.whole)):
            pile = self._pile_under(card.card)
            if pile is None or not is_top(card.card, held=1):
                continue
            top = self._tops[pile]
            has_left = all(one.track != top.track for one in look.faces if one.whole)
            if (card in look.landed and card is not top) or (has_left and card.track != top.track):
                self._tops[pile] = card
                if card.guess != top.guess or not card.sure:  # or an arm only nudged it
                    self._played_at = look.time or 0
                self.change(partial(self._logged, pile=pile, card=card, below=top, look=look))
            elif card.track == top.track:
                self._tops[pile] = card
        showing = {one.track for one in look.faces}
        for pile in [pile for pile, top in self._tops.items() if top.track not in showing]:
            del self._tops[pile]
            self.look_again()

    def _logged(
        self,
        session: LoonacySession,
        pile: int,
        card: TaughtFace,
        below: TaughtFace,
        look: Look[TaughtFace],
    ) -> LoonacySession:
        read = card_of(card.card)
        if session.is_over or (face(read) == face(seeing.lying(session)[pile]) and is_read(read)):
            return session
        is_close = 0 < card.since - below.since < _A_RACE
        if is_close and seeing.was_meant_for_the_card_beneath(session, pile, read):
            race = self._films[pile].race(below, card)
            return seeing.after_seeing(session, pile, race, raced=True, filmed=card)
        evidence = photographed(look.picture, [card.card])
        return seeing.after_seeing(session, pile, evidence, gap=card.after_a_gap, filmed=card)


def _after(session: LoonacySession, label: str, action: Action) -> LoonacySession:
    return session if session.is_over else session.after(label, action)


def _asking_about(session: LoonacySession, piles: dict[int, Evidence[Card]]) -> LoonacySession:
    """Ask whether the last game's top cards, which still lie there, open these piles."""

    def taken(now: LoonacySession) -> LoonacySession:
        for pile, evidence in piles.items():
            now = seeing.after_seeing(now, pile, evidence)
        return now

    cards = tuple(evidence.sightings[0].card for evidence in piles.values())
    return replace(session, seen=Leftovers(len(session.log.steps), cards, taken))

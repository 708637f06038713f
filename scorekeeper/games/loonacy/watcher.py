"""Watching Loonacy: the piles are found once they lie still, and then followed frame by frame."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from referee.core.picture_cards import UNSEEN, face, is_read, may_match
from scorekeeper.cards.taught.decks import GameDecks
from scorekeeper.cards.taught.evidence import card_of, photographed
from scorekeeper.cards.taught.watcher import CardsInView, CardWatcher
from scorekeeper.games.loonacy import seeing
from scorekeeper.games.loonacy.race import filmed
from scorekeeper.games.loonacy.table import LoonacySession
from scorekeeper.session.spec import SessionOwner
from scorekeeper.session.watching import Sight, Unclear
from vision.capture.video import Frame
from vision.cards.taught.piles import Landing, PileFollower, lies_under
from vision.cards.taught.reading import SeenCard

_A_RACE = 0.9  # seconds between two landings


class LoonacyWatcher(CardWatcher[LoonacySession]):
    def __init__(self, manager: SessionOwner, decks: GameDecks) -> None:
        super().__init__(manager, decks)
        self._piles: dict[int, PileFollower] = {}
        self._landed: dict[int, Landing] = {}

    def watch(self, session: LoonacySession, frame: Frame) -> None:
        if session.disputes:  # The piles are found afresh once they have been pored over.
            self._piles.clear()
            self.look_again()
            return
        piles = list(self._piles.values())
        landings = {n: pile.see(frame, self.reader, piles) for n, pile in self._piles.items()}
        for number, landing in landings.items():
            if landing and self._is_a_bump(session, number, landing):
                self._piles.clear()
                self.look_again()
                break
            if landing:
                self.change(partial(self._landing, number=number, landing=landing))
        found, wanted = len(self._followed()), len(session.log.state.piles)
        outlines = tuple(card.corners for card in self.in_view())
        if found == wanted:
            self.sight = Sight(blind=False, cards=outlines)
            return
        super().watch(session, frame)
        note = f"{found} of {wanted} piles in view." if wanted > 1 else "No pile is in view."
        self.sight = replace(self.sight, note=note, cards=outlines)

    def in_view(self) -> list[SeenCard]:
        return [pile.top for pile in self._followed().values()]

    def followed(self, look: CardsInView) -> Iterable[SeenCard]:
        return look.tops

    def took(self, session: LoonacySession, look: CardsInView) -> LoonacySession:
        """Takes up the piles that are not being followed: in a photo, all of them."""
        for pile, card in sorted(self._placed(session, look).items()):
            if not look.is_photo:
                self._piles[pile] = PileFollower(card, self.motion)
            read = face(card_of(card))
            if read != face(seeing.lying(session)[pile]) or (
                read == UNSEEN and session.log.state.tops[pile] != UNSEEN
            ):
                # A photo is taken after each card, but a camera may have missed several.
                evidence = photographed(look.picture, [card])
                session = seeing.after_seeing(session, pile, evidence, gap=not look.is_photo)
        return session

    def _placed(self, session: LoonacySession, look: CardsInView) -> dict[int, SeenCard]:
        followed, dealt = self._followed(), session.log.state.tops
        piles = list(followed.values())
        tops = [card for card in look.tops if not any(pile.holds(card, piles) for pile in piles)]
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

    def _followed(self) -> dict[int, PileFollower]:
        return {number: pile for number, pile in self._piles.items() if not pile.is_lost}

    def _is_a_bump(self, session: LoonacySession, number: int, landing: Landing) -> bool:
        """If the camera is knocked, one pile can come to lie where another did."""
        card = card_of(landing.card)
        return is_read(card) and any(
            other != number
            and face(seeing.lying(session)[other]) == face(card)
            and (not pile.is_steady or face(card_of(pile.top)) != face(card))
            and not (session.log.state.piles[other] and other in session.log.state.faults)
            for other, pile in self._piles.items()
        )

    def _landing(self, session: LoonacySession, number: int, landing: Landing) -> LoonacySession:
        if session.is_over:
            return session
        lower, card = landing.beneath, card_of(landing.card)
        if lower and not seeing.is_foul(session, number, card_of(lower.card)):
            explains = seeing.is_foul(session, number, card) and may_match(
                card, card_of(lower.card)
            )
            if explains or (is_read(card_of(lower.card)) and lies_under(landing, lower)):
                session = self._logged(session, number, lower)
        return self._logged(session, number, landing)

    def _logged(self, session: LoonacySession, number: int, landing: Landing) -> LoonacySession:
        card, before = card_of(landing.card), self._landed.get(number)
        self._landed[number] = landing
        if face(card) == face(seeing.lying(session)[number]) and is_read(card):
            return session
        if (
            before
            and landing.since - before.since < _A_RACE
            and seeing.was_meant_for_the_card_beneath(session, number, card)
        ):
            film = filmed(self._piles[number].glances, before, landing)
            return seeing.after_seeing(session, number, film, raced=True)
        evidence = photographed(landing.frame.picture, [landing.card])
        return seeing.after_seeing(session, number, evidence, gap=landing.after_a_gap)

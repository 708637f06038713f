"""Naming blanks, challenging words and settling racks. Saved games hold the challenge as it is."""

from collections import Counter
from dataclasses import replace
from typing import TypeAlias

from referee.core.board import WILDCARD, Square
from referee.core.game import Seat
from referee.core.stock import RACK
from referee.games.crossword import state as act
from referee.games.crossword.rules import CHALLENGE_BONUS
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.layouts.board import penalties
from scorekeeper.layouts.board.challenging import STANDS, OfTurn
from scorekeeper.layouts.board.counting import finished
from scorekeeper.layouts.board.table import BoardSession
from scorekeeper.layouts.board.turns import lay_of, turn_of, with_tiles
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.game_session import Command
from scorekeeper.typing_in import Typed
from scorekeeper.wording import listed
from scorekeeper.words.lists import WordList

CrosswordSession: TypeAlias = BoardSession[act.State]


def word_list(session: CrosswordSession) -> WordList | None:
    settings, lists = session.log.state.settings, session.table.word_lists
    return lists.open(settings.word_list, settings.alphabet) if lists else None


class NameBlank(Command, frozen=True):
    timeless = True
    square: Square
    letter: Typed

    def on(self, session: CrosswordSession) -> CrosswordSession:
        blank = session.table.laid.get(self.square)
        if blank is None or blank.letter != WILDCARD:
            raise Refused("There is no blank on that square.")
        if self.letter not in session.log.state.settings.alphabet:
            raise Refused("A blank stands for one of the set's letters.")
        step, named = (
            session.table.owners[self.square],
            replace(blank, stands_for=self.letter, sure=True),
        )
        tiles = [named if tile == blank else tile for tile in lay_of(step).tiles]
        return (
            session
            if named == blank
            else session.logged("the blank's letter", with_tiles(step, tiles))
        )

    def open_to(self, session: CrosswordSession, seat: Seat | None) -> bool:
        step = session.table.owners.get(self.square)
        return step is not None and seat == step.before.mover and not session.is_over


class ChallengeWords(OfTurn, frozen=True, tag="ChallengeWords"):
    """Challenges all of a turn's words. It lapses if a correction changes them."""

    words: tuple[Typed, ...]

    def case(self, session: CrosswordSession) -> Case:
        step, state = session.log.step(self.turn), session.log.state
        if lay_of(step).struck or penalties.penalty(session, step) == "points-lost":
            raise Refused("Words can be challenged only until the next play.")
        if self.words != turn_of(step).words or not self.words:
            raise Refused("Those are no longer the turn's words.")
        if any(WILDCARD in word for word in self.words):
            raise Refused("Say first what the blank stands for.")
        if self.by in (None, step.before.mover):
            raise Refused("Another player has to make the challenge.")
        words, known = listed(self.words).upper(), word_list(session)
        name, lost = state.players[step.before.mover], penalties.described(session, step)
        cost = {
            "nothing": STANDS,
            "turn": f"{STANDS} {state.players[self.by or 0]} misses a turn.",
            "points": f"{STANDS} {name} gets {CHALLENGE_BONUS} more.",
        }[state.settings.failed_challenge]
        rule = "Every word of a turn must be in the dictionary that the table has agreed on."
        if known and (missing := self._missing(session)):
            opinion = f"{known.name} lacks {listed(missing).upper()}."
            yes, no = Answer("Yes, take it off", lost), Answer("No, allow it", cost)
            case = Case(f"Does {words} come off?", rule, opinion, yes, no)
        else:
            opinion = f"{known.name} has {words}." if known else "It has no word list: look it up."
            yes, no = Answer("Yes, it stands", cost), Answer("No, take it off", lost)
            case = Case(f"Does {words} stand?", rule, opinion, yes, no)
        return self.about(session, lay_of(step).letters, case)

    def settled(self, session: CrosswordSession, stands: bool) -> CrosswordSession:
        step, cost = session.log.step(self.turn), session.log.state.settings.failed_challenge
        if stands == bool(self._missing(session)):
            return penalties.penalised(session, step)
        if cost == "points":
            return session.after("", act.Adjust(step.before.mover, CHALLENGE_BONUS, "challenge"))
        return session.after("", act.Forfeit(self.by or 0)) if cost == "turn" else session

    def _missing(self, session: CrosswordSession) -> list[str]:
        known = word_list(session)
        return [word for word in self.words if known and not known.has(word)]


class ShowRack(Command, frozen=True):
    """Says which tiles a player has left. With none, they went out."""

    timeless = True
    seat: Seat
    tiles: Typed

    def on(self, session: CrosswordSession) -> CrosswordSession:
        state, typed = session.log.state, self.tiles.replace("?", WILDCARD).strip()
        if not state.ending:
            raise Refused("Racks are shown once play has stopped.")
        tiles = typing_in.tiles(typed, state.settings.edition) if typed else ()
        if len(tiles) > RACK:
            raise Refused(f"A rack holds only {RACK} tiles.")
        others = (tile for seat, rack in state.shown.items() if seat != self.seat for tile in rack)
        if surplus := Counter(tiles) - (state.unseen - Counter(others)):
            raise Refused(f"No other {min(surplus)} is left: check the racks, and the board.")
        return session.after("showing a rack", act.ShowRack(self.seat, tiles))

    def open_to(self, session: CrosswordSession, seat: Seat | None) -> bool:
        return seat == self.seat


class Finish(Command, frozen=True):
    def on(self, session: CrosswordSession) -> CrosswordSession:
        if reason := why_unfinished(session):
            raise Refused(reason)
        racks = session.log.state.racks
        out = next((seat for seat, rack in racks.items() if not rack), None)
        return finished(session, act.Finish(tuple(racks[seat] for seat in sorted(racks)), out))


def why_unfinished(session: CrosswordSession) -> str:
    """Return what has to be settled before a winner is named, if anything."""
    state, racks = session.log.state, session.log.state.racks
    if not all(tile.sure for tile in session.table.laid.values()):
        return "Check the tiles marked “?” first: they could change the result."
    if not state.ending or len(racks) < len(state.players):
        return "Type the tiles left on each rack."
    return "Only one player can go out." if list(racks.values()).count(()) > 1 else ""


COMMANDS = (NameBlank, ChallengeWords, ShowRack, Finish)

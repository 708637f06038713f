"""Themes, claims and typed readings."""

from dataclasses import replace

from referee.core.board import WILDCARD
from referee.core.game import Seat
from referee.games.lingo import limits
from referee.games.lingo.actions import PlayAt, SwapTheme, TypedReading
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.commands.challenging import ChallengeClaim, OnlyAPlural
from scorekeeper.games.lingo.plays import Played, open_claims, played
from scorekeeper.games.lingo.turns import LingoSession, turn_of
from scorekeeper.session.game_session import AnySession, Command
from scorekeeper.session.log import becoming
from scorekeeper.typing_in import Typed


class NewTheme(Command, frozen=True):
    seat: Seat

    def on(self, session: LingoSession) -> LingoSession:
        if not session.may(self.seat, SwapTheme):
            raise Refused("Themes cannot be swapped in this game.")
        return session.after("the change of theme", SwapTheme(self.seat))

    def open_to(self, session: LingoSession, seat: Seat | None) -> bool:
        return seat == self.seat


class _OnOwnPlay(Command, frozen=True):
    timeless = True
    turn: int
    play: PlayAt

    def open_to(self, session: LingoSession, seat: Seat | None) -> bool:
        return seat == turn_of(session.log.step(self.turn)).seat and session.log.state.left is None

    def _claim_is_challenged(self, session: LingoSession, one: Played) -> bool:
        return any(
            isinstance(asked, ChallengeClaim)
            and asked.turn == self.turn
            and asked.play.names(one.play.run)
            for asked in (dispute.challenge for dispute in session.disputes)
        )


class MarkPlay(_OnOwnPlay, frozen=True):
    """Claims that a play fits the theme, or lets it go."""

    fits: bool

    def on(self, session: LingoSession) -> LingoSession:
        one = played(session.log, self.turn, self.play)
        if one.turn.theme is None:
            raise Refused("This game has no themes.")
        if one.play.claim == "barred":
            raise Refused("That claim has fallen to a challenge.")
        if one.play.claim == ("claimed" if self.fits else "declined"):
            return session
        claims, declined = one.others(one.lay.claims), one.others(one.lay.declined)
        if self.fits:
            lay = replace(one.lay, claims=(*claims, one.name), declined=declined)
        elif self._claim_is_challenged(session, one):  # Or it could be dropped and made again.
            lay = replace(one.lay, claims=claims, barred=(*one.lay.barred, one.name))
        else:
            lay = replace(one.lay, claims=claims, declined=(*declined, one.name))
        return session.logged("the theme claim", becoming(one.step, lay))


class LetClaimsGo(Command, frozen=True):
    def on(self, session: LingoSession) -> LingoSession:
        unanswered, edits = open_claims(session.log), []
        for step, lay in {one.step: one.lay for one in unanswered}.items():
            names = (one.name for one in unanswered if one.step is step)
            edits.append(becoming(step, replace(lay, declined=(*lay.declined, *names))))
        return session.logged("letting the claims go", *edits) if edits else session


class ReadAs(_OnOwnPlay, frozen=True):
    """Says how a play is meant. No text takes the reading away."""

    text: Typed

    def on(self, session: LingoSession) -> AnySession:
        one = played(session.log, self.turn, self.play)
        text = self._fitted(one) if self.text.strip() else None
        after = session if text == one.play.reading else self._read(session, one, text)
        question = OnlyAPlural(self.turn, one.name)
        asks = played(after.log, self.turn, one.name).play.may_be_plural
        return question.on(after) if asks and not question.is_ruled_on(after) else after

    def _read(self, session: LingoSession, one: Played, text: str | None) -> LingoSession:
        if self._claim_is_challenged(session, one):
            raise Refused("Settle the dispute first.")
        readings = [r for r in one.lay.readings if not r.play.names(one.play.run)]
        if text:
            readings.append(TypedReading(one.name, text))
        lay = replace(one.lay, readings=tuple(readings))
        return session.logged("the reading", becoming(one.step, lay))

    def _fitted(self, one: Played) -> str:
        text = " ".join(typing_in.words(self.text))
        if WILDCARD in text:
            raise Refused("Type the letter that the wildcard stands for.")
        if not limits.fits(text, one.play.run):
            raise Refused(f"A reading has to spell {one.play.run.word}, with any spaces you like.")
        return text


COMMANDS = (NewTheme, MarkPlay, LetClaimsGo, ReadAs)

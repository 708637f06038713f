"""What can be challenged in Loony Lingo. Saved games hold these, by name and field for field."""

from collections.abc import Collection
from dataclasses import replace

from referee.core.board import EMPTY, WILDCARD, Square
from referee.core.game import Foul
from referee.core.tile_game import Tile
from referee.games.lingo.actions import PlayAt, Proposal
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.games.lingo import penalties, telling
from scorekeeper.games.lingo.plays import played
from scorekeeper.games.lingo.turns import LingoSession, LingoStep, lay_of, turn_of
from scorekeeper.layouts.board import overruling
from scorekeeper.layouts.board.exhibits import before_and_after
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.game_session import Challenge
from scorekeeper.session.log import becoming
from scorekeeper.typing_in import Typed

_STANDS = "The turn stands."


class _OfTurn(Challenge, frozen=True):
    turn: int

    def _about(self, session: LingoSession, squares: Collection[Square], case: Case) -> Case:
        exhibits = before_and_after(session.log, session.log.step(self.turn), squares)
        return replace(case, move=self.turn, exhibits=exhibits)

    def settled(self, session: LingoSession, stands: bool) -> LingoSession:
        return session if stands else penalties.penalised(session, session.log.step(self.turn))


class ChallengeWord(_OfTurn, frozen=True, tag="ChallengeWord"):
    play: PlayAt

    def case(self, session: LingoSession) -> Case:
        one = played(session.log, self.turn, self.play)
        case = Case(
            f"Does {one.play.text} ring true?",
            "Names, slang, invented words, phrases and spellings by sound all count, if just one"
            " other player is convinced. Acronyms, numerals, dropped vowels, padding and languages"
            " that the table has ruled out do not.",
            " ".join(one.play.hints) or "Nothing in the tiles speaks against it.",
            Answer("Yes, it rings true", _STANDS),
            Answer("No", penalties.described(session, one.step)),
            defendant=one.turn.seat,
        )
        return self._about(session, one.play.run.squares, case)


class ChallengeClaim(_OfTurn, frozen=True, tag="ChallengeClaim"):
    play: PlayAt

    def case(self, session: LingoSession) -> Case:
        one = played(session.log, self.turn, self.play)
        if not one.play.bonus:
            raise Refused("That play is not claimed for the theme.")
        late = penalties.penalty(session, one.step) == "points-lost"
        case = Case(
            f"Does {one.play.text} fit “{one.turn.theme}”?",
            "A play fits the theme if just one other player agrees that it does. Until the vote is"
            " over, its player may drop the claim at no cost.",
            _judges_view(one.play.proposal),
            Answer("Yes, it fits", "The claim stands."),
            Answer("No", "The bonus is lost." if late else penalties.described(session, one.step)),
            defendant=one.turn.seat,
            concession="Drop the claim",
        )
        return self._about(session, one.play.run.squares, case)

    def settled(self, session: LingoSession, stands: bool) -> LingoSession:
        one = played(session.log, self.turn, self.play)
        if stands or penalties.penalty(session, one.step) != "points-lost":
            return super().settled(session, stands)
        return self.conceded(session)

    def conceded(self, session: LingoSession) -> LingoSession:
        one = played(session.log, self.turn, self.play)
        lay = replace(one.lay, barred=(*one.lay.barred, one.name))
        return session.logged("dropping the claim", becoming(one.step, lay))


class OnlyAPlural(_OfTurn, frozen=True, tag="OnlyAPlural"):
    required = True
    play: PlayAt

    def case(self, session: LingoSession) -> Case:
        one = played(session.log, self.turn, self.play)
        if not one.play.may_be_plural:
            raise Refused("That play does not end in a new wildcard read as S or Z.")
        case = Case(
            f"Is {one.play.text} more than a plural?",
            "A wildcard may not be used just to put an S or a Z on the end of a plural.",
            "The play ends in a new wildcard, read as S or Z.",
            Answer("Yes, it is more", _STANDS),
            Answer("No, only a plural", penalties.described(session, one.step)),
        )
        return self._about(session, one.play.run.squares, case)


class ChallengeFoul(_OfTurn, frozen=True, tag="ChallengeFoul"):
    """Puts a foul that the referee has flagged to the table; with no `rule`, one that it missed."""

    rule: str | None = None

    def case(self, session: LingoSession) -> Case:
        step = session.log.step(self.turn)
        turn, cost = turn_of(step), penalties.described(session, step)
        if lay_of(step).struck:
            raise Refused("That turn has already fallen to a challenge.")
        words = telling.words_of(turn)
        if foul := self._flagged(step):
            doubt = "" if all(t.sure for t in turn.tiles) else " But a tile may be misread."
            case = Case(
                f"Was {words} a foul?",
                foul.text,
                f"As the tiles were read, it was.{doubt}",
                Answer("Yes, a foul", cost),
                Answer("No, let it go", _STANDS),
            )
        else:
            case = Case(
                f"Was {words} played fairly?",
                "The referee sees only where tiles lie. Anything else is for the table.",
                "It has nothing more to flag.",
                Answer("Yes, fair", _STANDS),
                Answer("No, a foul", cost),
            )
        return self._about(session, lay_of(step).letters, case)

    def settled(self, session: LingoSession, stands: bool) -> LingoSession:
        step = session.log.step(self.turn)
        if self.rule is None:
            return super().settled(session, stands)
        if stands:
            return penalties.penalised(session, step)
        lay = lay_of(step)
        return session.logged("", becoming(step, replace(lay, excused=(*lay.excused, self.rule))))

    def _flagged(self, step: LingoStep) -> Foul | None:
        foul = next((foul for foul in step.verdict.fouls if foul.rule == self.rule), None)
        if self.rule is not None and foul is None:
            raise Refused("That turn does not break that rule.")
        return foul


class ChallengeReading(_OfTurn, frozen=True, tag="ChallengeReading"):
    """Says that one of a turn's tiles shows another letter, or is not there."""

    square: Square
    symbol: Typed

    def case(self, session: LingoSession) -> Case:
        tile = self._tile(session)
        read, meant = _named(tile.letter), _named(self._meant)
        if read == meant:
            raise Refused("That is how the tile is read already.")
        source = "A player typed it in." if tile.told else "The camera is sure of it."
        case = Case(
            f"Is the marked tile {read}, and not {meant}?",
            "What is really on the table counts.",
            source if tile.sure else "The camera was unsure of it.",
            Answer(f"Yes, {read}", "The reading stands."),
            Answer(f"No, {meant}", "The square is corrected."),
        )
        return self._about(session, [self.square], case)

    def settled(self, session: LingoSession, stands: bool) -> LingoSession:
        if stands:
            return session
        if self._meant == EMPTY:
            return overruling.emptied(session, self.square)
        return overruling.corrected(session, self.square, self._meant, None)

    @property
    def _meant(self) -> str:
        return EMPTY if self.symbol == EMPTY else typing_in.letter(self.symbol)

    def _tile(self, session: LingoSession) -> Tile:
        if session.table.owners.get(self.square) is not session.log.step(self.turn):
            raise Refused("That turn has no tile showing there.")
        return session.table.laid[self.square]


def _named(symbol: str) -> str:
    return {EMPTY: "an empty square", WILDCARD: "a blank"}.get(symbol, symbol)


def _judges_view(proposal: Proposal | None) -> str:
    if proposal is None:
        return "The theme judge was not there to ask."
    if proposal.chance == 0.5:
        return "The theme judge cannot tell."
    view = "fits" if proposal.fits else "does not fit"
    sure = proposal.chance if proposal.fits else 1 - proposal.chance
    return (
        f"The theme judge read it as “{proposal.reading}”, and is {sure:.0%} sure that it {view}."
    )


COMMANDS = (ChallengeWord, ChallengeClaim, OnlyAPlural, ChallengeFoul, ChallengeReading)

"""What can be challenged in Loony Lingo. Saved games hold these, by name and field for field."""

from dataclasses import replace

from referee.games.lingo.actions import PlayAt
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.judging import judges_view
from scorekeeper.games.lingo.plays import played
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.layouts.board import penalties
from scorekeeper.layouts.board.challenging import STANDS, OfTurn
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.log import becoming


class ChallengeWord(OfTurn, frozen=True, tag="ChallengeWord"):
    play: PlayAt

    def case(self, session: LingoSession) -> Case:
        one = played(session.log, self.turn, self.play)
        case = Case(
            f"Does {one.play.text} ring true?",
            "Names, slang, invented words, phrases and spellings by sound all count, if just one"
            " other player is convinced. Acronyms, numerals, dropped vowels, padding and languages"
            " that the table has ruled out do not.",
            " ".join(one.play.hints) or "Nothing in the tiles speaks against it.",
            Answer("Yes, it rings true", STANDS),
            Answer("No", penalties.described(session, one.step)),
            defendant=one.turn.seat,
        )
        return self.about(session, one.play.run.squares, case)


class ChallengeClaim(OfTurn, frozen=True, tag="ChallengeClaim"):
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
            judges_view(one.play.proposal),
            Answer("Yes, it fits", "The claim stands."),
            Answer("No", "The bonus is lost." if late else penalties.described(session, one.step)),
            defendant=one.turn.seat,
            concession="Drop the claim",
        )
        return self.about(session, one.play.run.squares, case)

    def settled(self, session: LingoSession, stands: bool) -> LingoSession:
        one = played(session.log, self.turn, self.play)
        if stands or penalties.penalty(session, one.step) != "points-lost":
            return super().settled(session, stands)
        return self.conceded(session)

    def conceded(self, session: LingoSession) -> LingoSession:
        one = played(session.log, self.turn, self.play)
        lay = replace(one.lay, barred=(*one.lay.barred, one.name))
        return session.logged("dropping the claim", becoming(one.step, lay))


class OnlyAPlural(OfTurn, frozen=True, tag="OnlyAPlural"):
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
            Answer("Yes, it is more", STANDS),
            Answer("No, only a plural", penalties.described(session, one.step)),
        )
        return self.about(session, one.play.run.squares, case)


COMMANDS = (ChallengeWord, ChallengeClaim, OnlyAPlural)

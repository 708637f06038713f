"""What can be challenged in any game of tiles. Saved games hold these, field for field."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from referee.core.board import EMPTY, WILDCARD, Square
from referee.core.game import Foul
from referee.core.tile_game import Tile
from scorekeeper import typing_in
from scorekeeper.errors import Refused
from scorekeeper.layouts.board import overruling, penalties
from scorekeeper.layouts.board.exhibits import before_and_after
from scorekeeper.layouts.board.table import AnyBoardSession
from scorekeeper.layouts.board.turns import TileStep, lay_of, turn_of, words_of
from scorekeeper.session.accounts import Answer, Case
from scorekeeper.session.asks import Ask, AskChoice, AskText, Option, seat_options
from scorekeeper.session.game_session import Challenge
from scorekeeper.session.log import becoming
from scorekeeper.session.scene import Offer, Panel, Viewer
from scorekeeper.typing_in import Typed

_SYMBOL = AskText(
    "symbol",
    "What does it really show?",
    2,
    advice=f"Type {WILDCARD} for a blank, or a full stop for no tile.",
)
STANDS = "The turn stands."


class OfTurn(Challenge, frozen=True):
    turn: int

    def about(self, session: AnyBoardSession, squares: Collection[Square], case: Case) -> Case:
        exhibits = before_and_after(session.log, session.log.step(self.turn), squares)
        return replace(case, move=self.turn, exhibits=exhibits)

    def settled(self, session: AnyBoardSession, stands: bool) -> AnyBoardSession:
        return session if stands else penalties.penalised(session, session.log.step(self.turn))


class ChallengeFoul(OfTurn, frozen=True, tag="ChallengeFoul"):
    """Puts a foul that the referee has flagged to the table; with no `rule`, one that it missed."""

    rule: str | None = None

    def case(self, session: AnyBoardSession) -> Case:
        step = session.log.step(self.turn)
        turn, cost = turn_of(step), penalties.described(session, step)
        if lay_of(step).struck:
            raise Refused("That turn has already fallen to a challenge.")
        words = words_of(turn)
        if foul := self._flagged(step):
            doubt = "" if all(t.sure for t in turn.tiles) else " But a tile may be misread."
            case = Case(
                f"Was {words} a foul?",
                foul.text,
                f"As the tiles were read, it was.{doubt}",
                Answer("Yes, a foul", cost),
                Answer("No, let it go", STANDS),
            )
        else:
            case = Case(
                f"Was {words} played fairly?",
                "The referee sees only where tiles lie. Anything else is for the table.",
                "It has nothing more to flag.",
                Answer("Yes, fair", STANDS),
                Answer("No, a foul", cost),
            )
        return self.about(session, lay_of(step).letters, case)

    def settled(self, session: AnyBoardSession, stands: bool) -> AnyBoardSession:
        step = session.log.step(self.turn)
        if self.rule is None:
            return super().settled(session, stands)
        if stands:
            return penalties.penalised(session, step)
        lay = lay_of(step)
        return session.logged("", becoming(step, replace(lay, excused=(*lay.excused, self.rule))))

    def _flagged(self, step: TileStep) -> Foul | None:
        foul = next((foul for foul in step.verdict.fouls if foul.rule == self.rule), None)
        if self.rule is not None and foul is None:
            raise Refused("That turn does not break that rule.")
        return foul


class ChallengeReading(OfTurn, frozen=True, tag="ChallengeReading"):
    """Says that one of a turn's tiles shows another letter, or is not there."""

    square: Square
    symbol: Typed

    def case(self, session: AnyBoardSession) -> Case:
        tile = self._tile(session)
        read, meant = _named(tile.letter), _named(self._meant(session))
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
        return self.about(session, [self.square], case)

    def settled(self, session: AnyBoardSession, stands: bool) -> AnyBoardSession:
        if stands:
            return session
        if (meant := self._meant(session)) == EMPTY:
            return overruling.emptied(session, self.square)
        return overruling.corrected(session, self.square, meant, None)

    def _meant(self, session: AnyBoardSession) -> str:
        edition = session.table.state.edition
        return EMPTY if self.symbol == EMPTY else typing_in.letter(self.symbol, edition)

    def _tile(self, session: AnyBoardSession) -> Tile:
        if session.table.owners.get(self.square) is not session.log.step(self.turn):
            raise Refused("That turn has no tile showing there.")
        return session.table.laid[self.square]


def _named(symbol: str) -> str:
    return {EMPTY: "an empty square", WILDCARD: "a blank"}.get(symbol, symbol)


def who_challenges(session: AnyBoardSession, viewer: Viewer) -> tuple[Ask, ...]:
    """Return the question of who challenges. A phone is not asked, since it speaks for its seat."""
    state = session.table.state
    options = (Option("The table", None), *seat_options(state.players, state.seated))
    return (AskChoice("by", "Who challenges?", options),) * viewer.is_host


def challenge_offer(
    session: AnyBoardSession, step: TileStep, viewer: Viewer, own: Iterable[Offer]
) -> Offer:
    """Return the button that lists the grounds for challenging a turn, a game's `own` first."""
    turn, move, by, who = turn_of(step), step.move.id, viewer.seat, who_challenges(session, viewer)
    grounds = list(own)
    grounds += [
        Offer(f"A foul: {f.text}", ChallengeFoul(move, f.rule, by=by), who)
        for f in step.verdict.fouls
    ]
    grounds.append(Offer("A foul that the referee missed", ChallengeFoul(move, by=by), who))
    if tiles := [tile for tile in turn.tiles if session.table.owners.get(tile.square) is step]:
        which = AskChoice("square", "Which tile?", tuple(Option(t.letter, t.square) for t in tiles))
        misread = ChallengeReading(move, tiles[0].square, EMPTY, by=by)
        grounds.append(Offer("A tile is misread", misread, (which, _SYMBOL, *who)))
    title = f"Challenge {session.table.state.players[turn.seat]}'s turn"
    return Offer("Challenge", Panel(title, offers=tuple(grounds)), weight="small")


COMMANDS = (ChallengeFoul, ChallengeReading)

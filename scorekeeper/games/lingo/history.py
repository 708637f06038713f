"""Loony Lingo's closed turns as the page lists them, with their claims and challenges."""

from collections.abc import Iterator
from dataclasses import replace

from referee.core.board import WILDCARD
from referee.games.lingo.actions import PlayAt
from referee.games.lingo.turn import Play, Turn
from scorekeeper.games.lingo.commands.challenging import (
    ChallengeClaim,
    ChallengeWord,
)
from scorekeeper.games.lingo.commands.theming import MarkPlay, ReadAs
from scorekeeper.games.lingo.judging import judges_view
from scorekeeper.games.lingo.turns import LingoSession, LingoStep, turn_of
from scorekeeper.layouts.board.challenging import challenge_offer, who_challenges
from scorekeeper.layouts.board.penalties import STRUCK
from scorekeeper.layouts.board.scene import amendments, foul_rows
from scorekeeper.layouts.board.turns import TurnAction
from scorekeeper.session.asks import AskText
from scorekeeper.session.scene import HistoryItem, Offer, Row, Viewer

_LONGEST_READING = 80
_READING_ADVICE = "Put spaces between its words, and a letter for each wildcard."


def history_item(session: LingoSession, step: LingoStep, viewer: Viewer) -> HistoryItem | None:
    if not isinstance(step.move.action, TurnAction):
        return None
    turn, is_on = turn_of(step), session.standing.winners is None
    changes = tuple(amendments(session, step)) if is_on and viewer.is_host else ()
    spoken = "" if turn.struck else _spoken(session, turn)
    item = HistoryItem(
        step.move.id, turn.seat, "", more=changes, photo=step.move.evidence, spoken=spoken
    )
    if not turn.tiles:  # A pass may be undone, so its theme stays secret.
        return replace(item, text="exchanged tiles" if turn.exchanged else "passed")
    rows = [play_row(session, step, play, viewer) for play in turn.plays]
    rows = rows or [Row(word=word) for word in words_of(turn)]
    rows.append(
        Row(f"No points: {STRUCK[turn.struck]}." if turn.struck else turn.working, tone="strong")
    )
    rows += () if turn.struck else foul_rows(step.verdict)
    may_challenge = is_on and not turn.struck and viewer.acts_for(viewer.seat)
    return replace(
        item,
        text=f"· {turn.theme}" if turn.theme else "",
        points=turn.score,
        struck=bool(turn.struck),
        offers=(_challenge(session, step, viewer),) if may_challenge else (),
        rows=tuple(rows),
    )


def words_of(turn: Turn) -> list[str]:
    """Return a turn's plays; or, for tiles that touch nothing, the tiles themselves."""
    return [play.run.word for play in turn.plays] or [tile.letter for tile in turn.tiles]


def play_row(session: LingoSession, step: LingoStep, play: Play, viewer: Viewer) -> Row:
    """Return a play, with its claim, the judge's view, and its player's buttons."""
    turn, move, at, offers = turn_of(step), step.move.id, _place(play), list[Offer]()
    status = {"barred": "claim lost", "open": "may fit"}.get(play.claim, "")
    status = status or (f"fits, +{play.bonus}" if play.bonus else "")
    if viewer.acts_for(turn.seat) and session.standing.winners is None and not turn.struck:
        word = _spelled(play.run.word)
        if turn.theme is not None and play.claim != "barred":
            label = (
                f"✓ +{play.bonus}"
                if play.bonus
                else "Claim it"
                if play.claim == "open"
                else "Fits?"
            )
            claim, name, status = (
                MarkPlay(move, at, not play.bonus),
                f"{word} fits {turn.theme}",
                "",
            )
            offers.append(Offer(label, claim, weight="small", pressed=play.bonus > 0, name=name))
        if play.claim == "open":
            offers.append(Offer("Let it go", MarkPlay(move, at, False), weight="small"))
        meant = play.reading or (play.proposal.reading if play.proposal else play.run.word).upper()
        how = AskText("text", f"How is {word} meant?", _LONGEST_READING, meant, _READING_ADVICE)
        offers.append(
            Offer("Read as…", ReadAs(move, at, ""), (how,), "link", name=f"Read {word} as…")
        )
    remarks = () if turn.struck else (*_judges_view(play), *play.hints)
    note = " · ".join(filter(None, (play.reading, status)))
    return Row(offers=tuple(offers), word=play.run.word, note=note, remarks=remarks)


def _place(play: Play) -> PlayAt:
    return PlayAt(play.run.squares[0], play.run.direction)


def _spelled(word: str) -> str:
    return word.replace(WILDCARD, " blank ").strip()


def _judges_view(play: Play) -> Iterator[str]:
    # Most plays fit nothing, and saying so each time would bury the rest.
    if (proposal := play.proposal) and (proposal.fits or play.bonus or proposal.by_table):
        yield judges_view(proposal)


def _spoken(session: LingoSession, turn: Turn) -> str:
    name, totals = session.table.state.players[turn.seat], session.standing.scores or ()
    if not turn.tiles:
        return f"{name} {'exchanges tiles' if turn.exchanged else 'passes'}."
    words = " and ".join(map(_spelled, words_of(turn))).lower()
    return f"{name} scores {turn.score} for {words}, making {totals[turn.seat]}."


def _challenge(session: LingoSession, step: LingoStep, viewer: Viewer) -> Offer:
    """Return the button that lists the grounds on which a turn can be challenged."""
    turn, move, by, who = turn_of(step), step.move.id, viewer.seat, who_challenges(session, viewer)
    grounds = [
        Offer(f"{p.text} is no word", ChallengeWord(move, _place(p), by=by), who)
        for p in turn.plays
    ]
    grounds += [
        Offer(f"{p.text} does not fit “{turn.theme}”", ChallengeClaim(move, _place(p), by=by), who)
        for p in turn.plays
        if p.bonus
    ]
    return challenge_offer(session, step, viewer, grounds)

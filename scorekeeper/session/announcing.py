"""Telling the table when one player's correction changes the score of another."""

from dataclasses import replace

from referee.core.game import Seat
from scorekeeper.session.game_session import AnySession
from scorekeeper.wording import listed


def announced(before: AnySession, after: AnySession, by: Seat) -> AnySession:
    """Return `after`, with a notice if this seat amended a move and so changed another's score.

    A new move needs none, and nor does a vote: every screen shows those anyway.
    """
    made = after.log.entries[len(before.log.entries) :]
    amends = any(edit.replaces is not None for entry in made for edit in entry.edits)
    is_a_move = after.log.ends_with_new_move(before.log)
    if not amends or is_a_move or any(entry.ruling for entry in made):
        return after
    names, old, new = after.standing.players, before.standing.scores, after.standing.scores
    changes = [
        f"{name}'s score from {was} to {now}"
        for seat, (name, was, now) in enumerate(zip(names, old or (), new or (), strict=False))
        if seat != by and was != now
    ]
    if not changes:
        return after
    text = f"A correction by {names[by]} changed {listed(changes)}."
    return replace(after, log=after.log.with_notice(text))

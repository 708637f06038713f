"""Logging the theme judge's proposals with the turns that they are about."""

from dataclasses import replace

from referee.games.lingo.actions import Action, Proposal
from scorekeeper.games.lingo.turns import LingoSession, LingoStep, lay_of, lays, turn_of
from scorekeeper.session.log import Edit, becoming
from scorekeeper.themes.judge import Judge


def judged(before: LingoSession, after: LingoSession, judge: Judge) -> LingoSession:
    """Add the judge's proposals to new and amended turns, but not to those from before it came."""
    if not after.log.goes_on_from(before.log):
        return after
    known = before.log.made_in
    edits = [
        _proposing(step, judge)
        for step, lay in lays(after.log)
        if (lay.proposals or step.move.id not in known) and _wants_judging(step)
    ]
    return replace(after, log=after.log.with_last_extended(*edits)) if edits else after


def _wants_judging(step: LingoStep) -> bool:
    turn = turn_of(step)
    return bool(turn.theme) and not turn.struck and any(not play.proposal for play in turn.plays)


def _proposing(step: LingoStep, judge: Judge) -> Edit[Action]:
    turn = turn_of(step)
    assert turn.theme
    plays = [play.text for play in turn.plays]
    proposals = tuple(
        Proposal(turn.theme, play, o.reading, round(o.chance, 3), o.related, o.confident)
        for play, o in zip(plays, judge.opinions(turn.theme, plays), strict=True)
    )
    return becoming(step, replace(lay_of(step), proposals=proposals))

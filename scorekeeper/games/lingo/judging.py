"""Logging the theme judge's proposals, and the table's past rulings, with their turns."""

from dataclasses import replace

from referee.games.lingo.actions import Proposal
from scorekeeper.games.lingo.turns import LingoSession, LingoStep, lays, turn_of
from scorekeeper.session.log import becoming
from scorekeeper.themes.judge import UNDECIDED, Judge
from scorekeeper.themes.rulings import ThemeRulings


def judged(
    before: LingoSession, after: LingoSession, judge: Judge | None, rulings: ThemeRulings
) -> LingoSession:
    """Add proposals to new and amended turns, but not to those from before the judge came."""
    if not after.log.goes_on_from(before.log):
        return after
    known, edits = before.log.made_in, []
    for step, lay in lays(after.log):
        if not (lay.proposals or step.move.id not in known) or not (asked := _unjudged(step)):
            continue
        earlier = (_unjudged(old) for old in before.log.steps if old.move.id == step.move.id)
        if asked != next(earlier, None) and (new := _proposals(*asked, judge, rulings)):
            kept = (play.proposal for play in turn_of(step).plays if play.proposal)
            edits.append(becoming(step, replace(lay, proposals=(*kept, *new))))
    return replace(after, log=after.log.with_last_extended(*edits)) if edits else after


def judges_view(proposal: Proposal | None) -> str:
    """Return a proposal as a sentence for the players."""
    if proposal is None:
        return "The judge was not there to ask."
    if proposal.by_table:
        return f"{proposal.reason.capitalize()}."
    if proposal.chance == UNDECIDED:
        return "The judge cannot tell."
    sure = min(proposal.chance if proposal.fits else 1 - proposal.chance, 0.99)
    view = "fits" if proposal.fits else "does not fit"
    how = "" if proposal.reading.upper() == proposal.play.upper() else f" as “{proposal.reading}”"
    why = f": {proposal.reason}" if proposal.reason else ""
    return f"The judge is {sure:.0%} sure that it {view}{how}{why}."


def _unjudged(step: LingoStep) -> tuple[str, list[str]] | None:
    """Return a turn's theme and its plays that have no proposal, if there are any."""
    turn = turn_of(step)
    plays = [play.text for play in turn.plays if not play.proposal]
    return (turn.theme, plays) if turn.theme and plays and not turn.struck else None


def _proposals(
    theme: str, plays: list[str], judge: Judge | None, rulings: ThemeRulings
) -> list[Proposal]:
    ruled = {play: ruling for play in plays if (ruling := rulings.find(theme, play))}
    proposals = [
        Proposal(theme, play, play, float(r.fits), r.fits, r.fits, r.reason, by_table=True)
        for play, r in ruled.items()
    ]
    if judge and (others := [play for play in plays if play not in ruled]):
        proposals += [
            Proposal(theme, play, o.reading, round(o.chance, 3), o.related, o.confident, o.reason)
            for play, o in zip(others, judge.opinions(theme, others), strict=True)
        ]
    return proposals

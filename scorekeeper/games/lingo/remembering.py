"""Keeping the table's votes on theme claims for later turns and games."""

import msgspec

from scorekeeper.games.lingo.commands.challenging import ChallengeClaim
from scorekeeper.games.lingo.plays import played
from scorekeeper.games.lingo.turns import LingoSession
from scorekeeper.themes.rulings import ThemeRuling, ThemeRulings


def remember_votes(
    rulings: ThemeRulings, game: str, before: LingoSession, after: LingoSession
) -> None:
    """Remember each vote that the change has settled, and forget each that it has undone."""
    old, new = before.log.rulings, after.log.rulings
    for number in range(len(new), len(old)):
        rulings.forget(f"{game}/{number}")
    for number, result in enumerate(new[len(old) :], start=len(old)):
        try:
            challenge = msgspec.json.decode(result.challenge, type=ChallengeClaim)
        except msgspec.ValidationError:  # The vote was on something else.
            continue
        one = played(before.log, challenge.turn, challenge.play)
        if (theme := one.turn.theme) and (result.yes or result.no):
            rulings.remember(ThemeRuling(f"{game}/{number}", theme, one.play.text, result.stands))

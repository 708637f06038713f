"""A shuffled deck, and a game in progress that checks its own saving and replay."""

from itertools import combinations

import msgspec

from referee.core.picture_cards import turned

A, B, C, D, E, F, G, H, J, K = range(10)
NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


def shuffled_deck(rng, size=100, pictures=30):
    pairs = rng.sample(list(combinations(range(pictures), 2)), size)
    return [rng.choice([card, turned(card)]) for card in pairs]


def saved(value):
    return msgspec.convert(msgspec.json.decode(msgspec.json.encode(value)), type(value))


class Playing:
    def __init__(self, game, settings):
        self.game, self.settings, self.actions = game, settings, []
        self.state = game.start(settings)

    def do(self, *actions):
        """The names of the rules broken."""
        rules = []
        for action in actions:
            verdict = self.game.apply(self.state, action)
            self.state = verdict.state
            self.actions.append(action)
            rules += [foul.rule for foul in verdict.fouls]
        return rules

    def legally(self, *actions):
        assert self.do(*actions) == []

    @property
    def standing(self):
        return self.game.standing(self.state)

    def open_to(self, seat):
        return self.game.open_actions(self.state, seat)

    def check_replays(self, rng):
        """The saved game replays to the live one, and replays at all with actions struck out."""
        assert {type(action) for action in self.actions} <= set(self.game.actions.values())
        again = Playing(self.game, saved(self.settings))
        again.do(*map(saved, self.actions))
        assert again.state == self.state
        amended = Playing(self.game, self.settings)
        for action in self.actions:
            if rng.random() < 0.8:
                amended.do(action)
                assert amended.standing.players == self.settings.players

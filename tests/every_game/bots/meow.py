from dataclasses import replace

from referee.core.shedding import Draw, Force, GoOut
from referee.games.meow.secret_rules import Cue
from referee.games.meow.state import AddRule, Penalty, Play, Review


def settings(rng):
    seats = rng.randint(2, 5)
    return {"players": seats, "chairman": rng.randrange(seats)}


def play(rng, players):
    chairman = players.state.settings.chairman
    yield chairman, AddRule(chairman, "Wink at a heart", "H")
    while True:
        state, chance = players.state, rng.random()
        left, seat = (
            sorted(players.session.table.cards.pack.keys() - set(state.cards)),
            state.force.mover,
        )
        good = [card for card in left if state.force.allows(card[-1], card[:-1])]
        if wrong := [cue for cue in state.cues if cue.returns]:
            yield chairman, Penalty(wrong[0].player, chairman, returns=True)
        elif state.emptied is not None:
            yield chairman, GoOut(state.emptied)
        elif not state.pile or chance < 0.05:
            yield None, Play(rng.choice(left))
        elif chance < 0.1:
            yield chairman, Review(chairman, 0, kept=True)
        elif chance < 0.2 or not good:
            yield seat, Draw(seat)
        else:
            yield seat, Play(rng.choice(good), seat)


def disguised(rng, state, viewer):
    """With other people's rules rewritten, and all that the built-in ones bear on."""
    seats = len(state.hands)
    rules = tuple(
        rule if rule.author == viewer else replace(rule, text="Other", enforced=not rule.enforced)
        for rule in state.rules
    )
    if viewer == state.settings.chairman:
        return replace(state, rules=rules)
    return replace(
        state,
        rules=rules,
        hands=tuple(rng.sample(state.hands, seats)),
        force=Force(rng.randrange(seats)),
        pile=tuple(replace(laid, seat=rng.randrange(seats)) for laid in state.pile),
        cues=(Cue("Other"),),
    )

from dataclasses import replace

from referee.house.cards import PACKS
from referee.house.meow_rules import Cue
from referee.house.meow_state import AddRule, Penalty, Play, Review
from referee.house.shedding import Draw, Force, GoOut


def settings(dice):
    seats = dice.randint(2, 5)
    return {"players": seats, "chairman": dice.randrange(seats)}


def play(dice, players):
    chairman = players.state.settings.chairman
    yield chairman, AddRule(chairman, "Wink at a heart", "H")
    while True:
        state, chance = players.state, dice.random()
        left, seat = sorted(PACKS["standard"].keys() - set(state.cards)), state.force.mover
        good = [card for card in left if state.force.allows(card[-1], card[:-1])]
        if wrong := [cue for cue in state.cues if cue.returns]:
            yield chairman, Penalty(wrong[0].player, chairman, returns=True)
        elif state.emptied is not None:
            yield chairman, GoOut(state.emptied)
        elif not state.pile or chance < 0.05:
            yield None, Play(dice.choice(left))
        elif chance < 0.1:
            yield chairman, Review(chairman, 0, kept=True)
        elif chance < 0.2 or not good:
            yield seat, Draw(seat)
        else:
            yield seat, Play(dice.choice(good), seat)


def disguised(dice, state, viewer):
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
        hands=tuple(dice.sample(state.hands, seats)),
        force=Force(dice.randrange(seats)),
        pile=tuple(replace(laid, seat=dice.randrange(seats)) for laid in state.pile),
        cues=(Cue("Other"),),
    )

from dataclasses import replace

from referee.house.mafia import Accuse, Banish, Pick, StandIn


def settings(dice):
    players = dice.randint(5, 9)
    return {"players": players, "jacks": dice.randint(1 + (players > 6), 2 + (players > 6))}


def play(dice, players):
    dealt = players.state.settings
    roles = tuple(dice.sample(sorted(dealt.roles), len(dealt.roles)))
    players.table.start(replace(dealt, roles=roles))
    while True:
        now, alive = players.state.now, players.state.alive
        seat = dice.choice([seat for seat in alive if seat not in now.choices])
        target = dice.choice([*now.choices.values(), dice.choice(alive)])
        if dice.random() < 0.1:
            yield None, StandIn(seat, now.round, target) if now.night else Banish(now.round, target)
        else:
            yield seat, (Pick if now.night else Accuse)(seat, now.round, target)


def disguised(dice, state, viewer):
    roles, seats = list(state.settings.roles), range(len(state.settings.roles))
    role = None if viewer is None else roles[viewer]
    team = {viewer} | {seat for seat in seats if roles[seat] == role == "mafia"}
    checked = {p.choices.get(viewer) for p in state.past if p.night and role == "detective"}
    others = [seat for seat in seats if seat not in team | checked]
    for seat, new in zip(others, dice.sample([roles[s] for s in others], len(others)), strict=True):
        roles[seat] = new

    def retapped(phase):
        taps = {s: t if s in team else dice.choice(seats) for s, t in phase.choices.items()}
        return replace(phase, choices=taps) if phase.night else phase

    settings, past = replace(state.settings, roles=tuple(roles)), tuple(map(retapped, state.past))
    return replace(state, settings=settings, now=retapped(state.now), past=past)

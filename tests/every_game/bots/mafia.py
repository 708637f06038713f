from dataclasses import replace

from referee.games.mafia.rules import Accuse, Banish, Pick, StandIn


def settings(rng):
    players = rng.randint(5, 9)
    return {"players": players, "jacks": rng.randint(1 + (players > 6), 2 + (players > 6))}


def play(rng, players):
    dealt = players.state.settings
    roles = tuple(rng.sample(sorted(dealt.roles), len(dealt.roles)))
    players.manager.start(replace(dealt, roles=roles))
    while True:
        now, alive = players.state.now, players.state.alive
        seat = rng.choice([seat for seat in alive if seat not in now.choices])
        target = rng.choice([*now.choices.values(), rng.choice(alive)])
        if rng.random() < 0.1:
            yield None, StandIn(seat, now.round, target) if now.night else Banish(now.round, target)
        else:
            yield seat, (Pick if now.night else Accuse)(seat, now.round, target)


def disguised(rng, state, viewer):
    roles, seats = list(state.settings.roles), range(len(state.settings.roles))
    role = None if viewer is None else roles[viewer]
    team = {viewer} | {seat for seat in seats if roles[seat] == role == "mafia"}
    checked = {p.choices.get(viewer) for p in state.past if p.night and role == "detective"}
    others = [seat for seat in seats if seat not in team | checked]
    for seat, new in zip(others, rng.sample([roles[s] for s in others], len(others)), strict=True):
        roles[seat] = new

    def retapped(phase):
        taps = {s: t if s in team else rng.choice(seats) for s, t in phase.choices.items()}
        return replace(phase, choices=taps) if phase.night else phase

    settings, past = replace(state.settings, roles=tuple(roles)), tuple(map(retapped, state.past))
    return replace(state, settings=settings, now=retapped(state.now), past=past)

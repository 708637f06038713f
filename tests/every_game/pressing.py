"""Pressing any button of any scene, with any answers, as the page would send it."""

from contextlib import suppress

import msgspec

from referee.core.cards import PACKS
from scorekeeper.errors import Refused


def any_card(rng, page):
    if page["pack"]:
        return rng.choice(list(PACKS[page["pack"]]))
    return rng.sample([face["id"] for face in page["faces"][:8]], 2)


def any_answer(rng, page, ask):
    def number():
        return rng.choice([0, 1, 2, 5, 12, 400])

    match ask["ask"]:
        case "AskCard":
            return rng.choice(ask["among"]) if ask["among"] else any_card(rng, page)
        case "AskCards":
            return [any_card(rng, page) for _ in range(max(ask["fewest"], min(3, ask["most"])))]
        case "AskPicture":
            return any_card(rng, page)[0]
        case "AskPicked":
            groups = [g for g in page["table"] if g["number"] is not None and g["cards"]]
            return [[group["number"], 0] for group in rng.sample(groups, min(1, len(groups)))]
        case "AskChoice":
            return rng.choice(ask["options"])["value"]
        case "AskSome":
            return [option["value"] for option in ask["options"] if rng.random() < 0.5]
        case "AskNumber":
            return min(number(), ask["most"] or 400)
        case "AskCounts":
            return [rng.choice([value, value, number()]) for _, value in ask["counts"]]
    return rng.choice("EAT")


def answered(rng, players, page, offer):
    """The command that a press of this button sends."""
    deed = msgspec.json.decode(msgspec.json.encode(offer["deed"]))
    answers = {ask["field"]: any_answer(rng, page, ask) for ask in offer["asks"]}
    deed.get("fields", deed).update(answers)
    return msgspec.convert(deed, players.manager.snapshot.spec.any_command)


def corrections(rng, players, page):
    """What a tap on a card of the history, or on a tile, may send."""
    deeds = [
        {"do": "Identify", **origin, "card": any_card(rng, page)}
        for item in page["history"]["items"]
        for origin in (item["cards"] or {"origins": {}})["origins"].values()
    ]
    for tile in page["board"]["tiles"] if page["board"] else ():
        deeds.append({"do": "Correct", "square": tile["square"], "symbol": rng.choice("B.")})
    return [msgspec.convert(deed, players.manager.snapshot.spec.any_command) for deed in deeds]


def outcome(players, seat, command, revision=None):
    """The session that a command leads to, or None if it is refused. The game stays as it is."""
    manager, now = players.manager, players.manager.snapshot
    with suppress(Refused):
        if seat is None or command.open_to(now.session, seat):
            meant = command if seat is None else command.as_seat(now.session, seat)
            return manager.tried(revision or now.revision, meant.on, command.timeless, seat)
    return None

"""What a phone shows of Meow's rules: the Chairman's cues, and an author's own rules."""

from collections.abc import Iterator

from referee.core.cards import RANKS, SUITS, Ranks, rank_words
from referee.core.game import Seat
from referee.core.shedding import GoOut
from referee.games.meow.secret_rules import LONGEST_RULE, Rule
from referee.games.meow.state import AddRule, Chair, Penalty, Review, View
from scorekeeper.layouts import shedding
from scorekeeper.session.asks import AskChoice, AskText, Option, ask_seat
from scorekeeper.session.scene import Offer, Panel


def panel(view: View, seat: Seat) -> Panel | None:
    chair, own = view.chair, list(enumerate(view.own))
    due = [
        rule
        for rule in view.own
        if view.pile[1:] and not rule.dropped and rule.concerns(view.pile[-1])
    ]
    lines = [f"Watch for your rule: {rule.text}" for rule in due]
    written = [f"Your rule {n + 1}: {rule.text} ({_standing(rule)})" for n, rule in own]
    offers = [offer for n, rule in own if not rule.dropped for offer in _about(n, rule, view, seat)]
    if chair is None:
        return Panel("Your secret rules", (*lines, *written), tuple(offers)) if own else None
    broken = next((cue for cue in chair.cues if cue.broken), None)
    if broken and broken.player is not None:
        title = f"Penalty for {view.players[broken.player]}"
    else:
        title = f"{view.players[chair.mover]} to play" if view.pile else "Begin the game"
    held = zip(view.players, chair.hands, strict=True)
    hands = f"Hands: {', '.join(f'{name} {cards}' for name, cards in held)}."
    return Panel(
        title,
        (*(cue.text for cue in chair.cues), *lines, hands),
        (*_from_the_chair(view, chair, seat), *offers),
        tone="bad" if broken else None,
        small_print=(*written, *chair.rules),
    )


def _standing(rule: Rule) -> str:
    if rule.dropped:
        return "dropped"
    if rule.enforced:
        return "enforced, so it stays"
    return (
        "dropped after this game, unless you enforce it" if rule.arisen else "has not come up yet"
    )


def _about(number: int, rule: Rule, view: View, seat: Seat) -> Iterator[Offer]:
    name, who = f"Rule {number + 1}", ask_seat("player", "Who broke it?", view.players)
    yield Offer(f"{name}: penalty", Penalty(seat, seat, number), (who,), "small")
    if not rule.enforced:
        yield Offer(f"{name}: it was obeyed", Review(seat, number, kept=True), weight="small")
    yield Offer(f"{name}: I let it slip", Review(seat, number, kept=False), weight="small")


def _from_the_chair(view: View, chair: Chair, seat: Seat) -> Iterator[Offer]:
    players, sent_back = view.players, next((c.player for c in chair.cues if c.returns), None)
    if sent_back is not None:
        yield Offer(
            "Penalty, and the card goes back",
            Penalty(sent_back, seat, returns=True),
            weight="primary",
        )
    elif chair.emptied is not None:
        yield Offer(f"{players[chair.emptied]} has won", GoOut(chair.emptied), weight="primary")
    for one, name in enumerate(players):
        yield Offer(f"Penalty: {name}", Penalty(one, seat), seat=one)
    if chair.played is not None and len(view.pile) > 1:
        yield shedding.credit(players, chair.played)
        who = ask_seat("player", "Who played it? The card goes back", players)
        yield Offer("That was out of turn", Penalty(seat, seat, returns=True), (who,), "small")
    if chair.may_add:
        asks = AskText("text", "Your secret rule", LONGEST_RULE), _ask_trigger(chair.ranks)
        yield Offer("Add a rule", AddRule(seat, ""), asks, "small" if view.pile else "primary")


def _ask_trigger(ranks: Ranks) -> AskChoice:
    triggers = (
        Option("No particular card", ""),
        *(Option(f"{rank_words(one)}s".capitalize(), RANKS[one - 1]) for one in ranks),
        *(Option(name.capitalize(), letter) for letter, name in SUITS.items()),
    )
    return AskChoice("trigger", "Which cards should remind you of it?", triggers)

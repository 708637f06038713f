"""Meow. Its rules are secret, so a broken one is a cue in one seat's view and never a foul.

Whose turn it is would give a rule away, and so would the size of each hand, which is worked out
from the turns. All that the table at large is told follows from what it has itself seen.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.core import shedding
from referee.core.cards import Card, is_read, suit
from referee.core.common import End, check_seats, plus, with_item
from referee.core.game import Impossible, Seat, Standing, Verdict
from referee.core.shedding import Credit, Draw, Force, GoOut, Laid, Reshuffle, SetTable, TakeBack
from referee.games.meow import secret_rules as meow_rules
from referee.games.meow.secret_rules import Rule
from referee.games.meow.state import (
    Action,
    AddRule,
    Chair,
    Penalty,
    Play,
    Review,
    Settings,
    State,
    View,
)


class Meow(shedding.SheddingGame[Settings, State, Action, View]):
    name = "meow"
    title = "Meow"
    players = range(2, 6)
    tags: Mapping[str, type[Action]] = {
        "play": Play,
        "penalty": Penalty,
        "add-rule": AddRule,
        "review": Review,
        **shedding.TAGS,
    }

    def cards_needed(self, settings: Settings) -> int:
        return shedding.HAND * len(settings.players) + 1  # the first of the pile

    def deal(self, settings: Settings) -> State:
        count = len(settings.players)
        check_seats(settings.players, settings.chairman, *(rule.author for rule in settings.rules))
        return State(
            settings=settings,
            hands=(shedding.HAND,) * count,
            stock=self.size(settings) - shedding.HAND * count,
            force=Force((settings.chairman + 1) % count),
            rules=settings.rules,
            penalties=(0,) * count,
        )

    def play(self, state: State, action: Action) -> Verdict[State]:
        return Verdict(_after(state, action))

    def ended(self, state: State, end: End) -> State:
        return replace(super().ended(state, end), cues=())

    def standing(self, state: State) -> Standing:
        return state.standing()

    def view(self, state: State, seat: Seat | None) -> View:
        settings = state.settings
        own = tuple(rule for rule in state.rules if rule.author == seat)
        chair = _chair(state) if seat == settings.chairman else None
        shown = settings.players, settings.chairman, state.cards, state.penalties, state.winners
        return View(*shown, _heir(state), own, chair)

    def allowed(self, state: State, seat: Seat) -> Iterable[type[Action]]:
        chairs = seat == state.settings.chairman
        author = any(rule.author == seat and not rule.dropped for rule in state.rules)
        kinds: dict[type[Action], object] = {
            Play: chairs or state.pile,
            Draw: state.pile,
            Penalty: chairs or author,
            AddRule: chairs and _may_add(state),
            Review: author,
            TakeBack: state.pile,
            Credit: chairs and state.played is not None,
            Reshuffle: len(state.pile) > 1,
            SetTable: chairs,
            GoOut: chairs,
        }
        return (kind for kind in kinds if kinds[kind])


def next_game(state: State) -> Settings:
    """Return the settings for a rematch, which keep the added rules that have not lapsed."""
    rules = tuple(Rule(r.author, r.text, r.trigger) for r in state.rules if not r.lapsing)
    return replace(state.settings, chairman=_heir(state), rules=rules)


def _after(state: State, action: Action) -> State:
    names = state.players
    match action:
        case Play(card, seat):
            return _play(state, card, seat)
        case Draw(seat):
            cues = meow_rules.turn_cues(state.force.mover, seat, names, "drew")
            return replace(shedding.after(state, action, _face), cues=cues)
        case Penalty():
            return _penalise(state, action)
        case AddRule(seat, text, trigger):
            if seat != state.settings.chairman or not _may_add(state):
                raise Impossible("Only the Chairman adds a rule, and only one a game.")
            return replace(state, rules=(*state.rules, meow_rules.written(seat, text, trigger)))
        case Review(seat, rule, kept):
            return _reviewed(state, seat, rule, kept)
        case Credit(player):
            state, cards = shedding.rewound(state, player)
            return _play(state, cards[0], player)
        case Reshuffle():
            return shedding.after(state, action, _face)
        case _:
            return replace(shedding.after(state, action, _face), cues=())


def _face(card: Card) -> shedding.Face:
    return (suit(card), card[:-1]) if is_read(card) else (None, None)


def _play(state: State, card: Card, seat: Seat | None) -> State:
    """Lay a card. A wrong one stays until it is sent back, so that the pile gives nothing away."""
    force, names, under = state.force, state.players, state.cards[-1:]
    seat = (force.mover if seat is None else seat) if under else None
    source = state.settings.chairman if seat is None else seat
    colour, value = _face(card)
    skipped = state.beyond(source) if value == meow_rules.SKIP else None
    following = Force(state.beyond(source if skipped is None else skipped), colour, value)
    cues = () if seat == force.drew else meow_rules.turn_cues(force.mover, seat, names, "played")
    if seat is not None and not force.allows(colour, value):
        cues += (meow_rules.mismatch(seat, card, under[0]),)
    state = shedding.laid_on(state, Laid((card,), seat, force), following)
    if seat is not None:
        cues += meow_rules.call_cues(seat, state.hands[seat], names)
        state = replace(state, rules=tuple(rule.after(card) for rule in state.rules))
    if skipped is not None:
        cues += (meow_rules.skip(skipped, names),)
    return replace(state, cues=cues)


def _penalise(state: State, penalty: Penalty) -> State:
    if penalty.rule is not None:
        state = _reviewed(state, penalty.seat, penalty.rule, kept=True)
    if penalty.returns and len(state.pile) > 1:
        state = replace(shedding.taken_back(state), cues=())
    player = penalty.player
    return replace(
        shedding.dealt(state, player, 1),
        penalties=plus(state.penalties, player, 1),
        cues=tuple(cue for cue in state.cues if cue.player != player),
    )


def _reviewed(state: State, seat: Seat | None, number: int, kept: bool) -> State:
    places = [place for place, rule in enumerate(state.rules) if rule.author == seat]
    if number not in range(len(places)) or state.rules[places[number]].dropped:
        raise Impossible("You have no such rule in force.")
    rule = replace(state.rules[places[number]], enforced=kept, dropped=not kept)
    return replace(state, rules=with_item(state.rules, places[number], rule))


def _heir(state: State) -> Seat:
    """Return the next game's Chairman: the winner, if there is just one."""
    winners = state.winners or ()
    return winners[0] if len(winners) == 1 else state.settings.chairman


def _may_add(state: State) -> bool:
    return len(state.rules) == len(state.settings.rules)


def _chair(state: State) -> Chair:
    return Chair(
        meow_rules.BUILT_IN,
        state.cues if state.pile else (meow_rules.PROLOGUE,),
        state.hands,
        state.force.mover,
        state.last.seat if state.last else None,
        state.emptied,
        _may_add(state),
        state.settings.ranks,
    )

"""The spec of a game with a taught deck."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import msgspec

from referee.core.deal import PLAYERS
from referee.core.game import Game
from scorekeeper.cards.commands import COMMANDS, LetResultStand
from scorekeeper.cards.leftovers import RuleOnLeftovers, asked_about
from scorekeeper.cards.scene import MoveOffers, history_item, with_ending
from scorekeeper.cards.taught.collecting import keep_examples
from scorekeeper.cards.taught.decks import GameDecks
from scorekeeper.cards.taught.merging import with_merges
from scorekeeper.cards.taught.notes import Notes
from scorekeeper.cards.taught.pieces import AnyCardSession, DeckTable, Session, TaughtCards
from scorekeeper.cards.taught.watcher import CardWatcher
from scorekeeper.decks.deck import MOST_CARDS, Deck
from scorekeeper.library import Library
from scorekeeper.session.game_session import AnySession, Command, Undo
from scorekeeper.session.scene import Offer, Panel, Scene, Viewer
from scorekeeper.session.spec import LAST, GameSpec, SessionOwner, Settings

_CHECK = "Please check the screen."


class Choices(msgspec.Struct):
    """A game's own choices extend these. Each field is the setting of the same name."""

    players: tuple[str, ...]
    deck: str
    cards: Annotated[int, msgspec.Meta(ge=1, le=MOST_CARDS)] = 100


def _doubt(session: AnyCardSession, viewer: Viewer) -> Panel:
    """Return the question that holds back a result."""
    cards = session.table.doubtful_cards(session.log.steps[-1])
    return Panel(
        "Is every card right?",
        ("That would end the game, but it hangs on these. Tap a card to say what it is.",),
        (Offer("They are right", LetResultStand(), weight="primary"), Offer("Play on", Undo())),
        tuple(session.table.group_of(step, [place]) for step, place in cards),
    )


def deck_spec(
    library: Library,
    game: Game[Settings, Any, Any, Any],
    settings: type[Settings],
    table: type[DeckTable[Any, Any, Any]],
    scene: Callable[[Session, Viewer], Scene],
    watcher: Callable[[SessionOwner, GameDecks], CardWatcher[Session]],
    commands: tuple[type[Command], ...],
    *,
    title: str,
    pitch: str,
    rank: int = LAST,
    players: range = PLAYERS,
    choices: type[Choices] = Choices,
    notes: type[Notes] = Notes,
    from_deck: Callable[[Deck], dict[str, Any]] = lambda deck: {},  # settings that it decides
    heeds_leftovers: bool = False,  # whether the last game's `lying` cards are no moves of this one
    stands_as: str = "Nobody wins",  # the button that ends the game by how things stand
    doubt: Callable[[Session, Viewer], Panel] = _doubt,
    move_offers: MoveOffers = lambda session, step, viewer: (),
) -> GameSpec[Settings, Session]:
    """Return the spec of a game of a taught deck. Anything rarer is set with `replace`."""
    decks, workshop = GameDecks(library, game, title), library.workshop

    def settings_for(chosen: Choices) -> Settings:
        key = library.decks.entry(chosen.deck).key
        fields = msgspec.structs.asdict(chosen) | {"deck": key}
        return settings(**fields, **from_deck(decks.deck(key)))

    def rematch(session: Session) -> Settings:
        deck = decks.deck(session.table.cards.deck_key)
        again: Settings = replace(session.log.state.settings, **from_deck(deck))
        return again

    def first_notes(chosen: Any, last: AnySession | None) -> Notes:
        deck = decks.deck(chosen.deck)
        lying = last.notes.lying if heeds_leftovers and last and last.log.game is game else ()
        return notes(deck.name, decks.faces(deck), lying)

    def whole_scene(session: Session, viewer: Viewer) -> Scene:
        own = scene(session, viewer)
        own = replace(own, questions=(*asked_about(session), *own.questions))
        if session.table.awaits_answer:
            own = replace(own, now=doubt(session, viewer), repairs=(), hints=(), prompt=_CHECK)
        else:
            own = with_ending(own, session, viewer, stands_as)
        return replace(own, deck=session.table.cards.deck_key, faces=session.notes.faces)

    def keep(source: str, before: Session, after: Session) -> None:
        keep_examples(workshop, source, before, after)

    return GameSpec[Settings, Session](
        game=game,
        title=title,
        players=players,
        pitch=pitch,
        needs="A Loonacy deck, or our printable one",
        rank=rank,
        has_deck=True,
        choices=choices,
        settings=settings,
        notes=notes,
        settings_for=settings_for,
        rematch=rematch,
        first_notes=first_notes,
        table=partial(table, kind=TaughtCards),
        commands=(*COMMANDS, LetResultStand, RuleOnLeftovers, *commands),
        completed=_completed,
        refreshed=decks.refreshed,
        scene=whole_scene,
        history_item=partial(history_item, move_offers),
        watcher=lambda manager: watcher(manager, decks),
        on_saved=keep,
    )


def _completed(before: AnyCardSession, after: AnyCardSession) -> Any:
    """Note any doubt about a new move, and apply the deck's merges to what Undo brings back."""
    after = with_merges(after).table.with_owners_found(before.log)
    return after.table.with_doubt_noted() if after.log.ends_with_new_move(before.log) else after

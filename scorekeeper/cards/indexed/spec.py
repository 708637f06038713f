"""The spec of a game with playing cards or Uno cards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, TypeVar

from referee.core.cards import PACKS, UNKNOWN
from referee.core.game import Seat
from referee.core.house_game import HouseGame, OwnSettings, View
from scorekeeper.cards.indexed.checking import Check
from scorekeeper.cards.indexed.commands import COMMANDS, Attribute, Missed, command_for
from scorekeeper.cards.indexed.pieces import AnyHouseSession, HouseTable, IndexedCards, Notes
from scorekeeper.cards.indexed.questions import doubts
from scorekeeper.cards.indexed.ranks import ranks_of
from scorekeeper.cards.indexed.readers import face_reader, never_naming
from scorekeeper.cards.indexed.watcher import HouseWatcher
from scorekeeper.cards.leftovers import asked_about
from scorekeeper.cards.scene import foul_dispute, history_item, with_ending
from scorekeeper.library import Library
from scorekeeper.session.asks import AskCard, ask_seat
from scorekeeper.session.game_session import AnySession
from scorekeeper.session.log import Step
from scorekeeper.session.scene import Offer, Panel, Row, Scene, Viewer
from scorekeeper.session.spec import LAST, GameSpec
from vision.cards.seen import Face, Namer

Session = TypeVar("Session", bound=AnyHouseSession)
HouseScene: TypeAlias = Callable[[Session, View, Seat | None], Scene]

_NOT_YET = Panel("One card to check", ("The game ends once this question is answered.",))
_MISSED = (AskCard("card", "Which card went down just before it?"),)


def house_spec(
    library: Library,
    game: HouseGame[OwnSettings, Any, Any, View],
    settings: type[OwnSettings],
    table: type[HouseTable[Any, Any, View, Any]],
    scene: HouseScene[Session, View],
    pitch: str,
    *,
    rank: int = LAST,
    extras: str = "",
    notes: type[Notes] = Notes,
    check: type[Check] | None = None,
    watcher: type[HouseWatcher] = HouseWatcher,
) -> GameSpec[OwnSettings, Session]:
    """Return a house game's spec. Anything rarer is set with `dataclasses.replace`."""

    def settings_for(choices: OwnSettings) -> OwnSettings:
        if not choices.deck:
            return choices
        ranks = ranks_of(library.decks.open(choices.deck), game.pack)
        face_reader(library.decks, game.pack, choices.deck)
        return replace(choices, ranks=ranks)

    def first_notes(settings: OwnSettings, last: AnySession | None) -> Notes:
        """Mark the last game's cards, which may still lie there, as no moves."""
        return notes(last.notes.lying if last and isinstance(last.notes, Notes) else ())

    def reader(session: AnyHouseSession) -> Namer[Face]:
        cards = session.table.cards
        namer = face_reader(library.decks, game.pack, cards.settings.deck or None)
        return never_naming(PACKS[game.pack] - cards.pack, namer)

    def reads_with(session: AnyHouseSession | None) -> object:
        is_odd = session and session.table.cards.settings.deck
        return library.decks.last_changes() if is_odd else None

    return GameSpec[OwnSettings, Session](
        game=game,
        title=game.title,
        players=game.players,
        pitch=pitch,
        needs="Uno cards" if game.pack == "uno" else "Playing cards",
        extras=extras,
        rank=rank,
        choices=settings,
        settings=settings,
        notes=notes,
        settings_for=settings_for,
        rematch=lambda session: settings_for(session.log.state.settings),
        first_notes=first_notes,
        table=partial(table, kind=IndexedCards),
        commands=COMMANDS,
        completed=_completed,
        scene=partial(_scene, scene),
        history_item=partial(history_item, _move_offers),
        command_for=command_for,
        check=check,
        watcher=partial(watcher, reader=reader),
        reads_with=reads_with,
    )


def _completed(before: AnyHouseSession, after: AnyHouseSession) -> Any:
    after = after.table.with_owners_found(before.log)
    return after if before.is_over else after.table.with_doubt_noted()


def _scene(own: HouseScene[Any, Any], session: AnyHouseSession, viewer: Viewer) -> Scene:
    """Return the game's own scene, with the fouls and questions that every house game has."""
    scene = own(session, session.table.view(viewer.seat), viewer.seat)
    if session.table.awaits_answer:
        scene = replace(scene, now=_NOT_YET, repairs=())
    else:
        scene = with_ending(scene, session, viewer, "Go by how things stand")
    if (step := session.log.last_step) and (fouls := session.table.fouls(step)):
        text = " ".join(foul.text for foul in fouls if foul.text not in scene.now.lines)
        row = Row(text, _move_offers(session, step, viewer), tone="bad")
        scene = replace(scene, now=replace(scene.now, rows=(row,)))
    questions = (*asked_about(session), *doubts(session), *scene.questions * (not session.is_over))
    cards = session.table.cards
    return replace(scene, questions=questions, pack=cards.game.pack, ranks=cards.settings.ranks)


def _move_offers(
    session: AnyHouseSession, step: Step[Any, Any], viewer: Viewer
) -> tuple[Offer, ...]:
    missed = Offer("A card was missed before it", Missed(step.move.id, UNKNOWN), _MISSED, "small")
    may_follow = session.table.missed(step, UNKNOWN) is not None
    whose = ask_seat("seat", "Whose hand was it?", session.standing.players)
    other = Offer("It was somebody else", Attribute(step.move.id, 0), (whose,), "small")
    by_arm = isinstance(step.move.action, session.table.by_arm)
    return (*foul_dispute(session, step, viewer), *(missed,) * may_follow, *(other,) * by_arm)

import pytest

from scorekeeper.cards.commands import ChallengeCard, Correct, Finish
from scorekeeper.decks.deck import Deck
from scorekeeper.errors import Refused
from scorekeeper.games.peace.commands import ChallengeCount, CountStacks, SwapOwners, TurnCard
from scorekeeper.session.game_session import Undo
from tests.card_games.support import IDS, card, cloth, laid
from vision.render.cards.film import CardFilm, Reach


def turn(players, *cards):
    due = players.state.due
    players.do(*(TurnCard(seat, card(names)) for seat, names in zip(due, cards, strict=True)))


def our_deck(players, without=()):
    pictures = players.library.decks.open("Starter").pictures
    kept = tuple(picture for picture in pictures if picture.name not in without)
    players.library.decks.save(Deck("Ours", 2, kept, next_id=31))
    return "Ours"


def show(film, *cards):
    film.cut_to(cards)
    yield from film.wait(1.8)


def test_a_round_waits_for_every_card_and_a_tie_is_played_off(players):
    players.start("peace", ("Ann", "Bob", "Cy"))
    players.do(TurnCard(2, card("Owl/Cat")), TurnCard(0, card("Parade/Cat")))
    assert players.story == []
    players.do(TurnCard(0, card("Band/Cat")), TurnCard(1, card("Kite/Seesaw")))
    with pytest.raises(Refused, match="not in this round"):
        players.do(TurnCard(2, card("Fox/Bee")))
    turn(players, "Fox/Bee", "Baker/Bee")
    assert players.story == ["Ann and Bob tied with 3 people.", "Bob took 11 cards with 1 person"]
    assert players.state.stacks == (5, 16, 9)


def test_undo_takes_back_the_tapped_cards_and_then_the_round(players):
    players.start("peace")
    turn(players, "Band/Cat", "Owl/Fox")
    players.do(TurnCard(0, card("Bee/Frog")), Undo())
    assert (players.session.table.tapped, players.state.stacks) == ({}, (11, 9))
    players.do(Undo())
    assert players.state.stacks == (10, 10)


@pytest.mark.parametrize("bad", [(11, 11), (11, 99), (0, 11)])
def test_a_card_that_the_deck_cannot_hold_is_refused(players, bad):
    with pytest.raises(Refused, match="picture"):
        players.start("peace").do(TurnCard(0, bad))


def test_a_vote_changes_a_reading_or_a_count(players):
    players.start("peace")
    turn(players, "Band/Cat", "Seesaw/Fox")
    move = players.last
    players.do(ChallengeCard(move, 1, card("Beach/Fox"), by=1))
    players.vote(yes=False)
    assert players.state.stacks == (9, 11)
    players.do(ChallengeCount(move, IDS["Band"], 7, by=0))
    players.vote(yes=False)
    assert players.story == ["Band counts as 7 people.", "Ann took 2 cards with 7 people"]


def test_a_phone_fills_in_an_unknown_picture_but_overrules_none(players):
    players.start("peace")
    turn(players, "Band/?", "Seesaw/Fox")
    for names, allowed in ("Band/Kite", True), ("Parade/Kite", False):
        assert Correct(players.last, 0, card(names)).open_to(players.session, 1) == allowed
    assert not Finish((1,)).open_to(players.session, 1)


def test_the_last_card_wins_the_game_and_the_loser_can_dispute_it(players):
    players.start("peace").do(CountStacks((19, 1)))
    turn(players, "Band/Cat", "Owl/Fox")
    assert players.session.standing.winners == (0,)
    with pytest.raises(Refused, match="over"):
        players.do(TurnCard(0, card("Bee/Frog")))
    players.do(ChallengeCard(players.last, 1, card("Parade/Fox"), by=1))
    players.vote(yes=False)
    assert (players.state.stacks, players.session.standing.winners) == ((18, 2), None)


def test_peace_needs_confirmed_counts_and_two_pictures_a_card(players):
    decks, starter = players.library.decks, players.library.decks.open("Starter")
    decks.save(Deck("Singles", 1, starter.pictures, next_id=31))
    decks.edit(our_deck(players), lambda deck: deck.with_picture(starter.pictures[0].snapshots))
    for deck, why in ("Ours", "confirm the counts"), ("Singles", "two pictures"), ("X", "no deck"):
        with pytest.raises(Refused, match=why):
            players.start("peace", deck=deck)
    assert players.start("loonacy", deck="Ours").session


def test_a_count_changed_in_the_deck_reaches_the_round_on_show(players):
    players.start("peace", deck=our_deck(players))
    turn(players, "Band/Cat", "Seesaw/Fox")
    players.library.decks.edit("Ours", lambda deck: deck.with_people(IDS["Seesaw"], 7, True))
    now = players.manager.snapshot
    players.manager.change(now.revision, now.spec.refreshed)
    assert players.state.stacks == (9, 11)


def test_the_camera_runs_a_tie_and_learns_where_the_players_sit(players):
    film = CardFilm(cloth(), [laid(None, -15), laid(None, 15)])
    first, second = laid("Band/Cat", -5, -5, 8), laid("Owl/Fox", 5, -5, 172)
    players.start("peace").watch(film.wait(1), film.play(Reach(first, 180)), film.wait(1))
    assert players.watcher.sight.note == "1 of 2 cards read."
    players.watch(film.play(Reach(second, 0)), film.wait(1))
    assert players.story == ["Ann took 2 cards with 3 people"]
    players.do(SwapOwners(players.last, (0, 1)))

    won = laid("Band/Cat", -14, 8, 30)
    tie = laid("Kite/Bee", -4, -6), laid("Baker/Frog", 6, -5)
    players.watch(show(film, won, *tie))
    players.watch(show(film, won, *tie, laid("Crab/Cake", -5, 6), laid("Parade/Owl", 4, 6)))
    assert players.story == [
        "Bob took 2 cards with 3 people",
        "Ann and Bob tied with 1 person.",
        "Ann took 10 cards with 5 people",
    ]
    assert players.manager.evidence(players.session.log.steps[-1].move.evidence)


def test_cards_left_lying_are_never_counted_again(players):
    cards = laid("Band/Cat", -5), laid("Owl/Fox", 5)
    film = CardFilm(cloth(), cards)
    players.start("peace").watch(film.wait(1))
    players.do(Correct(players.last, 1, card("Parade/Fox")))
    players.watch(show(film), show(film, *cards))
    assert players.story == ["Bob took 2 cards with 5 people"]
    players.do(Undo(), Undo())
    players.restart()
    players.watch(film.wait(1))
    assert players.story == []


def test_a_card_just_won_may_be_turned_at_once_by_a_player_with_no_other(players):
    players.start("peace").do(CountStacks((1, 19)))
    players.photograph(laid("Band/Cat", -5), laid("Owl/Fox", 5))
    players.photograph(laid("Owl/Fox", -5), laid("Kite/Bee", 5))
    assert players.state.stacks == (1, 19)
    assert len(players.story) == 3


def test_a_photo_with_too_few_cards_or_too_many_changes_nothing(players):
    players.start("peace")
    three = laid("Band/Cat", -9), laid("Owl/Fox"), laid("Kite/Bee", 9)
    for cards, why in ((), "no cards"), (three[:1], "1 of 2"), (three, "3 new cards"):
        with pytest.raises(Refused, match=why):
            players.photograph(*cards)
    assert players.story == []


def test_a_picture_taught_on_the_spot_settles_the_round(players):
    film = CardFilm(cloth(), [laid("Band/Cat", -5), laid("Parade/Fox", 5)])
    players.start("peace", deck=our_deck(players, without=["Parade"])).watch(film.wait(1))
    assert [one.counted for one in players.state.showdowns[-1].shown] == [True, False]
    parade = players.library.decks.open("Starter").picture(IDS["Parade"]).snapshots
    players.library.decks.edit("Ours", lambda d: d.with_picture(parade).with_people(31, 5, True))
    players.watch(film.wait(3))
    assert players.story == ["Picture 31 counts as 5 people.", "Bob took 2 cards with 5 people"]


def test_an_undone_round_counts_again_once_it_is_laid_afresh(players):
    cards = laid("Band/Cat", -5), laid("Owl/Fox", 5)
    film = CardFilm(cloth(), cards)
    players.start("peace").watch(film.wait(1))
    players.do(Undo())
    players.watch(show(film), show(film, *cards))
    assert players.story == ["Ann took 2 cards with 3 people"]


def test_the_last_cards_of_one_game_are_not_the_first_of_the_next(players):
    film = CardFilm(cloth(), [laid("Band/Cat", -5), laid("Owl/Fox", 5)])
    players.start("peace").watch(film.wait(1))
    players.start("peace").watch(film.wait(1))
    assert players.story == []
    players.watch(show(film), show(film, laid("Owl/Fox", -5), laid("Kite/Bee", 5)))
    assert players.story == ["Bob took 2 cards with 1 person"]

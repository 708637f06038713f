import random

import pytest

from scorekeeper.decks.deck import MOST_SNAPSHOTS, Deck, tidy_name
from scorekeeper.errors import Refused
from tests.decks.tables import small_deck, swatch
from vision.render.starter.deck import CARDS, PICTURES


def test_a_merge_keeps_the_name_the_count_and_the_cards_of_either():
    deck = small_deck().merged(1, 3)
    assert (deck.picture(1).people, deck.picture(1).people_confirmed) == (7, True)
    assert len(deck.picture(1).snapshots) == 4
    assert deck.cards == {(1, 2)}
    assert deck.merged(1, 2).picture(1).name == "Zoë's 🐈"


def test_a_split_gives_an_id_that_was_never_used():
    before = small_deck().without(3)
    deck = before.split(1, [1])
    assert [picture.id for picture in deck.pictures] == [1, 2, 4]
    assert deck.picture(1).snapshots + deck.picture(4).snapshots == before.picture(1).snapshots


def test_a_count_is_asked_again_when_its_thumbnail_is_split_off():
    assert small_deck().split(3, [1]).picture(3).people == 7
    assert small_deck().split(3, [0]).picture(3).people is None


def test_a_proposal_never_replaces_a_confirmed_count():
    assert small_deck().with_people(3, 1, confirmed=False).picture(3).people == 7
    assert small_deck().with_people(3, 1, confirmed=True).picture(3).people == 1


def test_a_full_picture_keeps_its_thumbnail_and_takes_the_newest_sight():
    deck = small_deck()
    for shade in range(100, 220, 10):
        deck = deck.with_snapshot(1, swatch(shade))
    snapshots = deck.picture(1).snapshots
    assert (len(snapshots), snapshots[0], snapshots[-1]) == (
        MOST_SNAPSHOTS,
        swatch(10),
        swatch(210),
    )


@pytest.mark.parametrize(
    "edit",
    [
        lambda deck: deck.merged(1, 1),
        lambda deck: deck.merged(1, 9),
        lambda deck: deck.split(1, []),
        lambda deck: deck.split(1, [0, 1]),
        lambda deck: deck.split(1, [-1]),
        lambda deck: deck.with_people(1, -1, True),
        lambda deck: deck.with_picture_named(1, "  "),
        lambda deck: deck.with_picture_named(1, "x" * 101),
        lambda deck: deck.with_picture_named(1, "\x1b[2J"),
    ],
)
def test_an_impossible_edit_is_refused(edit):
    with pytest.raises(Refused):
        edit(small_deck())


def test_names_have_one_form():
    assert tidy_name("  Zoe\u0308 \n two ") == "Zoë two"


def test_it_seldom_says_enough_too_soon_and_always_says_it_in_the_end():
    early = 0
    for seed in range(100):
        deck, ids, stopped = Deck("Ours"), {}, None
        for shown, card in enumerate(random.Random(seed).sample(CARDS, len(CARDS)), 1):
            for place in set(card) - ids.keys():
                ids[place], deck = deck.next_id, deck.with_picture([])
            deck = deck.with_card(*(ids[place] for place in card))
            if shown % 12 == 0 and deck.progress.enough:
                stopped = stopped or deck.progress.seen
        early += stopped != len(PICTURES)
        assert str(deck.progress) == "30 pictures"
        assert deck.progress.enough
    assert early <= 5


def test_the_starter_deck_is_named_and_counted(starter):
    assert [(p.id, p.name, p.people, p.people_confirmed) for p in starter.pictures] == [
        (id, drawing.name, drawing.people, True) for id, drawing in enumerate(PICTURES, 1)
    ]

import pytest

from referee.core.melds import judge_meld, split_into_melds

SEVENS = 7


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("QS QH QD", "A set of queens."),
        ("9S 9H 9D 9C 7S", "A set of 9s, with 1 wild card."),
        ("4S 7H 7D", "A set of 4s, with 2 wild cards."),
        ("10H 8H 9H", "A run of 3 hearts."),
        ("AC 2C 3C", "A run of 3 clubs."),
        ("QC KC AC", "A run of 3 clubs."),
        ("2D 7S 4D 7H 6D", "A run of 5 diamonds, with 2 wild cards."),
        ("KS AS 7H", "A run of 3 spades, with 1 wild card."),
        ("2S ? 4S", "A run of 3 spades."),
        ("7S 7H ?", "Too few of these cards were read to tell."),
    ],
)
def test_good_melds(cards, words):
    ruling = judge_meld(cards.split(), SEVENS)
    assert (ruling.good, ruling.words) == (True, words)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("", "three cards"),
        ("QS QH", "three cards"),
        ("7S 7H 7D", "not wild"),
        ("2S 3S 4H", "neither"),
        ("2S 3H ?", "neither"),
        ("2S 3S 5S", "gap"),
        ("2S 7H 5S", "gap"),
        ("KS AS 2S", "high or low"),
        ("KS 7H 2S", "high or low"),
        ("2S 2S 3S", "only once"),
        ("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 7H", "only once"),
    ],
)
def test_bad_melds_say_why(cards, reason):
    ruling = judge_meld(cards.split(), SEVENS)
    assert not ruling.good
    assert reason in ruling.words


def test_no_rank_is_wild_unless_one_is_named():
    assert judge_meld(["7S", "7H", "7D"]).kind == "set"
    assert not judge_meld(["4S", "4H", "7D"]).good


@pytest.mark.parametrize(
    "hand",
    [
        "2S 3S 4S 5S 5H 5D 9C 10C JC QC KC",
        "AS AH AD AC KC QC 2H 3H 7D 7S 6H",
        "2S 9H 7S 7H 7D 7C",
        "? ? ?",
    ],
)
def test_a_hand_is_split_into_melds(hand):
    melds = split_into_melds(hand.split(), SEVENS)
    assert sorted(card for meld in melds for card in meld) == sorted(hand.split())
    assert all(judge_meld(meld, SEVENS).good for meld in melds)


def test_a_high_ace_is_put_last():
    assert split_into_melds(["AS", "KS", "QS"]) == (("QS", "KS", "AS"),)


@pytest.mark.parametrize("hand", ["2S 3S 4S 4H 4D", "7S 7H 7D", "2S 3S 4S 9H 7D"])
def test_a_hand_with_cards_left_over_has_no_split(hand):
    assert split_into_melds(hand.split(), SEVENS) is None

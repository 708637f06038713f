import pytest

from scorekeeper.session.sides import Sides, _Sample, in_turn


def sides(seated, *seen, told=()):
    """Each of `seen` and `told` is a side with its seat."""
    samples = [_Sample(False, *one) for one in seen] + [_Sample(True, *one) for one in told]
    return Sides(range(seated), samples)


@pytest.mark.parametrize(
    ("side", "seat"), [(95, 0), (5, 1), (345, 1), (125, 0), (45, None), (None, None)]
)
def test_an_arm_is_the_nearest_players_unless_it_lies_between_two(side, seat):
    assert sides(2, (90, 0), (0, 1)).seat_at(side) == seat


def test_a_new_side_is_the_only_unseen_players():
    assert sides(3, (90, 0), (210, 1)).seat_at(330) == 2
    assert sides(4, (90, 0), (210, 1)).seat_at(330) is None


def test_two_players_at_one_side_are_not_told_apart():
    assert sides(2, (90, 0), (95, 1), (85, 0)).seat_at(90) is None


def test_players_who_change_places_are_learnt_from_two_corrections():
    before = [(90, 0)] * 30
    assert sides(2, *before, told=[(90, 1)]).seat_at(90) is None
    assert sides(2, *before, told=[(90, 1)] * 2).seat_at(90) == 1


def test_only_players_whose_arms_are_known_are_passed_over():
    assert sides(3, (90, 0), (210, 1), (330, 2)).first_of([0, 1, 2], 330) == 2
    assert sides(4, (90, 0), (330, 3)).first_of([0, 1, 2, 3], 210) == 1


def test_turns_go_round_either_way():
    assert in_turn([0, 1, 3], 2) == [3, 0, 1]
    assert in_turn([0, 1, 3], 1, -1) == [1, 0, 3]

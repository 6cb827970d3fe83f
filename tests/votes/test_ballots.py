from collections import Counter

import pytest

from glifos_web.game.ballots import Ballot, BallotStage, Source, Spread, deciding
from glifos_web.game.cards import Color

DEVICES_1, DEVICES_2, HANDS_1, HANDS_2 = (
    Spread(number, source, Counter({Color.RED: 1}))
    for source in (Source.DEVICES, Source.HANDS)
    for number in (1, 2)
)


def test_the_later_ballot_counts_and_in_it_devices_before_hands():
    assert deciding([]) is None
    assert deciding([HANDS_1, DEVICES_1]) == DEVICES_1
    assert deciding([DEVICES_1, HANDS_2]) == HANDS_2
    assert deciding([HANDS_2, DEVICES_2, DEVICES_1]) == DEVICES_2


@pytest.mark.parametrize(
    ("step", "spreads", "for_class", "for_teacher"),
    [
        ("first", [DEVICES_1], None, DEVICES_1),
        ("first", [HANDS_1, DEVICES_1], HANDS_1, DEVICES_1),
        ("first_shown", [HANDS_1, DEVICES_1], DEVICES_1, DEVICES_1),
        ("first_shown", [DEVICES_1, HANDS_2], HANDS_2, HANDS_2),
        ("second", [DEVICES_1, HANDS_1], None, None),
        ("second", [DEVICES_1, HANDS_2, DEVICES_2], HANDS_2, DEVICES_2),
        ("second_shown", [DEVICES_1, HANDS_2, DEVICES_2], DEVICES_2, DEVICES_2),
        ("second_shown", [DEVICES_1], None, None),
    ],
)
def test_the_class_sees_secret_votes_only_once_shown(step, spreads, for_class, for_teacher):
    ballot = Ballot(1, 1, tuple(Color), BallotStage(step), card_seen=False)
    assert (ballot.for_class(spreads), ballot.for_teacher(spreads)) == (for_class, for_teacher)

import pytest

from glifos_web.game.settings import Mode
from glifos_web.rounds.queries import Run
from glifos_web.stage.finale import finale_of
from tests.support.game import Game


def finale(game, best=None, practice=False):
    earlier = [Run(best, [], rescued=False)] if best else []
    return finale_of(game.settings, game.score, earlier, practice)


def winning(cards):
    return Game().answer(*[True] * cards, *[False] * (12 - cards))


@pytest.mark.parametrize(
    ("won", "best", "headline", "sound"),
    [
        (0, None, "nothing_won", "gentle"),
        (1, None, "hard", "gentle"),
        (4, 9, "hard", "gentle"),
        (5, 9, "fair", "win"),
        (7, 7, "fair", "win"),
        (8, None, "good", "streak"),
        (9, 10, "good", "streak"),
        (10, 10, "matched_best", "streak"),
        (3, 1, "hard", "gentle"),
        (4, 3, "new_best", "fanfare"),
        (11, 10, "new_best", "fanfare"),
        (12, 12, "every_card", "fanfare"),
    ],
)
def test_the_words_and_the_sound_fit_the_result(won, best, headline, sound):
    found = finale(winning(won), best)
    assert (found.headline, found.sound) == (headline, sound)


def test_a_practice_or_assisted_round_is_no_new_best():
    assert finale(winning(11), 5, practice=True).headline == "good"
    helped = Game(questions=2).to_question().do("show_again").answer(True, True)
    assert (finale(helped, 1).headline, finale(helped).sets_first_best) == ("good", False)


def test_a_round_that_was_stopped_early_is_called_neither_great_nor_tricky():
    assert finale(Game().answer(True).do("end")).headline == "fair"


@pytest.mark.parametrize(("cards", "headline"), [(1, "hard"), (3, "fair"), (6, "good")])
def test_a_run_is_judged_by_its_length(cards, headline):
    assert finale(Game(mode=Mode.CHALLENGE).answer(*[True] * cards, False)).headline == headline

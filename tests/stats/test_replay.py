from random import Random

from hypothesis import given
from hypothesis import strategies as st

from glifos_web.game import rules
from glifos_web.game.cards import FACES
from glifos_web.game.settings import Mode, Settings
from glifos_web.game.state import Phase
from glifos_web.stats.played import Played
from glifos_web.stats.replay import scoreboard, turns
from glifos_web.stats.simulation import Day, Habits
from tests.stats.rounds import answer

MATCH = Settings(Mode.COMPETITIVE, players=("Ana", "Bo", "Cy"))
SHAKY = Habits(lambda _asked, _progress: 0.4)


@given(st.sampled_from([Settings(), MATCH]), st.integers(0, 999), st.integers(1, 24))
def test_an_unfinished_round_depends_on_no_card_that_is_still_in_play(settings, seed, length):
    deck, moves, _played = Day(SHAKY, 0, 1, Random(seed)).play(settings)
    state = rules.replay(settings, deck, moves[:length])
    gone = {*state.won, *state.box}
    if state.phase is Phase.RESULT:
        gone.add(state.row[state.drawn.question.position - 1].card)
    disguised = tuple(
        card if card in gone else card._replace(face=FACES[FACES.index(card.face) - 7])
        for card in deck
    )
    shown = turns(Played(settings, state.answers, over=False))
    faces = {face for turn in shown for face in (*turn.row, turn.drawn, turn.replaced)}
    assert faces - {None} == {card.face for card in gone}
    if settings is not MATCH:
        other = rules.replay(settings, disguised, moves[:length])
        assert turns(Played(settings, other.answers, over=False)) == shown


def test_a_finished_round_shows_each_row_as_it_was():
    deck, _moves, played = Day(SHAKY, 0, 1, Random(1)).play(MATCH)
    row = [card.face for card in deck[:6]]
    for turn, drawn in zip(turns(played), deck[6:18], strict=True):
        assert (list(turn.row), turn.question, turn.drawn) == (row, drawn.question, drawn.face)
        row[drawn.question.position - 1] = drawn.face


def test_equal_top_scores_share_the_lead_and_no_cards_lead_nothing():
    miss = answer(seat=0, said="red")
    assert scoreboard(Played(MATCH, [miss, answer(seat=1), answer(seat=2)])) == [
        ("Bo", 1, True),
        ("Cy", 1, True),
        ("Ana", 0, False),
    ]
    assert not any(standing.leads for standing in scoreboard(Played(MATCH, [miss])))

"""What holds after every move of any round."""

from collections import Counter
from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from glifos_web.game import rules
from glifos_web.game.cards import FACES
from glifos_web.game.moves import Action, Move
from glifos_web.game.table import table_of
from tests.support.game import a_miss, truth
from tests.support.strategies import deals

RARE = {Action.END: 0.02, Action.PAUSE: 0.1, Action.SHOW_AGAIN: 0.05, Action.UNDO: 0.1}


@st.composite
def games(draw):
    """A deal, a log of legal moves, and the state after each."""
    settings, deck = draw(deals())
    random, now = Random(draw(st.integers())), 0
    log, states = [], [rules.deal(settings, deck)]
    for _move in range(150):
        now += random.choice([0.5, 2, 20])
        state = rules.at_time(states[-1], now)
        if not (legal := sorted(rules.legal_moves(state))):
            break
        (action,) = random.choices(legal, [RARE.get(action, 1) for action in legal])
        said = None
        if action is Action.ANSWER:
            said = random.choice([truth(state)] * 4 + [a_miss(state), None])
        log.append(Move(action, now, said))
        states.append(rules.play(state, log[-1]))
    return deck, log, states


@given(games())
def test_48_cards_are_always_accounted_for(game):
    deck, _log, states = game
    for state in states:
        row, drawn = [place.card for place in state.row], [state.drawn] if state.drawn else []
        assert Counter([*row, *drawn, *state.deck, *state.won, *state.box]) == Counter(deck)


@given(games())
def test_the_drawn_card_takes_the_asked_cards_place(game):
    _deck, log, states = game
    for move, (before, after) in zip(log, pairwise(states), strict=True):
        row = [place.card for place in before.row]
        if move.action is Action.NEXT:
            asked = before.drawn.question.position - 1
            assert row[asked] == (after.won if after.answers[-1].correct else after.box)[-1]
            row[asked] = before.drawn
        if move.action not in (Action.UNDO, Action.END):
            assert [place.card for place in after.row] == row


@given(games(), st.data())
def test_a_replay_gives_the_same_table(game, data):
    deck, log, states = game
    length = data.draw(st.integers(1, len(log)))
    now = log[length - 1].at + 1
    replayed = rules.replay(states[0].settings, deck, log[:length])
    assert table_of(replayed, now) == table_of(states[length], now)


@given(games(), st.integers())
def test_the_rooms_view_never_depends_on_a_hidden_card(game, seed):
    _deck, log, states = game
    random = Random(seed)
    for move, state in zip(log, states[1:], strict=True):
        changed = with_other_secrets(state, random)
        assert table_of(changed, move.at) == table_of(state, move.at)


def with_other_secrets(state, random):
    """Every face that the rulebook keeps face down, and the deck's order, drawn anew."""

    def other(card):
        return card._replace(face=random.choice(FACES))

    face_up = {
        "memorize": range(1, 9),
        "result": [answer.question.position for answer in state.answers[-1:]],
        "refill": [answer.question.position for answer in state.answers[-1:]],
    }.get(state.phase, [])
    drawn_shows = state.phase in ("question", "result") and state.settings.drawn == "whole"
    return state._replace(
        row=tuple(
            place if position in face_up else place._replace(card=other(place.card), replaced=None)
            for position, place in enumerate(state.row, start=1)
        ),
        drawn=state.drawn if drawn_shows else state.drawn and other(state.drawn),
        deck=tuple(map(other, random.sample(state.deck, len(state.deck)))),
        answers=tuple(
            answer._replace(row=tuple(random.sample(FACES, 8)), drawn=random.choice(FACES))
            for answer in state.answers
        ),
    )

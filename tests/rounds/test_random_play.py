"""Random legal and illegal moves in every mode, against a real database that keeps restarting."""

from datetime import UTC, datetime

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from glifos_web.db.engine import db
from glifos_web.db.models import AnswerRow, Round
from glifos_web.game import rules
from glifos_web.game.cards import VALUES
from glifos_web.game.moves import Action, IllegalMove, Move
from glifos_web.game.score import score_of
from glifos_web.rounds import classes, move_log
from tests.support.game import a_miss, truth
from tests.support.strategies import deals


def recount(round_):
    """The cards of each seat and the turns settled, from the log and the deck alone."""
    said = []
    for move in move_log.log_of(round_):
        if move.action == "answer":
            said.append(move.said)
        elif move.action == "undo":
            said.pop()
    row, deck = list(round_.deck[: round_.row_size]), round_.deck[round_.row_size :]
    seats = len(round_.players) or 1
    cards, turn, tries = [0] * seats, 0, 0
    for value in said:
        position, asked_for = deck[turn].question
        right = value == getattr(row[position - 1].face, asked_for)
        cards[(turn + tries) % seats] += right
        tries += 1
        if right or tries == seats:
            row[position - 1] = deck[turn]
            turn, tries = turn + 1, 0
    return cards, turn


class RandomPlay(RuleBasedStateMachine):
    examples = 0

    @initialize(deal=deals())
    def start(self, deal):
        RandomPlay.examples += 1
        self.now = 1_800_000_000.0
        school_class = classes.find_or_add(f"Class {self.examples}")
        started = datetime.fromtimestamp(self.now, UTC)
        self.round = move_log.start_round(school_class, deal[0], started, deck=deal[1])

    @property
    def state(self):
        log = move_log.log_of(self.round)
        return rules.at_time(rules.replay(self.round.settings, self.round.deck, log), self.now)

    def play(self, action, said=None):
        move_log.play(self.round, self.round.moves, Move(action, self.now, said))

    @rule(guesses=st.lists(st.sampled_from([truth, truth, a_miss, lambda _: None]), max_size=3))
    def play_on(self, guesses):
        for guess in guesses:
            while main_button := rules.legal_moves(self.state) & {
                "begin",
                "cover",
                "next",
                "resume",
            }:
                self.play(Action(*main_button))
            if self.state.phase == "question":
                self.play(Action.ANSWER, guess(self.state))

    @rule(action=st.sampled_from(Action), said=st.sampled_from([None, *VALUES.values()]))
    def any_move(self, action, said):
        state, log = self.state, move_log.log_of(self.round)
        said = said if action is Action.ANSWER else None
        if action in rules.legal_moves(state) and (
            said is None or said in state.drawn.question.asked_for.options
        ):
            self.play(action, said)
            assert move_log.log_of(self.round) == [*log, Move(action, self.now, said)]
        else:
            with pytest.raises(IllegalMove):
                self.play(action, said)
            assert move_log.log_of(self.round) == log

    @rule(action=st.sampled_from([Action.UNDO, Action.PAUSE]))
    def interrupt(self, action):
        self.any_move(action, None)

    @rule(action=st.sampled_from(Action), off_by=st.sampled_from([-2, -1, 1]))
    def stale_move(self, action, off_by):
        with pytest.raises(move_log.StaleMove):
            move_log.play(self.round, self.round.moves + off_by, Move(action, self.now))

    @rule(seconds=st.sampled_from([1, 5, 10_000]))
    def wait(self, seconds):
        self.now += seconds

    @rule()
    def restart(self):
        round_id, state = self.round.id, self.state
        db.session.remove()
        db.engine.dispose()
        self.round = db.session.get(Round, round_id)
        assert self.state == state

    @invariant()
    def scores_equal_a_recount_of_the_log(self):
        cards, turns = recount(self.round)
        score = score_of(self.state)
        assert (list(score.by_seat) or [score.won], score.asked) == (cards, turns)
        stored = db.session.execute(select(Round.won, Round.asked).filter_by(id=self.round.id))
        assert stored.one() == (sum(cards), turns)

    @invariant()
    def answer_rows_equal_a_replay(self):
        rows = select(AnswerRow).filter_by(round_id=self.round.id).order_by(AnswerRow.number)
        stored = db.session.scalars(rows.execution_options(populate_existing=True))
        assert tuple(row.answer for row in stored) == self.state.answers


def test_scores_always_equal_a_recount_of_the_log(records):
    run_state_machine_as_test(
        RandomPlay, settings=settings(max_examples=40, stateful_step_count=30)
    )

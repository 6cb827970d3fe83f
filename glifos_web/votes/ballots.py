"""Ballots on the question that is on the wall: votes from devices, and shows of hands."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select

from glifos_web.db import tokens
from glifos_web.db.engine import db, writing
from glifos_web.db.models import (
    AnswerRow,
    AtTurn,
    BallotStage,
    ClassSession,
    Hands,
    Room,
    Round,
    StepRow,
    Vote,
)
from glifos_web.game import rules
from glifos_web.game.cards import Value
from glifos_web.game.state import Answer, Phase, State
from glifos_web.rounds import move_log
from glifos_web.votes import rooms

MAX_HANDS = 500

VoteCounts = Counter[Value]


def _at_turn(model: type[AtTurn]) -> tuple[ColumnElement[bool], ...]:
    return model.round_id == bindparam("round_id"), model.turn == bindparam("turn")


_IN_BALLOT = (*_at_turn(Vote), Vote.ballot == bindparam("ballot"))
_BY_VOTER = (*_IN_BALLOT, Vote.voter == bindparam("voter"))
_STEP = select(StepRow.step).where(*_at_turn(StepRow))
_SPREAD = select(Vote.said, func.count()).where(*_IN_BALLOT).group_by(Vote.said)
_HANDS = select(Hands.said, Hands.raised).where(*_at_turn(Hands))
_VOTE = select(Vote.said).where(*_BY_VOTER)
_WITHDRAW = delete(Vote).where(*_BY_VOTER)
_CAST = insert(Vote)


class TooLate(Exception):
    """The ballot has closed, or its question has left the wall."""


class NotAnOption(Exception):
    """A color for a symbol, or the other way round."""


class Ballot(NamedTuple):
    round_id: int
    turn: int
    options: tuple[Value, ...]
    step: BallotStage
    card_seen: bool
    """The answer was undone. Everybody knows the card now, so a vote would mean nothing."""

    @property
    def number(self) -> int:
        return 1 if self.step in (BallotStage.FIRST, BallotStage.FIRST_SHOWN) else 2

    @property
    def is_shown(self) -> bool:
        return self.step in (BallotStage.FIRST_SHOWN, BallotStage.SECOND_SHOWN)

    @property
    def is_open(self) -> bool:
        return not self.is_shown and not self.card_seen

    @property
    def next_step(self) -> BallotStage | None:
        if not self.is_shown:
            return BallotStage.FIRST_SHOWN if self.number == 1 else BallotStage.SECOND_SHOWN
        return BallotStage.SECOND if self.number == 1 and not self.card_seen else None

    @property
    def name(self) -> str:
        """What a form carries, so that a late vote never lands in the next ballot."""
        return f"{self.round_id}-{self.turn}-{self.number}"

    @property
    def question_name(self) -> str:
        """What the teacher's forms carry, which mean whichever ballot the question is at."""
        return f"{self.round_id}-{self.turn}"

    @property
    def key(self) -> dict[str, int]:
        return {"round_id": self.round_id, "turn": self.turn, "ballot": self.number}


class Voted(NamedTuple):
    """An answered question, with its ballots."""

    round_id: int
    answer: Answer
    first: VoteCounts
    second: VoteCounts
    hands: VoteCounts


def ballot_at(round_: Round, state: State, now: float) -> Ballot | None:
    """There is one while a question is on the wall and the class answers as one."""
    state = rules.at_time(state, now)
    if state.phase is not Phase.QUESTION or not state.drawn or not state.settings.mode.is_group:
        return None
    step = db.session.connection().scalar(_STEP, {"round_id": round_.id, "turn": state.turn})
    card_seen = any(slip.turn == state.turn for slip in state.undone)
    options = state.drawn.question.asked_for.options
    return Ballot(round_.id, state.turn, options, step or BallotStage.FIRST, card_seen)


def cast(
    room: Room, round_: Round, name: str, token: str, said: Value, now: float
) -> move_log.Replayed:
    """Count a device's vote, in place of any that it gave in this ballot before."""
    with writing(round_.id):
        rooms.bump_version(room, new_screen=False)
        replayed = move_log.replay(round_)
        ballot = _current(round_, replayed, now)
        if ballot.name != name or not ballot.is_open:
            raise TooLate
        if said not in ballot.options:
            raise NotAnOption
        voter, connection = _voter(ballot, token), db.session.connection()
        connection.execute(_WITHDRAW, voter)
        connection.execute(_CAST, voter | {"said": said})
    return replayed


def take_step(room: Room, round_: Round, name: str, step: BallotStage, now: float) -> None:
    """Show the spread, or open the second ballot. A step that was just taken is not taken again."""
    with writing(round_.id):
        rooms.bump_version(room)
        ballot = _current(round_, move_log.replay(round_), now)
        if ballot.question_name != name or step not in (ballot.step, ballot.next_step):
            raise TooLate
        db.session.merge(StepRow(round_id=round_.id, turn=ballot.turn, step=step))


def count_hands(
    room: Room, round_: Round, name: str, raised: Mapping[Value, int], now: float
) -> None:
    """Replace this question's show of hands. All zeros take it back."""
    with writing(round_.id):
        rooms.bump_version(room)
        ballot = _current(round_, move_log.replay(round_), now)
        if ballot.question_name != name or ballot.card_seen:
            raise TooLate
        if not raised.keys() <= set(ballot.options):
            raise NotAnOption
        db.session.connection().execute(delete(Hands).where(*_at_turn(Hands)), ballot.key)
        db.session.add_all(
            Hands(round_id=round_.id, turn=ballot.turn, said=said, raised=count)
            for said, count in raised.items()
            if count
        )


def vote_of(ballot: Ballot, token: str) -> Value | None:
    return db.session.connection().scalar(_VOTE, _voter(ballot, token))


def spread(ballot: Ballot) -> VoteCounts:
    return Counter(dict(db.session.connection().execute(_SPREAD, ballot.key).all()))


def hands(ballot: Ballot) -> VoteCounts:
    return Counter(dict(db.session.connection().execute(_HANDS, ballot.key).all()))


def voted_in(class_session: ClassSession) -> list[Voted]:
    """Starts from the answers that stand, so an open question is never among them."""
    ids = [round_.id for round_ in class_session.group_rounds]
    spreads: dict[tuple[int, int], list[VoteCounts]] = defaultdict(
        lambda: [VoteCounts() for _ in range(3)]
    )
    keys = (Vote.round_id, Vote.turn, Vote.ballot, Vote.said)
    counted = select(*keys, func.count()).where(Vote.round_id.in_(ids)).group_by(*keys)
    for round_id, turn, number, said, count in db.session.execute(counted):
        spreads[round_id, turn][number - 1][said] = count
    for shown in db.session.scalars(select(Hands).where(Hands.round_id.in_(ids))):
        spreads[shown.round_id, shown.turn][2][shown.said] = shown.raised
    if not spreads:
        return []
    answers = select(AnswerRow).where(AnswerRow.round_id.in_(ids))
    return [
        Voted(row.round_id, row.answer, *spreads[row.round_id, row.turn])
        for row in db.session.scalars(answers.order_by(AnswerRow.round_id, AnswerRow.number))
        if (row.round_id, row.turn) in spreads
    ]


def _current(round_: Round, replayed: move_log.Replayed, now: float) -> Ballot:
    ballot = ballot_at(round_, replayed.state, now)
    if ballot is None:
        raise TooLate
    return ballot


def _voter(ballot: Ballot, token: str) -> dict[str, object]:
    return {**ballot.key, "voter": tokens.digest(token, ballot.name)}

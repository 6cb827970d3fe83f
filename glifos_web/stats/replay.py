"""A round's turns as they may be shown afterwards.

Like the stage's table, a turn is built from what may be seen. While a round can still be resumed,
a card is shown only once it has left the row.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from glifos_web.game.cards import Face, Question, Value
from glifos_web.game.score import settles_turn
from glifos_web.game.state import Answer
from glifos_web.stats.mistakes import Mistake, explained
from glifos_web.stats.played import Played


class Outcome(StrEnum):
    WON = "won"
    MISSED = "missed"
    CUT_SHORT = "cut_short"
    OPEN = "open"


class Attempt(NamedTuple):
    player: str | None
    said: Value | None
    correct: bool
    seconds: float


class Turn(NamedTuple):
    number: int
    question: Question
    row: tuple[Face | None, ...]
    """None is a card that still lies face down."""
    drawn: Face | None
    replaced: Face | None
    card_age: int
    attempts: tuple[Attempt, ...]
    settled: bool
    """False while a player still has a try, and for good if the round was ended then."""
    corrected: bool
    mistakes: tuple[Mistake, ...]

    @property
    def face(self) -> Face | None:
        """None while other players may still try."""
        return self.row[self.question.position - 1]

    @property
    def won(self) -> bool:
        return self.attempts[-1].correct

    @property
    def outcome(self) -> Outcome:
        if self.settled:
            return Outcome.WON if self.won else Outcome.MISSED
        return Outcome.CUT_SHORT if self.face else Outcome.OPEN


class Standing(NamedTuple):
    player: str
    cards: int
    leads: bool


def turns(played: Played) -> list[Turn]:
    last_asked = {
        answer.question.position: answer.turn
        for answer in played.answers
        if settles_turn(answer, played.settings)
    }
    by_turn = groupby(played.answers, key=lambda answer: answer.turn)
    return [_turn(played, list(tries), last_asked) for _number, tries in by_turn]


def scoreboard(played: Played) -> list[Standing]:
    """Most cards first. Equal top scores share the lead, and nobody leads with no card."""
    players = played.settings.players
    winners = [answer.seat for answer in played.answers if answer.correct]
    scores = [winners.count(seat) for seat in range(len(players))]
    standings = [
        Standing(player, cards, cards == max(scores) > 0)
        for player, cards in zip(players, scores, strict=True)
    ]
    return sorted(standings, key=lambda standing: -standing.cards)


def _turn(played: Played, tries: Sequence[Answer], last_asked: dict[int, int]) -> Turn:
    answer, players = tries[-1], played.settings.players

    def shown(face: Face, position: int, from_turn: int) -> Face | None:
        return face if played.over or last_asked.get(position, 0) >= from_turn else None

    return Turn(
        number=answer.turn,
        question=answer.question,
        row=tuple(shown(face, place, answer.turn) for place, face in enumerate(answer.row, 1)),
        drawn=shown(answer.drawn, answer.question.position, answer.turn + 1),
        replaced=answer.replaced,
        card_age=answer.card_age,
        attempts=tuple(
            Attempt(None if a.seat is None else players[a.seat], a.said, a.correct, a.seconds)
            for a in tries
        ),
        settled=settles_turn(answer, played.settings),
        corrected=any(a.corrected for a in tries),
        mistakes=_mistakes(played, answer) if played.over and len(tries) == 1 else (),
    )


def _mistakes(played: Played, answer: Answer) -> tuple[Mistake, ...]:
    drawn = played.settings.drawn
    return tuple(kind for kind in Mistake if answer.said in explained(kind, answer, drawn))

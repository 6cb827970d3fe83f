"""What the review needs to know of a round."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from glifos_web.game.settings import Drawn, Settings
from glifos_web.game.state import Answer


class Level(NamedTuple):
    """The settings that make a round easier or harder. Equal levels are "like settings"."""

    row_size: int
    memorize_seconds: int
    refill_seconds: int
    drawn: Drawn = Drawn.WHOLE

    @classmethod
    def of(cls, settings: Settings) -> "Level":
        return cls(
            settings.row_size, settings.memorize_seconds, settings.refill_seconds, settings.drawn
        )


class Played(NamedTuple):
    settings: Settings
    answers: Sequence[Answer]
    over: bool = True
    assisted: bool = False

    @property
    def level(self) -> Level:
        return Level.of(self.settings)


Session = Sequence[Played]
"""The rounds of one session that count toward group accuracy, each with an answer or more."""


def answers_in(rounds: Iterable[Played]) -> list[Answer]:
    return [answer for played in rounds for answer in played.answers]


def like_the_latest(sessions: Sequence[Session]) -> list[Session]:
    """Only the rounds at the level of the very last one, session by session."""
    if not sessions:
        return []
    level = sessions[-1][-1].level
    alike = ([played for played in session if played.level == level] for session in sessions)
    return [session for session in alike if session]

"""What a teacher chooses before a round."""

from dataclasses import dataclass
from enum import StrEnum

from glifos_web.game.cards import DECK_SIZE

NO_TIMER = 0
MEMORIZE_SECONDS = range(3, 181)
REFILL_SECONDS = range(1, 61)
TALK_SECONDS = range(5, 181)
ROW_SIZES = range(3, 9)
COMPETITORS = range(2, 9)

# Rough allowances for what no timer covers. They feed the estimate and nothing else.
_UNTIMED_MEMORIZE, _UNTIMED_REFILL, _TALK, _CHEER = 30, 6, 12, 5


class Mode(StrEnum):
    COOPERATIVE = "cooperative"
    CHALLENGE = "challenge"
    COMPETITIVE = "competitive"
    SOLITAIRE = "solitaire"

    @property
    def is_run(self) -> bool:
        """Whether the first miss ends the round."""
        return self in (Mode.CHALLENGE, Mode.SOLITAIRE)

    @property
    def is_group(self) -> bool:
        """Whether the class gives one answer, which counts toward group accuracy."""
        return self in (Mode.COOPERATIVE, Mode.CHALLENGE)

    @property
    def seats(self) -> range:
        """How many named players the mode takes."""
        if self is Mode.COMPETITIVE:
            return COMPETITORS
        return range(1, 2) if self is Mode.SOLITAIRE else range(1)


class Drawn(StrEnum):
    """How much of the drawn card shows before it joins the row."""

    WHOLE = "whole"
    STRIP = "strip"


class BadSettings(ValueError):
    """A setting is outside its range."""


def whole_deck(row_size: int) -> int:
    """The number of questions that a deck holds once the row is laid."""
    return DECK_SIZE - row_size


@dataclass(frozen=True)
class Settings:
    mode: Mode = Mode.COOPERATIVE
    memorize_seconds: int = 15
    refill_seconds: int = 4
    questions: int = 12
    row_size: int = 6
    drawn: Drawn = Drawn.WHOLE
    talk_seconds: int = NO_TIMER
    players: tuple[str, ...] = ()
    """Clockwise, from the one who starts."""

    def __post_init__(self) -> None:
        in_range = {
            "memorize_seconds": _fits_timer(self.memorize_seconds, MEMORIZE_SECONDS),
            "refill_seconds": _fits_timer(self.refill_seconds, REFILL_SECONDS),
            "talk_seconds": _fits_timer(self.talk_seconds, TALK_SECONDS),
            "row_size": self.row_size in ROW_SIZES,
            "questions": 1 <= self.questions <= whole_deck(self.row_size),
            "players": len(self.players) in self.mode.seats,
        }
        if bad := [name for name, fits in in_range.items() if not fits]:
            raise BadSettings(f"Out of range: {', '.join(bad)}")

    @property
    def estimated_minutes(self) -> int:
        memorize = self.memorize_seconds or _UNTIMED_MEMORIZE
        refills = (self.refill_seconds or _UNTIMED_REFILL) * (self.questions - 1)
        tries = 1.5 if self.mode is Mode.COMPETITIVE else 1
        turns = ((self.talk_seconds or _TALK) * tries + _CHEER) * self.questions
        return max(1, round((memorize + refills + turns) / 60))

    @property
    def fair_questions(self) -> int:
        """The nearest number of questions that gives every player as many turns."""
        seats = len(self.players) or 1
        fair = range(seats, whole_deck(self.row_size) + 1, seats)
        return min(fair, key=lambda questions: (abs(questions - self.questions), -questions))


def _fits_timer(seconds: int, allowed: range) -> bool:
    return seconds == NO_TIMER or seconds in allowed

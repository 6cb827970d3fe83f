"""Everything about a round at one moment, secrets included.

These are named tuples because every request replays a whole log, and they copy fastest.
"""

from enum import StrEnum
from typing import NamedTuple

from glifos_web.game.cards import Card, Deck, Face, Question, Value
from glifos_web.game.settings import Settings


class Phase(StrEnum):
    READY = "ready"
    MEMORIZE = "memorize"
    QUESTION = "question"
    RESULT = "result"
    REFILL = "refill"
    PAUSED = "paused"
    OVER = "over"


class Ending(StrEnum):
    COMPLETED = "completed"
    MISSED = "missed"
    STOPPED = "stopped"


class Place(NamedTuple):
    """One position in the row."""

    card: Card
    joined_after: int = 0
    """The turn that brought the card here; 0 for the deal."""
    replaced: Face | None = None


class Answer(NamedTuple):
    """One try at a question, with all that was on the table."""

    turn: int
    attempt: int
    seat: int | None
    """An index into the players; None when the group answers."""
    question: Question
    said: Value | None
    correct: bool
    row: tuple[Face, ...]
    replaced: Face | None
    """What the asked position held before this card."""
    drawn: Face
    card_age: int
    seconds: float
    at: float
    corrected: bool

    @property
    def face(self) -> Face:
        return self.row[self.question.position - 1]

    @property
    def expected(self) -> Value:
        return self.face.value(self.question.asked_for)


class Interrupted(NamedTuple):
    """A phase that waits under a pause or a second look, with its clock stopped."""

    phase: Phase
    elapsed: float


class State(NamedTuple):
    settings: Settings
    row: tuple[Place, ...]
    deck: Deck
    drawn: Card | None = None
    won: Deck = ()
    box: Deck = ()
    phase: Phase = Phase.READY
    since: float = 0
    """When the phase began, moved later by the length of each interruption."""
    interrupted: tuple[Interrupted, ...] = ()
    """Innermost last: a second look can itself be paused."""
    turn: int = 0
    tries: int = 0
    answers: tuple[Answer, ...] = ()
    undone: tuple[Answer, ...] = ()
    before_answer: "State | None" = None
    """Where Undo leads."""
    assisted: bool = False
    ending: Ending | None = None
    """Known from the last answer on, while its result is still on the wall."""

    @property
    def time_limit(self) -> int:
        """The seconds that this phase lasts; 0 when it waits for the teacher."""
        if self.phase is Phase.MEMORIZE:
            return self.settings.memorize_seconds
        return self.settings.refill_seconds if self.phase is Phase.REFILL else 0

    @property
    def seat(self) -> int | None:
        """Whose try it is: turns go clockwise, and so do the tries within a turn."""
        seats = len(self.settings.players)
        return (max(self.turn, 1) - 1 + self.tries) % seats if seats else None

    def elapsed(self, now: float) -> float:
        # The laptop's clock can be set back in mid-round.
        return max(0, now - self.since)

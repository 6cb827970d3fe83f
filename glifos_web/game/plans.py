"""The ways of remembering that a class can agree on. A plan changes no rule."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

MAX_WORDS_LENGTH = 60


class PlanKind(StrEnum):
    NONE = ""
    ALOUD = "aloud"
    GUARD = "guard"
    STORY = "story"
    ACT = "act"
    OWN = "own"


@dataclass(frozen=True)
class Plan:
    kind: PlanKind = PlanKind.NONE
    words: str = ""
    """The teacher's, for a plan of the class's own."""

    def __post_init__(self) -> None:
        if bool(self.words) != (self.kind is PlanKind.OWN) or len(self.words) > MAX_WORDS_LENGTH:
            raise ValueError(f"Not a plan: {self}")

    def __bool__(self) -> bool:
        return self.kind is not PlanKind.NONE

    def __str__(self) -> str:
        """As it is stored, posted and exported: `story`, `own: Sing it`, or empty for no plan."""
        return f"{self.kind}: {self.words}" if self.words else str(self.kind)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The reverse of `str`. Raises ValueError."""
        kind, _, words = text.partition(": ")
        return cls(PlanKind(kind), words)


NO_PLAN = Plan()
BUILT_IN = tuple(Plan(kind) for kind in PlanKind if kind is not PlanKind.OWN)

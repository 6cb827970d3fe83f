"""What a report concludes from a class's sessions, and what it offers to do next."""

from collections.abc import Sequence
from typing import NamedTuple

from glifos_web.db.models import SchoolClass
from glifos_web.game.settings import Settings
from glifos_web.rounds.class_form import class_fields
from glifos_web.stats import findings, levels
from glifos_web.stats.findings import Change, Finding, Topic
from glifos_web.stats.levels import LevelAdvice, Suggestion
from glifos_web.stats.played import History, Session, at_latest_level, history_of, with_latest_deck


class Conclusions(NamedTuple):
    earned: list[Finding]
    sessions: int
    has_plenty: bool
    has_plenty_alike: bool
    """At the level last played, which is the only one that a trend is looked for in."""

    @property
    def to_act_on(self) -> list[Finding]:
        """A weak spot comes before a trend, which the headline has already told."""
        shown = self.earned[: findings.MAX_FINDINGS]
        return sorted(shown, key=lambda found: found.topic is Topic.TREND)

    @property
    def has_weak_spot(self) -> bool:
        return any(found.topic is not Topic.TREND for found in self.to_act_on)

    @property
    def change(self) -> Change | None:
        return next((f.evidence for f in self.earned if isinstance(f.evidence, Change)), None)

    def about(self, topic: Topic) -> list[Finding]:
        return [found for found in self.earned if found.topic == topic]


class NextLevel(NamedTuple):
    suggestion: Suggestion
    query: dict[str, object]
    """For the dashboard."""


def conclude(sessions: Sequence[Session], history: History | None = None) -> Conclusions:
    history = history or history_of(sessions)
    alike = with_latest_deck(sessions)
    return Conclusions(
        earned=findings.earned(sessions, history),
        sessions=len(alike),
        has_plenty=findings.are_plenty(history_of(alike[-findings.WINDOW :])),
        has_plenty_alike=findings.are_plenty(at_latest_level(history)),
    )


def next_level(school_class: SchoolClass, history: History) -> NextLevel | None:
    suggestion = levels.suggestion(history)
    if suggestion is None or school_class.archived:
        return None
    usual = Settings.mode
    mode = usual.invites_to if suggestion.step is LevelAdvice.TOP else usual
    # The name of a simulated class would start a real class of that name.
    whose = {} if school_class.simulated else class_fields(school_class)
    return NextLevel(suggestion, {**whose, "mode": mode, **suggestion.level._asdict()})

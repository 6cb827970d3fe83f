"""Simulated classes, played through the real rules and stored like any other."""

from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from glifos_web.db.engine import writing
from glifos_web.db.models import SchoolClass
from glifos_web.game.settings import Mode, Settings
from glifos_web.reports import edit, queries
from glifos_web.rounds import class_sessions, move_log
from glifos_web.stats import simulation
from glifos_web.stats.mistakes import Mistake
from glifos_web.stats.simulation import Day, Habits, Simulated

USUAL_SESSIONS = 20
MAX_CLASSES, MAX_SESSIONS, MAX_SESSIONS_IN_ALL = 200, 1000, 20_000

_CLASSES = (
    ("Owls", "finds symbols harder than colors", simulation.WEAK_ON_SYMBOLS),
    ("Foxes", "loses track of one position", simulation.WEAK_POSITION),
    ("Herons", "forgets old cards", simulation.FORGETFUL),
    (
        "Camels",
        "names the card that was there before",
        simulation.EVEN._replace(lure=Mistake.PREVIOUS),
    ),
    (
        "Falcons",
        "is led astray by the drawn card, but improves",
        simulation.RISING._replace(lure=Mistake.DRAWN),
    ),
    ("Geckos", "mixes up neighbors", Habits(lambda _asked, _progress: 0.5, Mistake.NEIGHBOR)),
)
_SHORTEST_RUN = 3
_SECONDS_BETWEEN_ROUNDS = 60
_FIRST_WEEKS = Settings(memorize_seconds=20, refill_seconds=5)
# The last session but one also shows the other modes.
_OTHER_MODES = (
    Settings(Mode.COMPETITIVE, players=("Simulated Suns", "Simulated Moons", "Simulated Stars")),
    Settings(Mode.SOLITAIRE, players=("Simulated player",)),
    Settings(Mode.CHALLENGE),
)


def add_class(sessions: int, now: datetime) -> tuple[str, str]:
    """Add one more class, which has played once a week. Gives its name and its weakness."""
    taken = _taken_names()
    number = next(number for number in count() if _name(number) not in taken)
    _add(number, sessions, now)
    return _name(number), _CLASSES[number % len(_CLASSES)][1]


def add_one_of_each(now: datetime) -> None:
    """One class for each weakness. Asking twice, as a double click does, adds each once."""
    for number in range(len(_CLASSES)):
        if _name(number) not in _taken_names():
            _add(number, USUAL_SESSIONS, now)


def _add(number: int, sessions: int, now: datetime) -> None:
    name, habits = _name(number), _CLASSES[number % len(_CLASSES)][2]
    random = Random(name)
    last = _last_lesson(number, now)
    year = [
        _play_session(
            Day(habits, week, sessions, random),
            _plan(week, sessions),
            (last - timedelta(weeks=sessions - 1 - week)).timestamp(),
        )
        for week in range(sessions)
    ]
    # The rounds are played first, so that the write lock is held only to store them.
    with writing():
        if name not in _taken_names():
            school_class = edit.add_simulated_class(name)
            for session in year:
                _store(school_class, session)


def _taken_names() -> set[str]:
    return {school_class.name for school_class in queries.simulated_classes()}


def _name(number: int) -> str:
    lap, place = divmod(number, len(_CLASSES))
    return f"Simulated {_CLASSES[place][0]}" + (f" {lap + 1}" if lap else "")


def _last_lesson(number: int, now: datetime) -> datetime:
    """On this class's weekday, before today. Without a zone, so that it ignores summer time."""
    today = now.astimezone().replace(hour=9 + number % 6, minute=5, second=0, tzinfo=None)
    return today - timedelta(days=(today.weekday() - number % 5) % 7 or 7)


def _plan(week: int, weeks: int) -> tuple[Settings, ...]:
    usual = (_FIRST_WEEKS if week < weeks // 10 else Settings(),) * simulation.ROUNDS_A_SESSION
    return usual + _OTHER_MODES if week == max(0, weeks - 2) else usual


def _play_session(day: Day, plan: tuple[Settings, ...], start: float) -> list[Simulated]:
    session = []
    for settings in plan:
        session.append(_play_round(day, settings, start))
        start = session[-1].moves[-1].at + _SECONDS_BETWEEN_ROUNDS
    return session


def _play_round(day: Day, settings: Settings, start: float) -> Simulated:
    """A run that ends at once would show nothing, so it is discarded and played again."""
    while True:
        simulated = day.play(settings, start)
        if not settings.mode.is_run or simulated.played.result.tally.correct >= _SHORTEST_RUN:
            return simulated


def _store(school_class: SchoolClass, session: list[Simulated]) -> None:
    for deck, moves, played in session:
        started = datetime.fromtimestamp(moves[0].at, UTC)
        round_ = move_log.start_round(school_class, played.settings, started, deck=deck)
        move_log.play(round_, 0, *moves)
    class_sessions.end(round_.class_session)

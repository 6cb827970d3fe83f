"""How to play: one turn through the real rules, with a fixed deck and no records."""

from flask import Blueprint, render_template, request

from glifos_web.game import rules
from glifos_web.game.cards import VALUES, Card, Color, Face, Feature, Question, Symbol
from glifos_web.game.moves import Action, Move
from glifos_web.game.settings import NO_TIMER, Settings
from glifos_web.game.table import Table, table_of
from glifos_web.web.access import load_for_wall
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("tutorial", __name__)

SETTINGS = Settings(memorize_seconds=NO_TIMER, refill_seconds=NO_TIMER, row_size=3)
QUESTION = Question(2, Feature.SYMBOL)
DECK = (
    Card(Face(Color.YELLOW, Symbol.SNAKE), QUESTION),
    Card(Face(Color.RED, Symbol.BIRD), QUESTION),
    Card(Face(Color.GREEN, Symbol.BOAT), QUESTION),
    Card(Face(Color.BLUE, Symbol.EYE), QUESTION),
)
STEPS = (Action.BEGIN, Action.COVER, Action.ANSWER, Action.NEXT, Action.PAUSE)


@blueprint.get("/how-to-play")
def show() -> str:
    step = min(max(request.args.get("step", 1, type=int), 1), len(STEPS))
    table = _table_at(step, request.args.get("answer", ""))
    if round_id := request.args.get("round", type=int):
        round_ = load_for_wall(round_id)
        if round_.mode.is_solo:
            # For the wording alone: the tutorial goes on after a miss.
            table = table._replace(settings=round_.settings)
    return render_template(
        "stage/tutorial/_step.html" if is_swap() else "stage/tutorial/show.html",
        table=table,
        notice="",
        vote_panel=None,
        journey=None,
        step=step,
        steps=len(STEPS),
        round_id=round_id,
    )


def _table_at(step: int, answer: str) -> Table:
    said = VALUES[answer] if answer in QUESTION.asked_for.options else None
    log = [Move(action, 0, said if action is Action.ANSWER else None) for action in STEPS[:step]]
    return table_of(rules.replay(SETTINGS, DECK, log), now=0)

"""The answer cards, to print."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from glifos_web.game.cards import Color, Symbol
from glifos_web.votes import markers
from glifos_web.votes.markers import MAX_CARDS, USUAL_CARDS

blueprint = Blueprint("answer_cards", __name__)


@blueprint.get("/answer-cards")
def show() -> ResponseReturnValue:
    """`count` cards from number `first` on, so that a lost card can be printed again."""
    first = _number("first", default=1)
    count = _number("count", default=min(USUAL_CARDS, MAX_CARDS + 1 - (first or 1)))
    numbers = range(first, first + count) if first and count else range(0)
    faults = _faults(first, count)
    page = render_template(
        "votes/answer_cards/show.html",
        numbers=() if faults else numbers,
        entered={"first": first, "count": count} | request.args.to_dict(),
        faults=faults,
        markers=markers,
        symbols=list(Symbol),
        colors=list(Color),
    )
    return page, 400 if faults else 200


def _number(name: str, default: int) -> int | None:
    """None for anything but a whole number from 1 to MAX_CARDS."""
    number = request.args.get(name, type=int) if request.args.get(name) else default
    return number if number in range(1, MAX_CARDS + 1) else None


def _faults(first: int | None, count: int | None) -> dict[str, str]:
    if first is None:
        return {"first": _("The cards have the numbers 1 to %(most)d.", most=MAX_CARDS)}
    if count is None:
        return {"count": _("Choose from 1 to %(most)d cards.", most=MAX_CARDS)}
    if first + count - 1 > MAX_CARDS:
        message = _(
            "The last card is number %(most)d. Print fewer cards, or start at a lower number.",
            most=MAX_CARDS,
        )
        return {"count": message}
    return {}

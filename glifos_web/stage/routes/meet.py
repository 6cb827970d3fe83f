"""Meet the cards: a deck's items one at a time, each with its name. It records nothing."""

from flask import Blueprint, render_template, request

from glifos_web.db import owner
from glifos_web.db.models import Round
from glifos_web.decks import catalog
from glifos_web.game.cards import Color, Symbol
from glifos_web.game.items import Item
from glifos_web.web.access import load_for_wall
from glifos_web.web.htmx import is_swap

blueprint = Blueprint("meet", __name__)


@blueprint.get("/rounds/<int:round_id>/meet")
def show(round_id: int) -> str:
    round_ = load_for_wall(round_id)
    items = _items(round_)
    values = () if items else (*Symbol, *Color)
    steps = len(items or values)
    step = min(max(request.args.get("step", 1, type=int), 1), steps)
    return render_template(
        "stage/meet/_step.html" if is_swap() else "stage/meet/show.html",
        item=items[step - 1] if items else None,
        value=values[step - 1] if values else None,
        is_color=not items and step > len(Symbol),
        step=step,
        steps=steps,
        round_id=round_id,
        is_solo=round_.mode.is_solo,
    )


def _items(round_: Round) -> list[Item]:
    """The round's own six come first, so that a class can leave a long deck after them.

    Their order is that of the answer buttons, which says nothing about the row.
    """
    deck = catalog.by_key(round_.deck_key, owner.teacher_id()) if round_.items else None
    return list(dict.fromkeys([*round_.items, *(deck.items if deck else ())]))

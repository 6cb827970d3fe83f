"""The deck on paper, for small groups at their tables."""

from flask import Blueprint, render_template, request

from glifos_web.game.cards import printed_deck
from glifos_web.web.mode_words import MODE_WORDS

blueprint = Blueprint("paper_deck", __name__)


@blueprint.get("/paper-deck")
def show() -> str:
    with_backs = request.args.get("backs") != "no"
    return render_template(
        "stage/paper_deck/show.html",
        deck=printed_deck(),
        with_backs=with_backs,
        mode_words=MODE_WORDS,
    )

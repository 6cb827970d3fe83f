from flask import Blueprint

blueprint = Blueprint("paper_deck", __name__)


@blueprint.get("/paper-deck")
def show() -> str:
    return ""

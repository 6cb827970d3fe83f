from flask import Blueprint

blueprint = Blueprint("reports", __name__)


@blueprint.get("/sessions/<int:session_id>")
def session(session_id: int) -> str:
    raise NotImplementedError


@blueprint.get("/sessions")
def index() -> str:
    raise NotImplementedError

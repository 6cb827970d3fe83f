from flask import Blueprint

blueprint = Blueprint("classes", __name__)


@blueprint.get("/classes")
def index() -> str:
    raise NotImplementedError

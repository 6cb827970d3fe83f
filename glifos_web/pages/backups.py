from flask import Blueprint

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backups")
def index() -> str:
    raise NotImplementedError

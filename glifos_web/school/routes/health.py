"""For a monitor or a load balancer. Records that cannot be read give the usual 503."""

from flask import Blueprint, Response

from glifos_web.db import owner

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
def check() -> Response:
    owner.has_accounts()
    return Response("ok\n", mimetype="text/plain")

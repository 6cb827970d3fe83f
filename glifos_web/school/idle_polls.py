"""Answers a pupil's device that polls when nothing has changed, before Flask sees the request.

Three requests in four are this one, and sessions, routing and hooks would nearly triple its cost.
Every other request goes on to the application.
"""

from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from werkzeug import Request

from glifos_web.db import errors
from glifos_web.db.engine import db
from glifos_web.rounds.polling import shows
from glifos_web.votes import rooms
from glifos_web.votes.routes import join
from glifos_web.web import clock


class IdlePolls:
    def __init__(self, app: Flask) -> None:
        self.wsgi_app = app.wsgi_app
        self.path = app.url_map.bind("").build("join.poll")
        with app.app_context():
            self.engine = db.engine

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_poll = (environ["REQUEST_METHOD"], environ.get("PATH_INFO")) == ("GET", self.path)
        if is_poll and self._is_idle(Request(environ, populate_request=False)):
            start_response("204 NO CONTENT", [("Cache-Control", "no-store")])
            return []
        return self.wsgi_app(environ, start_response)

    def _is_idle(self, poll: Request) -> bool:
        with suppress(UnicodeError, *errors.ERRORS), self.engine.connect() as connection:
            current_version = rooms.current_version(
                poll.cookies.get(join.COOKIE, ""), clock.now(), connection
            )
            return current_version is not None and shows(poll, *current_version)
        return False

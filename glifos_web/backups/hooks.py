"""Request hooks that expire forms from before a restore, and start automatic backups."""

from flask import Flask, Response, current_app, g, request, session

from glifos_web.backups.scheduler import BackupScheduler
from glifos_web.db import restore_mark
from glifos_web.web import clock


def init_app(app: Flask) -> None:
    app.before_request(_expire_pages_from_before_a_restore)
    app.extensions["backups"] = BackupScheduler(app)
    if app.config.get("AUTOMATIC_BACKUPS", not app.testing):
        app.after_request(_notice_use)


def _expire_pages_from_before_a_restore() -> None:
    """Their forms name classes and rounds by ids that may now be other ones."""
    if request.endpoint == "static":
        return
    mark = restore_mark.remember()
    # A school's hosts each have a mark of their own. There, a restore ends every sign-in instead.
    if mark and not current_app.config["SCHOOL"] and session.get("restore_mark") != mark:
        session["restore_mark"] = mark
        g.page_predates_restore = session.pop("csrf_token", None) is not None


def _notice_use(response: Response) -> Response:
    if request.endpoint != "static" and response.status_code < 400:
        scheduler: BackupScheduler = current_app.extensions["backups"]
        scheduler.notice_use(clock.now(), changed=request.method == "POST")
    return response

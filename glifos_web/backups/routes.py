"""Download a backup, restore one, and see the ones that Glifos keeps by itself."""

from contextlib import ExitStack
from pathlib import Path

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from glifos_web.backups import backup, restoring, store, validate, warnings
from glifos_web.backups.restore_pages import refuse_bad_backups, restore
from glifos_web.db import owner
from glifos_web.web import clock, long_work, uploads

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

MIMETYPE = "application/vnd.sqlite3"


@blueprint.before_request
def leave_a_schools_records_alone() -> ResponseReturnValue | None:
    """Refuse if there are accounts: with no sign-in, anybody could take every teacher's data."""
    if not owner.has_accounts():
        return None
    advice = _(
        "These records belong to a school’s server and hold other teachers’ classes. "
        "Ask whoever runs that server for a backup."
    )
    return render_template("web/error.html", title=_("Backups"), advice=advice), 403


@blueprint.app_context_processor
def add_warnings() -> dict[str, warnings.Warnings]:
    is_shown = request and request.endpoint in ("dashboard.show", "backups.index")
    return {"records_warnings": warnings.current()} if is_shown else {}


@blueprint.get("")
def index() -> str:
    return _page()


@blueprint.get("/download")
@long_work.guard
def download() -> Response:
    with ExitStack() as stack:
        path = stack.enter_context(store.scratch_file())
        backup.write(path)
        file = stack.enter_context(path.open("rb"))
        response = Response(iter(lambda: file.read(64 * 1024), b""), mimetype=MIMETYPE)
        response.content_length = path.stat().st_size
        response.call_on_close(stack.pop_all().close)
    name = f"glifos-{clock.now().astimezone():%Y-%m-%d}.sqlite"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/restore")
@uploads.limit(validate.MAX_UPLOAD_BYTES)
@long_work.guard
def restore_upload() -> ResponseReturnValue:
    upload = request.files.get("file")
    if not upload:
        return _page(_("Choose a backup file first.")), 422
    if not request.form.get("replace") and restoring.has_records():
        return _page(_("Choose the file again, and check the box to replace the records.")), 422
    return restore(upload.stream, _replace_with, ".index")


@blueprint.get("/kept/<name>")
def download_kept(name: str) -> Response:
    path = _load_kept(name).path
    return send_file(path, MIMETYPE, as_attachment=True, download_name=f"glifos-{path.name}")


@blueprint.get("/kept/<name>/restore")
def confirm(name: str) -> str:
    kept = _load_kept(name)
    # A link shows no progress, so the slow check of every round is left to the button.
    then = validate.contents_if_intact(kept.path)
    return render_template("backups/confirm.html", kept=kept, then=then, now=restoring.contents())


@blueprint.post("/kept/<name>/restore")
@long_work.guard
def restore_kept(name: str) -> ResponseReturnValue:
    return restore(_load_kept(name).path, _replace_with, ".index")


@blueprint.post("/keep-current")
def keep_current() -> ResponseReturnValue:
    """The teacher's answer to the warning that a backup holds more than the records."""
    store.supersede_all()
    return redirect(url_for("dashboard.show"), 303)


def _replace_with(validated: Path) -> str:
    if restoring.replace(validated, clock.now()):
        return str(
            _("The backup is restored. The records that it replaced are kept in the list below.")
        )
    return str(_("The backup is restored."))


def _load_kept(name: str) -> store.BackupFile:
    return store.find(name) or abort(404)


def _page(refusal: str = "") -> str:
    return render_template(
        "backups/index.html",
        refusal=refusal,
        contents=restoring.contents(),
        has_records=restoring.has_records(),
        stored=store.listed(),
        folder=store.folder(),
        days_kept=store.KEPT[store.Kind.DAILY],
        failure=current_app.extensions["backups"].failure,
    )


refuse_bad_backups(blueprint, _page)

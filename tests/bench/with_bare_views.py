"""The `glifos` command, with the yardsticks mounted under /bare on the same server.

They share Glifos's database and its settings, and have no CSRF check, template or header.
"""

import sys

from flask import Flask
from sqlalchemy import Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from glifos_web import cli, create_app
from glifos_web.db import engine
from glifos_web.db.engine import db

COMMAND = (sys.executable, "-m", "tests.bench.with_bare_views")
PAGE = """<!doctype html><h1>0</h1><script>
addEventListener("keydown", async () => {
  await (await fetch("/bare/insert", { method: "POST" })).text();
  document.querySelector("h1").textContent++;
});
</script>"""


class Base(DeclarativeBase):
    pass


class Note(Base):
    __tablename__ = "bare_notes"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str] = mapped_column(Text)


def bare_app(database_url):
    bare = Flask(__name__)
    bare.config["SQLALCHEMY_DATABASE_URI"] = database_url
    engine.init_app(bare)

    @bare.post("/insert")
    def insert():
        db.session.add(Note(text="bird"))
        db.session.commit()
        return "ok"

    @bare.get("/page")
    def page():
        return PAGE

    @bare.get("/read")
    def read():
        return db.session.get(Note, 1).text

    with bare.app_context():
        Base.metadata.create_all(db.engine)
        insert()
    return bare


def create_app_with_bare_views(*args, **options):
    app = create_app(*args, **options)
    bare = bare_app(app.config["SQLALCHEMY_DATABASE_URI"])
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/bare": bare})
    return app


if __name__ == "__main__":
    sys.modules["glifos_web.cli.serve"].create_app = create_app_with_bare_views
    cli.main()

import tempfile

from flask import Flask, render_template

from glifos_web.web import template_cache


def test_a_cached_template_is_never_stale_and_never_in_the_way(tmp_path, monkeypatch):
    def after_a_start():
        app = Flask(__name__, template_folder=tmp_path)
        app.jinja_env.bytecode_cache = None
        template_cache.init_app(app)
        with app.app_context():
            return render_template("page.html")

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for words in ("first", "second"):
        (tmp_path / "page.html").write_text(words)
        assert after_a_start() == words
    [cached] = tmp_path.rglob("glifos-*.cache")
    cached.write_bytes(cached.read_bytes()[:30])
    assert after_a_start() == "second"

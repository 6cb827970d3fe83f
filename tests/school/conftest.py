import pytest
from werkzeug.security import generate_password_hash

from glifos_web import create_app
from glifos_web.school import teachers
from tests.conftest import close
from tests.support.school import add_account, signed_in


@pytest.fixture
def new_school(instance, monkeypatch):
    """Makes school applications on the test's records. Their hashes are cheap, to save time."""
    monkeypatch.setattr(
        teachers,
        "generate_password_hash",
        lambda text, _: generate_password_hash(text, "scrypt:256:8:1"),
    )
    made = []

    def new_school(folder=instance, **config):
        made.append(create_app(folder, {"TESTING": True, "SCHOOL": True, **config}))
        return made[-1]

    yield new_school
    for app in made:
        close(app)


@pytest.fixture
def school(new_school):
    app = new_school()
    add_account(app, "Ana")
    add_account(app, "Ben")
    return app


@pytest.fixture
def ana(school):
    return signed_in(school.test_client(), "Ana")


@pytest.fixture
def ben(school):
    return signed_in(school.test_client(), "Ben")


@pytest.fixture
def stranger(school):
    return school.test_client()

import shutil

import pytest
from hypothesis import settings

from glifos_web import create_app
from glifos_web.records.database import db
from tests.support.clock import Clock
from tests.support.server import Server
from tests.support.teacher import Teacher

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def close(app):
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(scope="session")
def empty_instance(tmp_path_factory):
    """Migrated once, and copied for each test."""
    folder = tmp_path_factory.mktemp("empty")
    close(create_app(folder))
    return folder


@pytest.fixture
def instance(empty_instance, tmp_path):
    return shutil.copytree(empty_instance, tmp_path / "instance")


@pytest.fixture
def app(instance):
    app = create_app(instance, {"TESTING": True})
    yield app
    close(app)


@pytest.fixture
def records(app):
    """For tests that call the records package directly."""
    with app.app_context():
        yield


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def teacher(client):
    return Teacher(client)


@pytest.fixture
def clock(monkeypatch):
    """Time stands still for the app in this process, until a test moves it."""
    return Clock(monkeypatch)


@pytest.fixture
def server(instance):
    with Server(instance) as server:
        yield server

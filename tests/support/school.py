"""Accounts and signing in, for tests of a school's server."""

from glifos_web.school import teachers
from tests.support.server import Server
from tests.support.teacher import Teacher, hidden_fields, soup

PASSWORD = "an invented password"


def add_account(app, name):
    with app.app_context():
        teachers.add(name, PASSWORD)


def try_sign_in(client, name, password=PASSWORD, url="/sign-in", headers=None):
    form = soup(client.get(url)).select_one("form:has([name=password])")
    fields = hidden_fields(form) | {"username": name, "password": password}
    return client.post(form["action"], data=fields, headers=headers)


def signed_in(client, name, password=PASSWORD):
    assert try_sign_in(client, name, password).status_code == 303
    return Teacher(client)


def is_signed_in(client):
    return client.get("/").status_code == 200


class SchoolServer(Server):
    def __init__(self, instance, *args, **options):
        super().__init__(instance, "--school", *args, **options)

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate(timeout=30)

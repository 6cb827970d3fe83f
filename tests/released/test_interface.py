"""What programs rely on stays as it was released. Additions pass; removals and renames fail."""

import json
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from pkgutil import resolve_name

import pytest

from glifos_web import create_app
from tests.conftest import close
from tests.released import interface, lesson

RELEASED = json.loads(Path(__file__).with_name("interface.json").read_text(encoding="utf-8"))


def assert_takes_the_same_calls(now, released, name):
    assert now[: len(released)] == released, name
    for added, kind, default in now[len(released) :]:
        assert default is not None or kind.startswith("VAR_"), f"{name} now requires {added}"


@pytest.mark.parametrize("site", ["laptop", "school"])
def test_every_route_is_still_served(instance, site):
    app = create_app(instance, {"SCHOOL": site == "school"})
    close(app)
    urls = app.url_map.bind("localhost")
    routes = map(str.split, RELEASED["routes"][site])
    assert [(method, path) for method, path in routes if not urls.test(path, method)] == []


def test_every_route_is_still_served_to_devices(instance):
    with lesson.laptop(instance) as laptop:
        for method, path in map(str.split, RELEASED["routes"]["devices"]):
            with closing(HTTPConnection("127.0.0.1", laptop.join_port, timeout=30)) as connection:
                connection.request("OPTIONS", path)
                assert method in connection.getresponse().getheader("Allow", ""), path


def test_every_command_takes_the_same_arguments_and_options():
    commands = interface.commands()
    for name, released in RELEASED["commands"].items():
        now = commands[name]
        assert now["arguments"][: len(released["arguments"])] == released["arguments"], name
        assert now["options"].items() >= released["options"].items(), name
        assert set(now["required"]) <= set(released["required"]), name


def test_create_app_takes_the_same_arguments():
    now = interface.parameters(create_app)
    assert_takes_the_same_calls(now, RELEASED["create_app"], "create_app")


def test_the_game_offers_the_same_names():
    for name, released in RELEASED["game"].items():
        now = interface.describe(resolve_name(name))
        assert now.keys() >= released.keys(), name
        if "value" in released:
            assert now["value"] == released["value"], name
        if "values" in released:
            assert now["values"].items() >= released["values"].items(), name
        if "bases" in released:
            assert set(now["bases"]) >= set(released["bases"]), name
        if "fields" in released:
            assert now["fields"][: len(released["fields"])] == released["fields"], name
        if "parameters" in released:
            assert_takes_the_same_calls(now["parameters"], released["parameters"], name)

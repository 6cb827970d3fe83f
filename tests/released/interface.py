"""Describes the public interface as plain data.

interface.json holds the description of the first release, commit 01be473. Never write it again.
"""

import dataclasses
import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module

from glifos_web import game
from glifos_web.cli import glifos

_SAMPLES = {"code": "123456", "filename": "file", "name": "file"}


def routes(app):
    """A method and a sample path for everything that the app serves, except static files."""
    return sorted(
        {
            f"{method} {path}"
            for rule in app.url_map.iter_rules()
            if rule.endpoint != "static"
            for method in rule.methods - {"HEAD", "OPTIONS"}
            for path in _sample_paths(rule.rule)
        }
    )


def _sample_paths(rule):
    if choices := re.search(r"<any\((.+?)\):\w+>", rule):
        words = choices[1].split(", ")
        return [path for word in words for path in _sample_paths(rule.replace(choices[0], word))]
    return [re.sub(r"<(?:[^>]+:)?(\w+)>", lambda found: _SAMPLES.get(found[1], "1"), rule)]


def commands(command=glifos, name="glifos"):
    """Each command's arguments in order, and whether each of its options is a flag or required."""
    options = [each for each in command.params if each.param_type_name == "option"]
    found = {
        name: {
            "arguments": [each.name for each in command.params if each not in options],
            "options": {word: each.is_flag for each in options for word in each.opts},
            "required": [each.name for each in command.params if each.required],
        }
    }
    context = command.context_class(command)
    for word in command.list_commands(context) if hasattr(command, "list_commands") else ():
        found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


def parameters(function):
    """Each as [name, kind, default], with None for the default of a required one."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else _text(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _text(value):
    return repr(value.value if isinstance(value, Enum) else value)


def describe(thing):
    if inspect.isclass(thing) and issubclass(thing, Enum):
        return {"values": {member.name: member.value for member in thing}}
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return {"bases": [base.__name__ for base in thing.__mro__]}
    if inspect.isclass(thing) and issubclass(thing, tuple):
        return {"fields": list(thing._fields), "parameters": parameters(thing)}
    if inspect.isfunction(thing) or dataclasses.is_dataclass(thing):
        return {"parameters": parameters(thing)}
    return {"value": repr(thing)} if isinstance(thing, int | range) else {}


def game_names():
    """Every public name that a module of the game defines, with its classes' own members."""
    found = {}
    for info in pkgutil.iter_modules(game.__path__):
        module = import_module(f"{game.__name__}.{info.name}")
        source = inspect.getsource(module)
        for name in re.findall(r"^(?:def |class )?([A-Za-z]\w*)(?=[(:]| =)", source, re.MULTILINE):
            thing = getattr(module, name)
            found[f"{module.__name__}:{name}"] = describe(thing)
            for member in vars(thing) if inspect.isclass(thing) else ():
                if not member.startswith("_"):
                    found[f"{module.__name__}:{name}.{member}"] = describe(getattr(thing, member))
    return found

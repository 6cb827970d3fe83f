"""Code asks a mode for its traits. Whatever goes by its name would leave a new mode out."""

import ast
import re
from pathlib import Path

import pytest

from glifos_web.game.settings import Mode

ROOT = Path(__file__).parents[2]
NAMES = "|".join(Mode)
# A quoted name, an enum member or a class in a stylesheet.
NAMED = re.compile(rf"""["'`]({NAMES})["'`]|\bMode\.({NAMES.upper()})\b|\.({NAMES})\b""")


def comparisons_in(source):
    """The lines of Python on which a mode's name is compared or matched."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Compare | ast.MatchValue) and NAMED.search(ast.unparse(node))
    ]


@pytest.mark.parametrize(
    "line", ['{% if mode == "competitive" %}', "{'solitaire': 1}[mode]", ".stage.challenge {"]
)
def test_the_search_finds_a_name(line):
    assert NAMED.search(line)


def test_the_search_tells_a_comparison_from_a_value():
    assert comparisons_in("Settings(Mode.CHALLENGE)\nmode is Mode.SOLITAIRE") == [2]


@pytest.mark.parametrize(
    "files", ["templates/**/*.html", "static/css/**/*.css", "static/js/**/*.js"]
)
def test_no_page_names_a_mode(files):
    paths = list(ROOT.glob(files))
    assert paths
    assert not [
        f"{path.relative_to(ROOT)}: {found[0]}"
        for path in paths
        for found in NAMED.finditer(path.read_text(encoding="utf-8"))
    ]


def test_no_python_compares_a_modes_name():
    paths = list(ROOT.glob("glifos_web/**/*.py"))
    assert paths
    assert not [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        for line in comparisons_in(path.read_text(encoding="utf-8"))
    ]

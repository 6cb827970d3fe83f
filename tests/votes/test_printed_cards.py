import re
from itertools import combinations
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from glifos_web.votes.markers import CELLS, MARKERS, MAX_CARDS, marker_turn, white_cells

CODES_JS = Path(__file__).parents[2] / "static/js/votes/reader/codes.js"


def page_of(response):
    return BeautifulSoup(response.text, "html.parser")


def labels(response):
    return [card["aria-label"] for card in page_of(response).select("main [role=img]")]


def quarter_turns(cells):
    for _ in range(4):
        yield cells
        cells = {(CELLS - 1 - row, column) for column, row in cells}


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("", range(1, 31)),
        ("count=&first=", range(1, 31)),
        ("count=60", range(1, 61)),
        ("first=17&count=1", [17]),
        ("first=31&count=4", range(31, 35)),
        ("first=55", range(55, 61)),
    ],
)
def test_the_chosen_cards_are_shown(client, query, numbers):
    assert labels(client.get(f"/answer-cards?{query}")) == [f"Answer card {n}" for n in numbers]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        *((f"count={bad}", "Choose from 1 to 60") for bad in (0, -1, 61, 2.5, "x", "9" * 5000)),
        *((f"first={bad}", "the numbers 1 to 60") for bad in (0, 61, '"><b>')),
        ("first=50&count=12", "The last card is number 60"),
    ],
    ids=lambda value: value[:20],
)
def test_a_choice_outside_the_60_cards_is_refused_and_kept(client, query, message):
    response = client.get(f"/answer-cards?{query}")
    page = page_of(response)
    assert (response.status_code, labels(response)) == (400, [])
    assert message in page.select_one(".field-error").text
    assert page.select_one("[aria-invalid]")["value"] == query.rpartition("=")[2]


def test_the_edges_run_clockwise_from_a_on_top(client):
    card = page_of(client.get("/answer-cards?count=1")).select_one(".answer-card")
    edges = [
        (edge["transform"].split()[0], edge.use["href"], *edge.text.split())
        for edge in card.select("g:has(.edge-letter)")
    ]
    assert edges == [
        ("rotate(0)", "#eye", "A", "blue"),
        ("rotate(60)", "#bird", "B", "green"),
        ("rotate(120)", "#vase", "C", "yellow"),
        ("rotate(180)", "#boat", "D", "red"),
        ("rotate(240)", "#hand", "E"),
        ("rotate(300)", "#snake", "F"),
    ]


@pytest.mark.parametrize(
    ("language", "label", "color"),
    [("es", "Tarjeta de respuesta 1", "amarillo"), ("pt-BR", "Cartão de resposta 1", "amarelo")],
)
def test_the_cards_are_in_the_teachers_language(client, language, label, color):
    response = client.get("/answer-cards?count=1", headers={"Accept-Language": language})
    assert labels(response) == [label]
    assert color in page_of(response).select_one(".answer-card").text


def test_the_browser_knows_the_markers_that_are_printed():
    in_browser = [int(code, 16) for code in re.findall(r"0x\w+", CODES_JS.read_text())]
    assert in_browser == [code for _id, code in MARKERS]
    assert len(MARKERS) == MAX_CARDS


def test_no_marker_is_close_to_another_or_to_a_mirror_image():
    printed = [set(white_cells(card)) for card in range(1, MAX_CARDS + 1)]
    turned = [turn for cells in printed for turn in quarter_turns(cells)]
    mirrored = [{(CELLS - 1 - column, row) for column, row in cells} for cells in printed]
    assert min(len(one ^ other) for one, other in combinations(turned, 2)) >= 7
    assert min(len(one ^ other) for one in turned for other in mirrored) >= 6


def test_the_slant_of_the_square_does_not_tell_the_answer():
    assert {marker_turn(card) for card in range(1, 7)} == {0, 60, 120, 180, 240, 300}

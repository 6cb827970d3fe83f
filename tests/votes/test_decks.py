"""A teacher's deck on phones, the remote and a show of hands."""

import pytest

from tests.support.deck_play import ANSWERS, answer_buttons, to_item_question, with_deck
from tests.support.decks import picture_file, save_deck
from tests.support.reports import rows_of
from tests.support.teacher import text


@pytest.fixture
def stage(link, teacher):
    save_deck(teacher, pictures={"river": picture_file()})
    return to_item_question(with_deck(teacher.start(deck="Week 1", questions=42)))


def test_phones_and_the_remote_offer_the_answers(stage, new_pupil, remote):
    pupil, buttons = new_pupil(), answer_buttons(stage)
    assert pupil.heading == remote.poll().heading == stage.heading
    assert {text(b): b["value"] for b in pupil.page.select(".option")} == buttons
    assert {b["aria-label"]: b["value"] for b in remote.page.select(".pick")} == buttons
    assert "Your vote is in: 56" in pupil.vote(buttons["56"]).text


def test_votes_are_reported_in_the_decks_words(stage, new_pupil, teacher):
    new_pupil().vote(answer_buttons(stage)["bread"])
    answer = ANSWERS[stage.oracle.row[int(stage.heading[-2])][1]]
    stage.reload().answer()
    [vote] = rows_of(teacher.client.get("/downloads/votes.csv"))
    assert (vote["deck"], vote["answer_text"]) == ("Week 1", "bread")
    assert f"{answer} (won)" in text(teacher.page("/sessions/1").select_one(".talk-table"))


def test_hands_are_counted_by_answer(desk, teacher):
    save_deck(teacher)
    desk.press("Count hands")
    stage = to_item_question(with_deck(teacher.start(deck="Week 1", questions=42)))
    assert set(map(text, stage.page.select(".hand-count label"))) == set(ANSWERS.values())


def test_a_device_gets_the_pictures_of_its_round_only(stage, new_pupil, new_phone, remote, teacher):
    pupil = new_pupil()
    urls = {phone: phone.poll().page.select_one("button img")["src"] for phone in (pupil, remote)}
    for phone, url in urls.items():
        assert phone.client.get(url).mimetype == "image/webp"
        assert new_phone().client.get(url).status_code == 404
    teacher.start(deck="")
    assert [phone.client.get(url).status_code for phone, url in urls.items()] == [404, 404]


def test_the_remote_plays_the_deck_again(stage, remote):
    stage.send(action="end")
    remote.poll().press("Play again").press("Begin").press("Next")
    assert "Week 1" in stage.client.get("/rounds/2").text

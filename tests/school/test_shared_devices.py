"""A tablet or a phone that goes from one teacher's room to another's."""

from tests.support.devices import Desk, Phone, poll
from tests.support.teacher import soup, text


def follow_room_link(phone):
    return phone.open(phone.page.select_one(".room-link")["href"])


def test_a_tablet_reaches_the_keypad_again_and_votes_in_the_new_room(school, ana, ben):
    codes = [Desk(teacher).let_pupils_join().code() for teacher in (ana, ben)]
    stages = [ana.start("4B").to_question(), ben.start("5C").to_question()]
    tablet = Phone(school.test_client()).type(codes[0], at="/join")
    old_page = tablet.page
    assert "Stay with 4B" in follow_room_link(tablet).text
    assert follow_room_link(tablet).heading == stages[0].heading
    stages[0].reload()

    assert "5C" in tablet.type(codes[1], at="/join").text
    assert tablet.vote(tablet.options[0]).chosen
    tablet.page = old_page
    assert tablet.vote(tablet.options[0]).status == 409
    anas_wall = soup(poll(ana.client, stages[0].page))
    turnouts = [text(page.select_one("#turnout")) for page in (anas_wall, stages[1].reload().page)]
    assert turnouts == ["0 of 0 voted", "1 of 1 voted"]


def test_a_remote_can_be_paired_with_a_colleague_and_then_leaves_the_first(school, ana, ben):
    phone = Desk(ana).pair(Phone(school.test_client()))
    assert follow_room_link(phone.open("/remote")).heading == "This phone is your remote"
    Desk(ben).pair(phone)
    ben.start("5C")
    assert "5C" in phone.poll().text
    assert Desk(ana).form("Pair my phone")

"""An invented lesson, played as an outside program would: by the released addresses and fields.

The pages supply only values, such as the token, so a renamed field makes the lesson fail.
"""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.support.http import HttpClient
from tests.support.oracle import Oracle
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.teacher import soup, text

CLASS, OTHER_CLASS = "3º Ação (invented)", "=O'Neil's (invented)"
PUPILS = ["João\tInvented", "Thảo\tInvented", "Ana\tInvented", "Bo\tInvented"]
ZONE = "America/Sao_Paulo"
GO_ON = {"ready": "begin", "memorize": "cover", "refill": "cover", "result": "next"}
# A script's words are "right", "miss", "pass" or an action. The moves between them are implied.
ROUNDS = [
    ({"mode": "cooperative"}, "right miss undo right pause show_again cover pass right next"),
    ({"mode": "challenge", "drawn": "strip"}, "right miss undo right miss next"),
    (
        {"mode": "competitive", "player": ["Águias", "=1+1", "C"], "starts": 1, "row_size": 3},
        "miss right undo pass right right miss miss miss right next",
    ),
    ({"mode": "solitaire", "soloist": "Zoë", "row_size": 8}, "right pause resume end"),
]


class Visitor:
    def __init__(self, client):
        self.client, self.token = client, None

    def get(self, url):
        response = self.client.get(url)
        assert response.status_code == 200, url
        self.page = soup(response)
        if self.page.select_one("[name=csrf_token]"):
            self.token = self.value("csrf_token")
        return self

    def value(self, name):
        return self.page.select_one(f"[name={name}]")["value"]

    def post(self, url, **fields):
        """Send a form, and open the page that it leads to."""
        response = self.client.post(url, data={"csrf_token": self.token, **fields})
        assert response.status_code in (200, 303), (url, fields, response.status_code)
        self.url = response.headers.get("Location", url)
        if response.status_code == 303:
            return self.get(self.url)
        self.page = soup(response)
        return self

    @property
    def text(self):
        return text(self.page.body)


class Round:
    def __init__(self, teacher, url):
        self.teacher, self.url, self.oracle = teacher, url, Oracle()
        self.look()

    @classmethod
    def start(cls, teacher, name=CLASS, **settings):
        usual = {"memorize_seconds": 0, "refill_seconds": 0, "talk_seconds": 0, "questions": 4}
        usual |= {"class": name, "row_size": 6, "drawn": "whole", "time_zone": ZONE}
        return cls(teacher, teacher.get("/").post("/", **usual | settings).url)

    def look(self):
        page = self.teacher.get(self.url).page
        self.phase, self.heading = page.select_one("#stage")["data-phase"], text(page.h1)
        self.cards = [card["aria-label"] for card in page.select(".card[aria-label]")]
        self.oracle.watch(self.cards)

    def move(self, **fields):
        self.teacher.post(f"{self.url}/moves", seen=self.teacher.value("seen"), **fields)
        self.look()

    def to_question(self):
        self.look()
        while self.phase != "question":
            self.move(action=GO_ON[self.phase])
        return self

    def play(self, script):
        for word in script.split():
            if word in ("right", "miss", "pass"):
                self.to_question()
                said = self.oracle.answer(self.heading, word == "right")
                self.move(answer="" if word == "pass" else said)
            else:
                self.move(action=word)
        return self


@contextmanager
def laptop(instance):
    """A running Glifos, its teacher, the devices' port, and a function that makes a phone."""
    port = free_port()
    with Server(instance, "--join-address", f"127.0.0.1:{port}") as server, ExitStack() as stack:
        yield SimpleNamespace(
            teacher=Visitor(stack.enter_context(HttpClient(server.port))),
            join_port=port,
            new_phone=lambda: Visitor(stack.enter_context(HttpClient(port))),
        )


def code_for(teacher, panel):
    code = teacher.get("/devices").page.select_one(f"[aria-labelledby={panel}]")
    [digits] = {word for word in map(_digits, code.find_all(True)) if len(word) == 6}
    return digits


def _digits(element):
    word = "".join(element.get_text().split())
    return word if word.isdecimal() else ""


def add_pupils(teacher):
    teacher.get("/").post("/classes/new/pupils", **{"class": CLASS})
    teacher.post("/classes/1/pupils", pupil=PUPILS)
    teacher.post("/classes/1/pupils/speakers", speakers="on")
    teacher.post("/classes/1/pupils/absent", absent=4, time_zone=ZONE)
    teacher.post("/classes/1/teams", teams=2)


def hold_a_vote(teacher, phones, round_):
    """Devices vote twice at one question, and hands go up at the next."""
    teacher.post("/devices/voting", switch="on", host="127.0.0.1")
    code = code_for(teacher, "voting")
    round_.to_question()
    question = teacher.value("question")
    for number, phone in enumerate(phones):
        phone.get("/").post("/", code=code)
        said = round_.oracle.answer(round_.heading, right=number == 0)
        phone.post("/vote", ballot=phone.value("ballot"), answer=said)
    for step in ("first_shown", "second"):
        teacher.post(f"{round_.url}/ballot", question=question, step=step)
    for phone in phones:
        said = round_.oracle.answer(round_.heading)
        phone.get("/vote").post("/vote", ballot=phone.value("ballot"), answer=said)
    round_.play("right")
    teacher.post("/devices/voting", switch="off").post("/devices/hands", switch="on")
    round_.to_question()
    hands = {round_.oracle.answer(round_.heading): 17}
    teacher.post(f"{round_.url}/hands", question=teacher.value("question"), **hands)
    assert "17 hands" in teacher.text
    round_.play("right")


def give(teacher, new_phone):
    """Play it all. Returns the rounds, of which the last waits, paused, at its third question."""
    add_pupils(teacher)
    rounds = [Round.start(teacher, **settings).play(script) for settings, script in ROUNDS]
    teacher.post("/sessions/1/note", note="Invented.\nA second line.").post("/sessions/1/end")
    rounds.append(Round.start(teacher, "", new_class=OTHER_CLASS, questions=1).play("right next"))
    teacher.post("/rounds/5/practice", practice=1).post("/classes/2/archive", archived=1)
    last = Round.start(teacher, mode="cooperative")
    hold_a_vote(teacher, [new_phone(), new_phone()], last)
    return [*rounds, last.to_question().play("pause")]

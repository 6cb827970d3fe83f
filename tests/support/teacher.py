"""Plays through the pages as a browser would: it sends only the forms that a page offers."""

from bs4 import BeautifulSoup

from tests.support.oracle import Oracle

HTMX = {"HX-Request": "true"}
UNTIMED = {"memorize_seconds": 0, "refill_seconds": 0}


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def text(element):
    return " ".join(element.get_text().split())


def hidden_fields(form):
    return {field["name"]: field.get("value", "") for field in form.select("input[type=hidden]")}


class Teacher:
    def __init__(self, client):
        self.client = client

    def page(self, url):
        response = self.client.get(url)
        assert response.status_code == 200
        return soup(response)

    def post(self, url, headers=None, **fields):
        token = self.page("/").select_one("[name=csrf_token]")["value"]
        return self.client.post(url, data={"csrf_token": token, **fields}, headers=headers)

    def start(self, name="4B", **settings):
        """Start a round, with no timers unless they are given."""
        response = self.post("/", **{"class": name} | UNTIMED | settings)
        assert response.status_code == 303, response.text
        return Stage(self.client, response.headers["Location"])

    def play(self, outcomes, name="4B", **settings):
        """Play a whole round. `outcomes` has True for each right answer, and False for a miss."""
        stage = self.start(name, **{"questions": len(outcomes)} | settings)
        stage.play(outcomes)
        return stage


class Stage:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.oracle = Oracle()
        self.reload()

    def reload(self):
        return self._show(self.client.get(self.url))

    def _show(self, response):
        self.response, self.page = response, soup(response)
        self.url = response.headers.get("HX-Replace-Url", self.url)
        self.oracle.watch(self.labels)
        return self

    @property
    def phase(self):
        return self.page.select_one("#stage")["data-phase"]

    @property
    def heading(self):
        return text(self.page.h1)

    @property
    def text(self):
        return text(self.page.select_one("#stage"))

    @property
    def labels(self):
        return [card["aria-label"] for card in self.page.select(".card[aria-label]")]

    @property
    def buttons(self):
        return [b.get("aria-label") or text(b) for b in self.page.select("#stage button")]

    def send(self, form="#move", **fields):
        form = self.page.select_one(form)
        data = hidden_fields(form) | fields
        return self._show(self.client.post(form["action"], data=data, headers=HTMX))

    def go_on(self):
        return self.send(action=self.page.select_one("[data-main][name=action]")["value"])

    def to_question(self):
        while self.phase != "question":
            self.go_on()
        return self

    def answer(self, right=True):
        """True, False, or None for "we don't know"."""
        self.to_question()
        return self.send(answer="" if right is None else self.oracle.answer(self.heading, right))

    def play(self, outcomes):
        for right in outcomes:
            self.answer(right)
        return self.go_on()

    def again(self, **fields):
        return self.send("#next-timing", **fields)

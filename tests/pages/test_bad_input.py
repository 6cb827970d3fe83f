"""Missing, huge, negative, repeated and non-text values to every route, and damaged files to every
upload. Routes come from the URL map and field names from the templates, so new ones are covered.
"""

import re
from io import BytesIO
from pathlib import Path
from random import Random
from urllib.parse import quote_from_bytes

import pytest

from glifos_web import folders
from glifos_web.game.score import score_of
from glifos_web.records import rounds
from glifos_web.records.database import db
from glifos_web.records.models import Round
from tests.devices.conftest import adapters, desk, listener, new_phone  # noqa: F401
from tests.support.stored import all_rows
from tests.support.teacher import HTMX, soup

TRIES_A_ROUTE = 25
SAMPLES = Path(__file__).parents[1] / "class_lists" / "samples"
TEMPLATES = "".join(
    p.read_text(encoding="utf-8") for p in folders.ASSETS.glob("templates/**/*.html")
)
# Besides those that a form spells out: what goes in links, and what macros name.
FIELDS = sorted(
    set(re.findall(r'name="(\w+)"', TEMPLATES) + re.findall(r"form\.(\w+)", TEMPLATES))
    - {"csrf_token"}
    | {"page", "turn", "step", "round", "stamp", "until", "separator", "lang", "from", "to", "key"}
)
BAD = [
    *(b"", b" ", b"0", b"-1", b"1.5", b"1e999", b"nan", b"2147483648", b"9" * 25, b"9" * 5000),
    *(b"\x00", b"a\x00b", b"\xff\xfe", b"\xed\xa0\x80", b"\r\nX: y", "²٣\u202e😀".encode()),
    *(b"x" * 3000, b"%(x)s{0}", b"<b>'\"", b"=1+1", b"../../x", b"0001-01-01", b"9999-12-31"),
    *(b"1", b"2", b"on"),
]
BAD_IN_PATH = ["0", "999", "2147483648", "9" * 25, "9" * 5000, "-1", "%00", "..%2F..", "%FF"]
# A wrong code is counted, and the room follows the teacher's screen, whatever else happens.
BOOKKEEPING = ("failed_attempts", "rooms")


@pytest.fixture
def school_day(teacher, desk, new_phone):  # noqa: F811
    """Records of every kind, and clients with a valid cookie and token for each blueprint."""
    teacher.play([False, True], mode="competitive", player=["Owls", "Bees"], questions=1)
    teacher.post("/classes/1/pupils", pupil=["Ana", "Bo", "Cy"])
    teacher.post("/classes/1/pupils/speakers", speakers="on")
    teacher.post("/devices/hands", switch="on")
    pupil = new_phone().scan(desk.let_pupils_join().link())
    remote = desk.pair(new_phone())
    stage = teacher.start(mode="cooperative", questions=12).answer().to_question()
    pages = [stage.page, pupil.poll().page, remote.poll().page]
    pages += map(teacher.page, ["/", "/sessions/1", "/classes/1", "/classes/1/pupils", "/devices"])
    pages.append(teacher.page("/classes/1/pupils/1"))
    return {"join": pupil.client, "remote": remote.client, None: teacher.client}, pages


def token_of(client):
    for url in ("/", "/vote", "/remote/buttons"):
        if field := soup(client.get(url)).select_one("[name=csrf_token]"):
            return field["value"]
    raise AssertionError("No form has a token")


def good_fields(pages, path):
    """What the pages would send to this address, so that bad values get past the first check."""
    return [
        (field["name"], field.get("value", "").encode())
        for page in pages
        for form in page.select(f'form[action="{path}"]')
        for field in [
            *form.select("input[name]"),
            *page.select(f'[form="{form.get("id")}"][name]')[:1],
        ]
        if field["name"] != "csrf_token"
    ]


def spoil(fields, random):
    names = [name for name, _value in fields] * 20 + FIELDS
    spoiled = random.sample(names, random.choice([1, 1, 2, 12]))
    if not fields:
        spoiled += random.sample(FIELDS, len(FIELDS) // 3)
    kept = [field for field in fields if field[0] not in spoiled]
    bad = [
        (name, random.choice(BAD)) for name in spoiled for _ in range(random.choice([0, 1, 1, 3]))
    ]
    return "&".join(f"{name}={quote_from_bytes(value)}" for name, value in kept + bad)


def path_for(rule, random=None):
    def value(match):
        if random and random.random() < 0.2:
            return random.choice(BAD_IN_PATH)
        choice = re.match(r"<any\((\w+)", match[0])
        return choice[1] if choice else "2" if "round_id" in match[0] else "1"

    return re.sub("<[^>]+>", value, rule.rule)


def stored(app):
    return {table: rows for table, rows in all_rows(app).items() if table not in BOOKKEEPING}


def assert_rounds_are_whole(app):
    with app.app_context():
        for round_ in db.session.scalars(db.select(Round)).all():
            state, moves = rounds.replay(round_)
            assert (moves, score_of(state).won) == (round_.moves, round_.won)


def is_destructive(rule):
    return "POST" in rule.methods, bool(re.search("delete|remove|close|revoke", rule.endpoint))


@pytest.mark.parametrize("share", range(4))
def test_no_value_gives_a_500_or_a_partial_write(app, listener, school_day, share):  # noqa: F811
    clients, pages = school_day
    tokens = {client: token_of(client) for client in clients.values()}
    rules = [*app.url_map.iter_rules(), *listener.app.url_map.iter_rules()]
    for rule in sorted(rules[share::4], key=is_destructive):
        client = clients.get(rule.endpoint.partition(".")[0], clients[None])
        random, good = Random(rule.rule), good_fields(pages, path_for(rule))
        before = stored(app)
        for _try in range(TRIES_A_ROUTE):
            path, sent = path_for(rule, random), spoil(good, random)
            headers = random.choice([{}, HTMX]) | {"X-CSRFToken": tokens[client]}
            if "POST" in rule.methods:
                form = "application/x-www-form-urlencoded"
                response = client.post(path, data=sent, content_type=form, headers=headers)
            else:
                response = client.get(f"{path}?{sent}", headers=headers, buffered=True)
            response.close()
            assert response.status_code < 500, (path, sent)
            if "POST" in rule.methods:
                after = stored(app)
                assert response.status_code < 400 or after == before, (path, sent)
                before = after
        assert stored(app) == before, rule
    assert_rounds_are_whole(app)
    # Whatever was accepted must not break the pages that show it.
    for rule in rules:
        if "GET" in rule.methods:
            with clients[None].get(path_for(rule), buffered=True) as response:
                assert response.status_code < 500, rule


def damaged(data, random):
    cut = random.randrange(len(data))
    noise = random.randbytes(random.choice([1, 8, 600]))
    return random.choice(
        [data[:cut], data[cut:], data[:cut] + noise + data[cut + len(noise) :], noise + data, noise]
    )


def test_no_damaged_file_gives_a_500_or_a_partial_write(app, teacher):
    teacher.play([True, False])
    with teacher.client.get("/backups/download") as download:
        backup = download.data
    lists = [path.read_bytes() for path in sorted(SAMPLES.iterdir()) if path.suffix != ".expected"]
    uploads = {"/backups/restore": [backup] * 12, "/classes/1/pupils/preview": lists}
    assert TEMPLATES.count('type="file"') == len(uploads), "Add the new upload to this test"
    random, before = Random(1), stored(app)
    for url, files in uploads.items():
        for data in files * 4:
            upload = (BytesIO(damaged(data, random)), random.choice(["a.csv", "a.xlsx", "../\0"]))
            response = teacher.post(url, file=upload, replace="on")
            assert response.status_code < 500
            if response.status_code == 303:
                # The damage fell on free space, or on a value that can be anything.
                assert_rounds_are_whole(app)
                before = stored(app)
            assert stored(app) == before

"""What a teacher's deck of 100 pictures costs an answer."""

from io import BytesIO
from random import Random
from statistics import median

from PIL import Image

from glifos_web import create_app
from glifos_web.db.engine import db
from glifos_web.decks import edit, images, pictures
from glifos_web.game.items import MAX_ITEMS, Item
from glifos_web.web import clock
from tests.bench.figures import ratio
from tests.support.deck_play import with_deck
from tests.support.http import HttpClient
from tests.support.server import Server
from tests.support.teacher import Teacher

ROUNDS = 12
DECK = "A hundred pictures"


def measure(folder):
    add_deck(folder)
    seconds = {"": [], DECK: []}
    with Server(folder) as server, HttpClient(server.port) as client:
        for _round in range(ROUNDS):
            plain = Teacher(client).start("4B", questions=12)
            pictured = with_deck(Teacher(client).start("5C", questions=12, deck=DECK), {})
            # In turns, so that whatever else the computer does slows both alike.
            for turn in range(12):
                for deck, stage in (("", plain), (DECK, pictured)):
                    seconds[deck].append(stage.answer(right=turn % 4 != 0).response.seconds)
            assert len(pictured.page.select("img[hidden]")) == 6
    name = "An answer with a deck of 100 pictures, against the hieroglyphs"
    yield ratio(name, median(seconds[DECK]), median(seconds[""]), 1.2)


def add_deck(folder):
    app = create_app(folder)
    with app.test_request_context():
        digests = [pictures.add(images.prepared(noise(n)), clock.now()) for n in range(MAX_ITEMS)]
        items = (Item(f"word {n}", f"word {n}", digest) for n, digest in enumerate(digests))
        edit.add(DECK, tuple(items), clock.now())
        db.engine.dispose()


def noise(seed):
    """Harder to compress than any photo."""
    picture = Image.frombytes("RGB", (512, 384), Random(seed).randbytes(512 * 384 * 3))
    picture.save(file := BytesIO(), "JPEG")
    return file.getvalue()
